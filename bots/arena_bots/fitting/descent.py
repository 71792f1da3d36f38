"""Fit one network by gradient descent, so that its scores for rival guesses match targets."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from arena_bots.lookahead.arrays import Floats, Indexes
from arena_bots.lookahead.network import Network

Weights = dict[str, Floats]

FIRST_UNITS, SECOND_UNITS = 128, 32
LEARNING_RATE = 0.001  # This is the rate of the first step. It decays linearly to zero.
DIRECT_RATE_SHARE = 0.2  # The `direct` and `output` weights learn at this share of the rate.
EPOCHS = 40
DECAY_EPOCHS = 3  # At the first rate, weight decay shrinks a weight by a factor of e in this many.
SAMPLED_BATCHES = 400  # The inputs are standardized by their statistics in this many batches.
CLIP_QUANTILE = 0.0001  # Inputs are clipped this far from each end. Rare traps must survive it.


class TrainingBatch(NamedTuple):
    """Some trials, in the form that training needs.

    A rival's score is the sum, over its rows, of the row's share times the network's output.
    """

    rivals: Indexes  # How many each trial has.
    rows: Indexes  # How many each rival has.
    targets: Floats  # For each rival.
    features: Floats  # For each row.
    shares: Floats  # For each row.


LazyBatch = Callable[[], TrainingBatch]
"""A large fit's batches would not all fit in memory, so each is made when it is needed."""


def sums(values: Floats, sizes: Indexes) -> Floats:
    """Sum each group of `values`, whose groups follow each other and have these sizes."""
    return np.add.reduceat(values, sizes.cumsum() - sizes)


def totals(values: Floats, sizes: Indexes) -> Floats:
    """Return, for each of `values`, the sum of its group."""
    return sums(values, sizes).repeat(sizes)


def fit_network(batches: Sequence[LazyBatch], rng: np.random.Generator) -> Network:
    """Fit a network with Adam, starting from a constant output.

    The weight decay falls as the data grows, so that one setting suits a fit of any size.
    """
    decay = 1 / (LEARNING_RATE * DECAY_EPOCHS * len(batches))
    sampled = rng.permutation(len(batches))[:SAMPLED_BATCHES]
    features = np.vstack([batches[i]().features for i in sampled])
    quantiles = [CLIP_QUANTILE, 1 - CLIP_QUANTILE]
    low, high = np.quantile(features, quantiles, axis=0).astype(features.dtype)
    features = features.clip(low, high)
    mean, spread = features.mean(axis=0), np.where(low < high, features.std(axis=0), 1)

    weights = starting_weights(len(mean), rng)
    first_moment = {name: np.zeros_like(array) for name, array in weights.items()}
    second_moment = {name: np.zeros_like(array) for name, array in weights.items()}
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(EPOCHS)]).tolist()
    for step, chosen in enumerate(order, 1):
        rate = LEARNING_RATE * (1 - step / len(order)) * sqrt(1 - 0.999**step) / (1 - 0.9**step)
        batch = batches[chosen]()
        batch = batch._replace(features=(batch.features.clip(low, high) - mean) / spread)
        for name, gradient in gradients(weights, batch).items():
            first_moment[name] += 0.1 * (gradient - first_moment[name])
            second_moment[name] += 0.001 * (gradient**2 - second_moment[name])
            move = first_moment[name] / (np.sqrt(second_moment[name]) + 1e-12)
            share = DIRECT_RATE_SHARE if name in ("direct", "output") else 1
            weights[name] -= rate * share * (move + decay * weights[name])
    return Network({"low": low, "high": high, "mean": mean, "spread": spread, **weights})


def starting_weights(inputs: int, rng: np.random.Generator) -> Weights:
    weights = {
        "direct": np.zeros(inputs),
        "first_weights": rng.normal(0, 1 / sqrt(inputs), (inputs, FIRST_UNITS)),
        "first_biases": np.zeros(FIRST_UNITS),
        "second_weights": rng.normal(0, 1 / sqrt(FIRST_UNITS), (FIRST_UNITS, SECOND_UNITS)),
        "second_biases": np.zeros(SECOND_UNITS),
        "output": np.zeros(SECOND_UNITS),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def gradients(weights: Weights, batch: TrainingBatch) -> Weights:
    """Return the gradient of half the squared error, for a batch whose features are already scaled.

    Only differences within a trial count, so its scores are scaled to add up as its targets do.
    """
    first = (batch.features @ weights["first_weights"] + weights["first_biases"]).clip(min=0)
    second = (first @ weights["second_weights"] + weights["second_biases"]).clip(min=0)
    parts = batch.shares * np.exp(batch.features @ weights["direct"] + second @ weights["output"])
    scores = sums(parts, batch.rows)
    score_totals = totals(scores, batch.rivals)
    scale = totals(batch.targets, batch.rivals) / score_totals
    errors = scale * scores - batch.targets

    score_gradient = scale * (errors - totals(errors * scores, batch.rivals) / score_totals)
    output_gradient = (score_gradient.repeat(batch.rows) * parts).astype(second.dtype)
    second_gradient = np.outer(output_gradient, weights["output"]) * (second > 0)
    first_gradient = second_gradient @ weights["second_weights"].T * (first > 0)
    return {
        "direct": output_gradient @ batch.features,
        "first_weights": batch.features.T @ first_gradient,
        "first_biases": first_gradient.sum(axis=0),
        "second_weights": first.T @ second_gradient,
        "second_biases": second_gradient.sum(axis=0),
        "output": output_gradient @ second,
    }
