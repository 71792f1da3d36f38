"""What each network is fitted to: `value` to the play-outs, and `glance` to `value`."""

from random import Random

import numpy as np

from arena_bots.fitting.contests import Contests
from arena_bots.fitting.descent import Batch, fit_network, sums, totals
from arena_bots.lookahead.arrays import Floats
from arena_bots.lookahead.network import Network, Networks

VALUE_DECAY = 6.0  # The best on held-out contests, in a fit of 3,000.
GLANCE_DECAY = 0.1  # Its targets have no luck in them, so it needs less holding back.


def train(parts: list[Contests], seed: str) -> Networks:
    rng = np.random.default_rng(Random(seed).getrandbits(64))
    value = fit_network(list(map(value_batch, parts)), VALUE_DECAY, rng)
    glance = fit_network([glance_batch(part, value) for part in parts], GLANCE_DECAY, rng)
    return Networks(glance, value)


def value_batch(contests: Contests) -> Batch:
    outcomes = contests.outcomes
    return Batch(
        rivals=contests.rivals,
        rows=outcomes,
        targets=results(contests),
        facts=np.hstack([contests.guess_facts.repeat(outcomes, axis=0), contests.outcome_facts]),
        shares=contests.safeties.repeat(outcomes) * contests.chances,
    )


def glance_batch(contests: Contests, value: Network) -> Batch:
    ahead = value_batch(contests)
    scores = sums(ahead.shares * value(ahead.facts), ahead.rows)
    return Batch(
        rivals=contests.rivals,
        rows=np.ones_like(contests.outcomes),
        targets=scores / totals(scores, contests.rivals) * contests.rivals.repeat(contests.rivals),
        facts=contests.guess_facts,
        shares=contests.safeties,
    )


def results(contests: Contests) -> Floats:
    """Each rival's chance of winning, without the luck of how often it was a mine.

    That is its exact safety times the contest's usual score, plus what it scored above the usual.
    """
    scores, rivals = contests.scores, contests.rivals
    survived = totals(np.isfinite(scores).sum(axis=1), rivals)
    usual = totals(np.nansum(scores, axis=1), rivals) / survived.clip(min=1)
    above = np.nan_to_num(scores - usual[:, None]).mean(axis=1)
    return np.asarray(contests.safeties * usual + above)
