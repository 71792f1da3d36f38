"""Fit the `value` network to the play-outs, and then the `glance` network to `value`."""

from functools import partial
from math import inf
from random import Random

import numpy as np

from arena_bots.fitting.contests import Contests
from arena_bots.fitting.descent import TrainingBatch, fit_network, squared_error, sums, totals
from arena_bots.lookahead.arrays import Floats
from arena_bots.lookahead.network import Network, Networks

VALUE_DECAYS = 3.0, 0.5, 0.1  # The weight decays to try. A larger fit needs less decay.
GLANCE_DECAY = 0.1  # The targets of `glance` have no noise, so it needs little weight decay.
HELD_OUT = 10  # One batch in this many is held out for validation, to choose the decay.


def train(parts: list[Contests], seed: str) -> Networks:
    rng = np.random.default_rng(Random(seed).getrandbits(64))
    value = _fit_value(parts, rng)
    glances = [partial(glance_batch, part, value) for part in parts]
    return Networks(fit_network(glances, GLANCE_DECAY, rng), value)


def _fit_value(parts: list[Contests], rng: np.random.Generator) -> Network:
    """Try each decay, from the strongest, for as long as the held-out error falls."""
    batches = [partial(value_batch, part) for part in parts]
    held_out = batches[HELD_OUT - 1 :: HELD_OUT]
    del batches[HELD_OUT - 1 :: HELD_OUT]
    best, least = None, inf
    for decay in VALUE_DECAYS:
        network = fit_network(batches, decay, rng)
        error = sum(squared_error(network, batch()) for batch in held_out)
        if best and error >= least:
            break
        best, least = network, error
    assert best
    return best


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
