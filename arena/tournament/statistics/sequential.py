"""An interval on the difference between two bots that may be looked at after every board.

It is a confidence sequence by betting (Waudby-Smith and Ramdas, "Estimating means of bounded
random variables by betting"). To rule out that the true difference is as low as d, bet on each
board that it beats d. If d is true the bet is fair, and by Ville's inequality the stake then ever
grows forty-fold at most 2.5% of the time. The stake is spread over several sizes of bet, and the
size that suits the variance comes to dominate. The upper end is the same bet for the other bot.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import exp, log

from arena.tournament.statistics.fixed_sample import ALPHA

_BETS = (0.9, 0.6, 0.35, 0.2, 0.12, 0.07, 0.04, 0.02, 0.01)  # Shares of the most one may bet.
_GROWTH = 2 / ALPHA


class Verdict(StrEnum):
    PASS = auto()
    FAIL = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Difference:
    """The boards so far on which the new bot did better than the old, the same, and worse."""

    better: int
    same: int
    worse: int

    @property
    def boards(self) -> int:
        return self.better + self.same + self.worse

    @property
    def mean(self) -> float:
        return (self.better - self.worse) / self.boards if self.boards else 0.0

    def interval(self) -> tuple[float, float]:
        return self._lower_end(), -self._mirrored()._lower_end()

    def verdict(self, margin: float) -> Verdict:
        """Whether the interval lies wholly above `-margin`, or wholly below it."""
        if self.mean > -margin:
            return Verdict.PASS if self._is_above(-margin) else Verdict.UNDECIDED
        return Verdict.FAIL if self._mirrored()._is_above(margin) else Verdict.UNDECIDED

    def _mirrored(self) -> "Difference":
        return Difference(self.worse, self.same, self.better)

    def _is_above(self, bound: float) -> bool:
        stake = 0.0
        for bet in _BETS:
            kept, odds = 1 - bet, bet / (1 + bound)
            growth = self.worse * log(kept) + self.same * log(kept + odds)
            stake += exp(min(growth + self.better * log(kept + 2 * odds), 100))
        return stake / len(_BETS) >= _GROWTH

    def _lower_end(self) -> float:
        low, high = -1.0, self.mean
        while high - low > 1e-9:
            middle = (low + high) / 2
            low, high = (middle, high) if self._is_above(middle) else (low, middle)
        return low
