"""Fit one network by gradient descent, so that it scores rival guesses as their targets do."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from arena_bots.lookahead.arrays import Floats, Indexes
from arena_bots.lookahead.network import Network

Weights = dict[str, Floats]

FIRST_UNITS, SECOND_UNITS = 32, 16
RATE = 0.003  # Of the first step. It falls steadily to nothing.
DIRECT_RATE = 0.2  # As a share of that, for the weights that reach the output without a layer.
EPOCHS = 20
SAMPLED_BATCHES = 400  # The inputs are scaled by what they are in this many.
RARE = 0.001  # Each input is held to its range without this share at each end.


class Batch(NamedTuple):
    """Some contests. A rival scores the sum, over its rows, of share times the network's worth."""

    rivals: Indexes  # How many each contest has.
    rows: Indexes  # How many each rival has.
    targets: Floats  # For each rival.
    facts: Floats  # For each row.
    shares: Floats  # For each row.


LazyBatch = Callable[[], Batch]
"""A large fit's batches would not all fit in memory, so each is made when it is needed."""


def sums(values: Floats, sizes: Indexes) -> Floats:
    """Sum each group of `values`, whose groups follow each other and have these sizes."""
    return np.add.reduceat(values, sizes.cumsum() - sizes)


def totals(values: Floats, sizes: Indexes) -> Floats:
    """Return, for each of `values`, the sum of its group."""
    return sums(values, sizes).repeat(sizes)


def fit_network(batches: Sequence[LazyBatch], decay: float, rng: np.random.Generator) -> Network:
    """Fit with Adam, pulling each weight towards 0 by `decay`. It starts with every worth equal."""
    facts = np.vstack([batches[i]().facts for i in rng.permutation(len(batches))[:SAMPLED_BATCHES]])
    low, high = np.quantile(facts, [RARE, 1 - RARE], axis=0).astype(facts.dtype)
    facts = facts.clip(low, high)
    mean, spread = facts.mean(axis=0), np.where(low < high, facts.std(axis=0), 1)

    weights = starting_weights(len(mean), rng)
    first_moment = {name: np.zeros_like(array) for name, array in weights.items()}
    second_moment = {name: np.zeros_like(array) for name, array in weights.items()}
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(EPOCHS)]).tolist()
    for step, chosen in enumerate(order, 1):
        rate = RATE * (1 - step / len(order)) * sqrt(1 - 0.999**step) / (1 - 0.9**step)
        batch = batches[chosen]()
        batch = batch._replace(facts=(batch.facts.clip(low, high) - mean) / spread)
        for name, gradient in gradients(weights, batch).items():
            first_moment[name] += 0.1 * (gradient - first_moment[name])
            second_moment[name] += 0.001 * (gradient**2 - second_moment[name])
            move = first_moment[name] / (np.sqrt(second_moment[name]) + 1e-12)
            share = DIRECT_RATE if name in ("direct", "output") else 1
            weights[name] -= rate * share * (move + decay * weights[name])
    return Network({"low": low, "high": high, "mean": mean, "spread": spread, **weights})


def squared_error(network: Network, batch: Batch) -> float:
    """Return the error that `gradients` descends, for a batch whose facts are not scaled."""
    scores = sums(batch.shares * network(batch.facts), batch.rows)
    scale = totals(batch.targets, batch.rivals) / totals(scores, batch.rivals)
    return float(np.sum((scale * scores - batch.targets) ** 2))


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


def gradients(weights: Weights, batch: Batch) -> Weights:
    """Return the gradient of half the squared error, for a batch whose facts are already scaled.

    Only differences within a contest count, so its scores are scaled to add up as its targets do.
    """
    first = (batch.facts @ weights["first_weights"] + weights["first_biases"]).clip(min=0)
    second = (first @ weights["second_weights"] + weights["second_biases"]).clip(min=0)
    parts = batch.shares * np.exp(batch.facts @ weights["direct"] + second @ weights["output"])
    scores = sums(parts, batch.rows)
    score_totals = totals(scores, batch.rivals)
    scale = totals(batch.targets, batch.rivals) / score_totals
    errors = scale * scores - batch.targets

    by_score = scale * (errors - totals(errors * scores, batch.rivals) / score_totals)
    by_output = (by_score.repeat(batch.rows) * parts).astype(second.dtype)
    by_second = np.outer(by_output, weights["output"]) * (second > 0)
    by_first = by_second @ weights["second_weights"].T * (first > 0)
    return {
        "direct": by_output @ batch.facts,
        "first_weights": batch.facts.T @ by_first,
        "first_biases": by_first.sum(axis=0),
        "second_weights": first.T @ by_second,
        "second_biases": by_second.sum(axis=0),
        "output": by_output @ second,
    }
