"""What a player sees of a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from hashlib import sha256

Cell = tuple[int, int]
"""`(x, y)`, from 0 at the top left."""

Revealed = tuple[int, int, int]
"""`(x, y, number)`: an open cell and the count of mines around it."""

CLOSED = "H"
FLAGGED = "F"


class FirstClick(StrEnum):
    """What is promised of a game's first cell."""

    ZERO = auto()  # It and its neighbours hold no mine.
    SAFE = auto()  # It alone holds none: the classic rule.


@dataclass(frozen=True, slots=True)
class View:
    """A board without its mines.

    `rows` has a string for each row: `0` to `8` for an open cell, `H` for a closed one and `F`
    for a closed one under a flag. `mines` is the total on the board. The other fields are filled
    in for a bot: the `start` cell, a `seed` for its own randomness, the `turn` (from 1), the
    cells `opened` since its last turn, and the `first_click` rule under which the mines were laid.
    """

    rows: Sequence[str]
    mines: int
    start: Cell | None = None
    seed: int = 0
    turn: int = 1
    opened: Sequence[Revealed] = ()
    first_click: str = FirstClick.ZERO.value

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def number(self, cell: Cell) -> int | None:
        """The number that `cell` shows, or None if it is closed."""
        x, y = cell
        if x < 0 or y < 0:
            raise IndexError(f"{cell} is off the board")
        shown = self.rows[y][x]
        return int(shown) if shown.isdigit() else None

    def closed(self) -> list[Cell]:
        """Every closed cell, flagged or not, in reading order."""
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, shown in enumerate(row)
            if not shown.isdigit()
        ]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells around `cell`, up to eight, in reading order."""
        return neighbours(*cell, self.width, self.height)


@lru_cache(maxsize=4096)
def neighbours(x: int, y: int, width: int, height: int) -> tuple[Cell, ...]:
    return tuple(
        (nx, ny)
        for ny in range(max(y - 1, 0), min(y + 2, height))
        for nx in range(max(x - 1, 0), min(x + 2, width))
        if (nx, ny) != (x, y)
    )


def bot_seed(commitment: str) -> int:
    """A bot's seed for a board. It follows from what is public, so it tells nothing of mines."""
    return int.from_bytes(sha256(b"bot " + commitment.encode()).digest()[:4])
