"""Fit the `value` network to the play-outs, and then the `glance` network to `value`."""

from functools import partial
from random import Random

import numpy as np

from arena_bots.fitting.descent import TrainingBatch, fit_network, sums, totals
from arena_bots.fitting.trials import Trials
from arena_bots.lookahead.arrays import Floats
from arena_bots.lookahead.network import Network, Networks


def train(parts: list[Trials], seed: str) -> Networks:
    rng = np.random.default_rng(Random(seed).getrandbits(64))
    value = fit_network([partial(value_batch, part) for part in parts], rng)
    glances = [partial(glance_batch, part, value) for part in parts]
    return Networks(fit_network(glances, rng), value)


def value_batch(trials: Trials) -> TrainingBatch:
    outcomes = trials.outcomes
    return TrainingBatch(
        rivals=trials.rivals,
        rows=outcomes,
        targets=results(trials),
        features=np.hstack([trials.guess_facts.repeat(outcomes, axis=0), trials.outcome_facts]),
        shares=trials.safeties.repeat(outcomes) * trials.chances,
    )


def glance_batch(trials: Trials, value: Network) -> TrainingBatch:
    ahead = value_batch(trials)
    scores = sums(ahead.shares * value(ahead.features), ahead.rows)
    return TrainingBatch(
        rivals=trials.rivals,
        rows=np.ones_like(trials.outcomes),
        targets=scores / totals(scores, trials.rivals) * trials.rivals.repeat(trials.rivals),
        features=trials.guess_facts,
        shares=trials.safeties,
    )


def results(trials: Trials) -> Floats:
    """Return each rival's chance of winning, without the noise of how often it was a mine.

    That is its exact safety times the trial's mean score, plus its own lead over that mean.
    """
    scores, rivals = trials.scores, trials.rivals
    survived = totals(np.isfinite(scores).sum(axis=1), rivals)
    usual = totals(np.nansum(scores, axis=1), rivals) / survived.clip(min=1)
    above = np.nan_to_num(scores - usual[:, None]).mean(axis=1)
    return np.asarray(trials.safeties * usual + above)
