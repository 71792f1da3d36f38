"""A move as Python code gives it: one cell, or any number of cells."""

import operator
import reprlib
from typing import Any

import msgspec

from arena.game.errors import BadInput
from arena.game.text import harmless
from arena.game.view import Cell

_CELLS = list[Cell]


class NotCells(BadInput):
    """A move is not a cell or some cells. The text shows what was given instead."""


def as_cells(move: Any) -> list[Cell]:
    """Return one cell, or any iterable of cells, as a list. NumPy's integers are accepted."""
    try:
        return msgspec.convert(move, _CELLS)
    except msgspec.ValidationError:
        pass
    is_iterable = hasattr(move, "__iter__") and not isinstance(move, str | bytes | dict)
    items: list[Any] = list(move) if is_iterable else [None]
    try:
        if items and not hasattr(items[0], "__iter__"):
            items = [items]
        return [(operator.index(x), operator.index(y)) for x, y in items]
    except (TypeError, ValueError):
        shown = harmless(reprlib.repr(move))
        raise NotCells(f"{shown}, not a cell (x, y) of two integers or a list of cells") from None
