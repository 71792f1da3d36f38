"""The kinds of array that the bot uses."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def rounded(scores: ArrayLike) -> Floats:
    """`scores` without their last bits, which vary by platform and must not break a tie."""
    return np.asarray(scores, np.float64).round(9)
