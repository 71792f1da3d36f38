"""Training learns the pattern that is planted in made-up trials."""

import numpy as np
import pytest

from arena_bots.fitting import descent
from arena_bots.fitting.training import results, train, value_batch
from arena_bots.fitting.trials import Trials


def made_up(rng, count=40):
    """Make trials of three rivals with two outcomes each. Only the first feature matters."""
    features = rng.normal(size=(3 * count, 2)).astype(np.float32)
    features[:, 1] = 7  # As on a level where some feature never varies.
    return Trials(
        rivals=np.full(count, 3),
        guess_facts=features,
        safeties=rng.uniform(0.7, 0.9, 3 * count),
        scores=rng.uniform(0.3, 0.7, count).repeat(3)[:, None] * np.exp(0.05 * features[:, :1]),
        outcomes=np.full(3 * count, 2),
        outcome_facts=rng.normal(size=(6 * count, 1)).astype(np.float32),
        chances=np.tile([0.25, 0.75], 3 * count),
    )


def test_both_networks_learn_which_fact_matters_and_by_how_much():
    rng = np.random.default_rng(1)
    parts = [made_up(rng) for _ in range(20)]
    parts = [part._replace(safeties=np.ones(120)) for part in parts]
    glance, value = train(parts, "seed")
    for network, rest in (glance, [7]), (value, [7, 0]):
        low, high = network(np.array([[-1, *rest], [1, *rest]]))
        assert np.log(high / low) == pytest.approx(0.1, abs=0.02)


def test_the_gradients_are_those_of_the_squared_error():
    rng = np.random.default_rng(2)
    batch = value_batch(made_up(rng, count=5))
    shapes = {name: array.shape for name, array in descent.starting_weights(3, rng).items()}
    weights = {name: rng.normal(0, 0.1, shape) for name, shape in shapes.items()}

    def error(weights):
        unscaled = {"low": -np.inf, "high": np.inf, "mean": 0, "spread": 1}
        worths = descent.Network(weights | unscaled)(batch.features)
        scores, targets = (
            (batch.shares * worths).reshape(5, 3, 2).sum(2),
            batch.targets.reshape(5, 3),
        )
        scores *= (targets.sum(1) / scores.sum(1))[:, None]
        return np.sum((scores - targets) ** 2) / 2

    for name, gradient in descent.gradients(weights, batch).items():
        nudge = rng.normal(0, 1e-7, gradient.shape)
        rise = error(weights | {name: weights[name] + nudge}) - error(weights)
        assert rise == pytest.approx(np.sum(gradient * nudge), rel=1e-3)


def test_a_rivals_result_goes_by_its_safety_and_not_by_how_often_it_was_a_mine():
    scores = np.array([[0.5, np.nan], [0.5, 0.5], [np.nan, np.nan]])
    trials = made_up(np.random.default_rng(3), count=1)._replace(scores=scores)
    assert results(trials) == pytest.approx(0.5 * trials.safeties)


def test_only_the_ratios_of_a_trials_scores_are_learned():
    rng = np.random.default_rng(4)
    batch = value_batch(made_up(rng, count=2))
    scores = descent.sums(batch.shares, batch.rows)
    fitting = batch._replace(targets=scores * np.repeat([0.3, 5], 3))
    constant = descent.starting_weights(3, rng)
    assert descent.gradients(constant, fitting)["direct"] == pytest.approx(0, abs=1e-9)
    assert abs(descent.gradients(constant, batch)["direct"][0]) > 1e-3
