"""Estimate chances of winning, and their standard errors, from the scores of play-outs."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

Z_95 = NormalDist().inv_cdf(0.975)  # A 95% interval reaches this many standard errors each way.


class Estimate(NamedTuple):
    """An estimated value, and each layout's contribution to its error.

    Estimates from the same layouts share much of their error, which then cancels in a difference.
    """

    value: float
    residuals: Floats
    # An outcome too rare to be in the sample leaves no residual. So the variance also allows for
    # one that scores half a win away from the mean, which keeps an interval from being empty.
    unseen: float

    @property
    def error(self) -> float:
        """The standard error."""
        return float(np.sqrt(self.residuals @ self.residuals + self.unseen))

    def minus(self, other: "Estimate", times: float = 1.0) -> "Estimate":
        """Return this estimate minus `times` the other.

        The layouts of the smaller sample must be the first layouts of the larger one.
        """
        residuals = np.zeros(max(len(self.residuals), len(other.residuals)))
        residuals[: len(self.residuals)] += self.residuals
        residuals[: len(other.residuals)] -= times * other.residuals
        return Estimate(self.value - times * other.value, residuals, max(self.unseen, other.unseen))


def chance_of_winning(scores: Floats, safety: float) -> Estimate:
    """Return the cell's exact safety times its mean score on the layouts in which it is safe.

    Using the exact safety removes the noise of how often the cell was a mine in the sample.
    """
    survived = int(np.count_nonzero(np.isfinite(scores)))
    if not survived:
        return Estimate(safety / 2, np.zeros(len(scores)), (safety / 2) ** 2)
    mean, share = float(np.nansum(scores)) / survived, safety / survived
    return Estimate(safety * mean, share * np.nan_to_num(scores - mean), (share / 2) ** 2)


def with_control_variate(own: Estimate, leader_alongside: Estimate, leader: Estimate) -> Estimate:
    """Reduce the variance of a cell's estimate, using the leading cell as a control variate.

    `leader` is the leader's estimate from all its layouts, and `leader_alongside` is its estimate
    from just the layouts of `own`. Their difference shows how lucky those layouts were.
    """
    slope = float(own.residuals @ leader_alongside.residuals) / leader_alongside.error**2
    return own.minus(leader_alongside.minus(leader), min(max(slope, 0.0), 1.0))
