"""An interval on the difference between two bots that may be looked at after every board.

It is a confidence sequence by betting (Waudby-Smith and Ramdas, "Estimating means of bounded
random variables by betting"). To rule out that the true difference is as low as d, bet on each
board that it beats d. If d is true the bet is fair, and by Ville's inequality the stake then ever
grows forty-fold at most 2.5% of the time. The stake is spread over several sizes of bet, and the
size that suits the variance comes to dominate. The upper end is the same bet for the other bot.
"""

from collections import defaultdict
from enum import StrEnum, auto
from math import exp, floor, log

from arena.stats.fixed_sample import ALPHA

_BETS = (0.9, 0.6, 0.35, 0.2, 0.12, 0.07, 0.04, 0.02, 0.01)  # Shares of the most one may bet.
_GROWTH = 2 / ALPHA
_GRID = 128  # Points from a difference of 0 to one of 1.


class Verdict(StrEnum):
    """What a comparison says of the new bot."""

    PASS = auto()
    FAIL = auto()
    UNDECIDED = auto()


class Difference:
    """The new bot's score less the old one's, over the boards so far, in constant memory.

    A difference is shared between the two nearest points of a grid. The logarithm is concave, so
    that can only lower a stake, and the guarantee holds. -1, 0 and 1 are on the grid.
    """

    def __init__(self, margin: float) -> None:
        self.margin = margin
        self.boards = 0
        self._total = 0.0
        self._weights: dict[float, float] = defaultdict(float)
        self._for_new, self._for_old = _Stake(-margin), _Stake(margin)

    def add(self, difference: float) -> None:
        self.boards += 1
        self._total += difference
        below = floor(difference * _GRID)
        beyond = difference * _GRID - below
        for point, weight in (below / _GRID, 1 - beyond), ((below + 1) / _GRID, beyond):
            if weight:
                self._weights[point] += weight
                self._for_new.add(point, weight)
                self._for_old.add(-point, weight)

    @property
    def mean(self) -> float:
        return self._total / self.boards if self.boards else 0.0

    @property
    def verdict(self) -> Verdict:
        """Whether the interval lies wholly above `-margin`, or wholly below it."""
        if self.mean > -self.margin:
            return Verdict.PASS if self._for_new.has_won else Verdict.UNDECIDED
        return Verdict.FAIL if self._for_old.has_won else Verdict.UNDECIDED

    def interval(self, precision: float = 1e-9) -> tuple[float, float]:
        return self._lower_end(1, precision), -self._lower_end(-1, precision)

    def _lower_end(self, sign: int, precision: float) -> float:
        """Return the highest value that is ruled out for the difference times `sign`."""
        low, high = -1.0, sign * self.mean
        while high - low > precision:
            middle = (low + high) / 2
            stake = _Stake(middle)
            for point, weight in self._weights.items():
                stake.add(sign * point, weight)
            low, high = (middle, high) if stake.has_won else (low, middle)
        return low


class _Stake:
    """What has come of betting, on each board, that the difference beats `bound`."""

    def __init__(self, bound: float) -> None:
        self._bound = bound
        self._logs = [0.0] * len(_BETS)

    def add(self, difference: float, weight: float) -> None:
        gain = (difference - self._bound) / (1 + self._bound)
        self._logs = [
            total + weight * log(1 + bet * gain)
            for total, bet in zip(self._logs, _BETS, strict=True)
        ]

    @property
    def has_won(self) -> bool:
        return sum(exp(min(total, 100)) for total in self._logs) / len(_BETS) >= _GROWTH
