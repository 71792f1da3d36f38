"""What a player sees of a board, and what the first-click rule promises on a blank one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Self

from arena.game.errors import BadInput

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int]
"""`(x, y)`, from 0 at the top left."""

Revealed = tuple[int, int, int]
"""`(x, y, number)`: an open cell and the count of mines around it."""

CLOSED = "H"
FLAGGED = "F"

# This table turns a row's characters into signed bytes, where 255 is -1.
_AS_NUMBERS = bytes.maketrans(f"012345678{CLOSED}{FLAGGED}".encode(), bytes([*range(9), 255, 255]))


class FirstClick(StrEnum):
    """The rule that keeps mines away from a game's first cell."""

    ZERO = auto()  # The cell and its neighbours hold no mine.
    SAFE = auto()  # Only the cell itself is sure to be safe. This is the classic rule.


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

    def __post_init__(self) -> None:
        if len(self.rows) and not isinstance(self.rows[0], str):
            raise BadInput("a view's rows are strings; for an array, use View.from_array")

    @classmethod
    def from_array(cls, array: "ArrayLike", mines: int, **fields: Any) -> Self:
        """Return the view whose `array()` this is, with or without `one_hot`.

        `fields` are any of the view's other fields. Raises `ValueError` for any other array.
        """
        import numpy as np

        numbers = np.asarray(array)
        if numbers.ndim == 3 and len(numbers) == 10:
            if not (np.isin(numbers, (0, 1)).all() and (numbers.sum(axis=0) == 1).all()):
                raise BadInput("each cell must be 1 in one of the ten planes, and 0 in the others")
            numbers = numbers.argmax(axis=0) - 1
        if numbers.ndim != 2 or not numbers.size:
            raise BadInput(
                "the array's shape must be (height, width) or (10, height, width), "
                f"not {numbers.shape}"
            )
        if unknown := numbers[~np.isin(numbers, range(-1, 9))].tolist():
            raise BadInput(f"a cell must be from 0 to 8, or -1 if it is closed, not {unknown[0]!r}")
        symbols = np.array([CLOSED, *"012345678"])[numbers.astype(int) + 1]
        return cls(tuple(map("".join, symbols)), mines, **fields)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def number(self, cell: Cell) -> int | None:
        """Return the number that `cell` shows, or None if it is closed."""
        x, y = cell
        if x < 0 or y < 0:
            raise IndexError(f"{cell} is off the board")
        shown = self.rows[y][x]
        return int(shown) if shown.isdigit() else None

    def closed(self) -> list[Cell]:
        """Return every closed cell, flagged or not, in reading order."""
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, shown in enumerate(row)
            if not shown.isdigit()
        ]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells around `cell`, at most eight, in reading order."""
        return neighbours(*cell, self.width, self.height)

    def array(self, *, one_hot: bool = False) -> "NDArray[Any]":
        """Return the Gymnasium environment's observation of this view, as a new NumPy array.

        It is `int8`, height by width, with -1 for a closed cell, flagged or not. With `one_hot` it
        is ten `float32` planes of that shape: one for the closed cells, and then one for each
        number from 0 to 8.
        """
        import numpy as np  # NumPy is slow to import, and most bots never need it.

        cells = bytearray("".join(self.rows), "ascii").translate(_AS_NUMBERS)
        numbers = np.ndarray((self.height, self.width), np.int8, cells)
        if one_hot:
            return np.array(np.equal.outer(np.arange(-1, 9), numbers), np.float32)
        return numbers


@lru_cache(maxsize=4096)
def neighbours(x: int, y: int, width: int, height: int) -> tuple[Cell, ...]:
    return tuple(
        (nx, ny)
        for ny in range(max(y - 1, 0), min(y + 2, height))
        for nx in range(max(x - 1, 0), min(x + 2, width))
        if (nx, ny) != (x, y)
    )


def bot_seed(commitment: str) -> int:
    """Derive a bot's seed from a board's public commitment, so that it reveals no mines."""
    return int.from_bytes(sha256(b"bot " + commitment.encode()).digest()[:4])


def kept_clear(view: View, first: Cell) -> frozenset[Cell]:
    """Return the cells that hold no mine if the game begins at `first`."""
    around = view.neighbours(first) if view.first_click == FirstClick.ZERO else ()
    return frozenset([first, *around])


def check_first_click(view: View) -> None:
    """Raise `BadInput` unless the rule can be kept, wherever the game may begin."""
    if view.first_click not in tuple(FirstClick):
        raise BadInput("a view's first_click is zero, or safe for the classic rule")
    x, y = view.start or (view.width // 2, view.height // 2)
    if not (0 <= x < view.width and 0 <= y < view.height):
        raise BadInput(f"the start cell ({x}, {y}) is off the {view.width}x{view.height} board")
    most = view.width * view.height - len(kept_clear(view, (x, y)))
    if view.mines > most:
        raise BadInput(
            f"a blank {view.width}x{view.height} board has room for at most {most} mines under "
            f"the first-click rule {view.first_click}, not {view.mines}"
        )
