"""Intervals and tests for a sample whose size was fixed beforehand."""

from collections.abc import Sequence
from functools import cache
from math import exp, lgamma, log, sqrt
from statistics import NormalDist

ALPHA = 0.05


@cache
def _z_score(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


_Z = _z_score(1 - ALPHA)


def wilson(cleared: int, played: int, confidence: float = 1 - ALPHA) -> tuple[float, float]:
    """Return the Wilson score interval for `cleared` successes in `played` trials."""
    if not played:
        return 0.0, 1.0
    z = _z_score(confidence)
    centre = cleared + z**2 / 2
    spread = z * sqrt(cleared * (played - cleared) / played + z**2 / 4)
    low, high = (centre - spread) / (played + z**2), (centre + spread) / (played + z**2)
    return 0.0 if cleared == 0 else low, 1.0 if cleared == played else high


def mcnemar(only_one: int, only_other: int) -> float:
    """Return the exact two-sided p-value, from the boards that just one of two bots cleared."""
    boards, fewer = only_one + only_other, min(only_one, only_other)
    base = lgamma(boards + 1) - boards * log(2)
    tail = sum(exp(base - lgamma(k + 1) - lgamma(boards - k + 1)) for k in range(fewer + 1))
    return min(1.0, 2 * tail)


def mean_interval(total: float, squares: float, played: int) -> tuple[float, float]:
    """Return the 95% interval of a mean of scores from 0 to 1, from their sum and sum of squares.

    As in Agresti and Coull's interval, about two scores of 0 and two of 1 are added, so that a
    sample that happens to have little spread does not claim too much.
    """
    count = played + _Z**2
    centre = (total + _Z**2 / 2) / count
    spread = _Z * sqrt(((squares + _Z**2 / 2) / count - centre**2) / count)
    return max(centre - spread, 0.0), min(centre + spread, 1.0)


def paired(total: float, squares: float) -> float:
    """Return the two-sided p-value for a mean of 0, from the differences' sum and sum of squares.

    It is McNemar's z for any differences from -1 to 1. A whole board won by each bot is added,
    since small gains may be paid for by a large loss that is too rare to have been seen.
    """
    return 2 * NormalDist().cdf(-abs(total) / sqrt(squares + 2))


def holm(p_values: Sequence[float]) -> list[float]:
    """Return the p-values with Holm's correction for multiple tests."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        corrected[index] = min(1.0, highest)
    return corrected


def difference_interval(total: float, squares: float, boards: int) -> tuple[float, float]:
    """Return the 95% interval of a mean difference, with the same safeguard as `paired`."""
    spread = _Z * sqrt(max(squares - total**2 / boards, 0) + 2)
    return max((total - spread) / boards, -1.0), min((total + spread) / boards, 1.0)
