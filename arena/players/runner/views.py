"""The `View` and `Unavailable` of a bot, even in an interpreter that cannot import the arena."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NoReturn, Sequence, Tuple

Cell = Tuple[int, int]


def view_class(lent: dict[str, str]) -> Any:
    """Return `arena.View` if this interpreter can import it, and otherwise the stand-in below.

    The bot's own installation of the arena is tried first, and then the packages in `lent`, which
    maps each name to its folder. Those work only with the version of Python that runs the arena.
    """
    sys.meta_path.append(_Lender(lent))
    try:
        return import_module("arena").View
    except (ImportError, SyntaxError, TypeError):
        sys.meta_path.pop()
    for name in [name for name in sys.modules if name.partition(".")[0] in lent]:
        del sys.modules[name]
    sys.modules["arena"] = stand_in = ModuleType("arena")
    vars(stand_in).update(View=View, Cell=Cell, Unavailable=Unavailable, __getattr__=_missing)
    return View


class _Lender:
    """An import hook that finds the arena's packages for an interpreter that lacks them."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None


def _missing(name: str) -> NoReturn:
    if name.startswith("__"):
        raise AttributeError(name)
    raise ImportError(f"arena.{name} needs minesweeper-arena to be installed for {sys.executable}")


class Unavailable(Exception):
    """A stand-in for `arena.Unavailable`."""


@dataclass(frozen=True)
class View:
    """A stand-in with the same members as `arena.View`, which also runs on older Pythons."""

    rows: Sequence[str]
    mines: int
    start: Cell | None = None
    seed: int = 0
    turn: int = 1
    opened: Sequence[tuple[int, int, int]] = ()
    first_click: str = "zero"

    @classmethod
    def from_array(cls, array: Any, mines: int, **fields: Any) -> View:
        import numpy as np

        numbers = np.asarray(array)
        if numbers.ndim == 3 and len(numbers) == 10:
            if not (np.isin(numbers, (0, 1)).all() and (numbers.sum(axis=0) == 1).all()):
                raise ValueError("each cell must be 1 in one of the ten planes, and 0 in the rest")
            numbers = numbers.argmax(axis=0) - 1
        if numbers.ndim != 2 or not numbers.size or not np.isin(numbers, range(-1, 9)).all():
            raise ValueError("the array must be (height, width) of -1 to 8, or ten one-hot planes")
        symbols = np.array(list("H012345678"))[numbers.astype(int) + 1]
        return cls(tuple(map("".join, symbols)), mines, **fields)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def number(self, cell: Cell) -> int | None:
        if min(cell) < 0:
            raise IndexError(f"{cell} is off the board")
        shown = self.rows[cell[1]][cell[0]]
        return int(shown) if shown.isdigit() else None

    def closed(self) -> list[Cell]:
        cells = ((x, y) for y in range(self.height) for x in range(self.width))
        return [(x, y) for x, y in cells if not self.rows[y][x].isdigit()]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        columns = range(max(cell[0] - 1, 0), min(cell[0] + 2, self.width))
        rows = range(max(cell[1] - 1, 0), min(cell[1] + 2, self.height))
        return tuple((x, y) for y in rows for x in columns if (x, y) != tuple(cell))

    def array(self, *, one_hot: bool = False) -> Any:
        import numpy as np

        cells = [[int(shown) if shown.isdigit() else -1 for shown in row] for row in self.rows]
        numbers = np.array(cells, np.int8)
        return np.equal.outer(np.arange(-1, 9), numbers).astype(np.float32) if one_hot else numbers
