"""The array types that the bot uses, and rounding that makes ties the same on every platform."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def rounded(scores: ArrayLike) -> Floats:
    """Round `scores`, so that floating-point error, which varies by platform, breaks no tie."""
    return np.asarray(scores, np.float64).round(9)
