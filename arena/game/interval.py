"""The confidence interval of a clear rate."""

from functools import cache
from math import sqrt
from statistics import NormalDist


def wilson(cleared: int, played: int, confidence: float = 0.95) -> tuple[float, float]:
    """Return the Wilson score interval for `cleared` successes in `played` trials."""
    if not played:
        return 0.0, 1.0
    z = _z_score(confidence)
    centre = cleared + z**2 / 2
    spread = z * sqrt(cleared * (played - cleared) / played + z**2 / 4)
    low, high = (centre - spread) / (played + z**2), (centre + spread) / (played + z**2)
    return 0.0 if cleared == 0 else low, 1.0 if cleared == played else high


@cache
def _z_score(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)
