"""One opened cell of a replay, and what the player could have known of it."""

from enum import StrEnum, auto

from msgspec import Struct

from arena.game.text import percent
from arena.game.view import Cell


class Label(StrEnum):
    """How wise it was to open a cell, by what the player could see."""

    PROVEN_SAFE = auto()
    FORCED_GUESS = auto()
    NEEDLESS_RISK = auto()  # A proven mine, or a guess while a proven safe cell was on offer.
    UNKNOWN = auto()  # The position was too large to analyse.


class Step(Struct, frozen=True):
    """One opened cell, judged."""

    cell: Cell
    seconds: float
    label: Label
    risk: float | None
    lowest: float | None  # The lowest risk that was on offer.
    exploded: bool

    def __str__(self) -> str:
        words = self.label.replace("_", " ")
        if self.label is Label.UNKNOWN:
            words = "too large to judge"
        elif self.label is not Label.PROVEN_SAFE and self.risk is not None:
            offer = f"the lowest was {percent(self.lowest)}" if self.lowest else "a cell was safe"
            words += f" at {percent(self.risk)} ({offer})"
        return f"{words}, and hit a mine" if self.exploded else words
