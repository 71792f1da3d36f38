"""Fit the `value` network to the play-outs, and then the `glance` network to `value`."""

from functools import partial
from random import Random

import numpy as np

from arena_bots.fitting.contests import Contests
from arena_bots.fitting.descent import TrainingBatch, fit_network, sums, totals
from arena_bots.lookahead.arrays import Floats
from arena_bots.lookahead.network import Network, Networks


def train(parts: list[Contests], seed: str) -> Networks:
    rng = np.random.default_rng(Random(seed).getrandbits(64))
    value = fit_network([partial(value_batch, part) for part in parts], rng)
    glances = [partial(glance_batch, part, value) for part in parts]
    return Networks(fit_network(glances, rng), value)


def value_batch(contests: Contests) -> TrainingBatch:
    outcomes = contests.outcomes
    return TrainingBatch(
        rivals=contests.rivals,
        rows=outcomes,
        targets=results(contests),
        features=np.hstack([contests.guess_facts.repeat(outcomes, axis=0), contests.outcome_facts]),
        shares=contests.safeties.repeat(outcomes) * contests.chances,
    )


def glance_batch(contests: Contests, value: Network) -> TrainingBatch:
    ahead = value_batch(contests)
    scores = sums(ahead.shares * value(ahead.features), ahead.rows)
    return TrainingBatch(
        rivals=contests.rivals,
        rows=np.ones_like(contests.outcomes),
        targets=scores / totals(scores, contests.rivals) * contests.rivals.repeat(contests.rivals),
        features=contests.guess_facts,
        shares=contests.safeties,
    )


def results(contests: Contests) -> Floats:
    """Return each rival's chance of winning, without the noise of how often it was a mine.

    That is its exact safety times the contest's mean score, plus its own lead over that mean.
    """
    scores, rivals = contests.scores, contests.rivals
    survived = totals(np.isfinite(scores).sum(axis=1), rivals)
    usual = totals(np.nansum(scores, axis=1), rivals) / survived.clip(min=1)
    above = np.nan_to_num(scores - usual[:, None]).mean(axis=1)
    return np.asarray(contests.safeties * usual + above)
