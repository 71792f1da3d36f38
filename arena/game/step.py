"""One opened cell of a replay, and what the player could have known of it."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from arena.game.proof import Proof
from arena.game.text import percent, points
from arena.game.view import Cell


class Label(StrEnum):
    """How wise it was to open a cell, by what the player could see."""

    PROVEN_SAFE = auto()
    FORCED_GUESS = auto()
    NEEDLESS_RISK = auto()  # A proven mine, or a guess while a safe or far safer cell was on offer.
    UNKNOWN = auto()  # The position was too large to analyse.


class Step(Struct, frozen=True, omit_defaults=True):
    """One opened cell, judged. It has a cost only if it took a risk and has been evaluated."""

    cell: Cell
    seconds: float
    label: Label
    risk: float | None
    lowest: float | None  # The lowest risk that was on offer.
    exploded: bool
    fifty_fifty: bool = False  # Whether the cell was in a fifty-fifty that could not be avoided.
    cost: float | None = None  # How much of the chance of clearing the board it gave away.
    cost_interval: tuple[float, float] | None = None  # Its ends are equal if the cost is exact.
    best: Cell | None = None
    best_is_clear: bool | None = None  # False if play-outs could not tell `best` from a rival.
    exact: bool | None = None  # Whether a full search gave the cost. If not, play-outs did.
    proof: Proof | None = None  # For a needless risk: that it was a mine, or that a cell was safe.

    def __str__(self) -> str:
        words = self.label.replace("_", " ")
        if self.label is Label.UNKNOWN:
            words = "too large to judge"
        elif self.label is not Label.PROVEN_SAFE and self.risk is not None:
            words += f" at {percent(self.risk)} ({self._alternative})"
        if self.exploded:
            words += ", and hit a mine"
        return words if self.cost is None else f"{words}: {self._price}"

    @property
    def _alternative(self) -> str:
        if self.fifty_fifty:
            return "an unavoidable fifty-fifty"
        return f"the lowest was {percent(self.lowest)}" if self.lowest else "a cell was safe"

    @property
    def _price(self) -> str:
        assert self.cost is not None
        assert self.cost_interval
        assert self.best
        low, high = self.cost_interval
        best = f"{self.best[0]},{self.best[1]}"
        if self.best == self.cell:
            return "no move was better" if self.best_is_clear else "play-outs found no better move"
        if not low:
            return (
                f"too close to {best} for play-outs to tell, costing at most {points(high)} points"
            )
        rank = "best" if self.best_is_clear else "among the best"
        words = f"cost {points(self.cost)} points; {best} was {rank}"
        return words if self.exact else f"{words} (by play-outs, {points(low)} to {points(high)})"


class GameVerdict(NamedTuple):
    """How a game ended, in a sentence, and where that was decided."""

    words: str
    made: int | None  # How many moves came before the deciding position, or None if there was none.
