"""Traps: the places where a fifty-fifty is forming.

Two cells side by side can be told apart only from the three cells beyond each end, and the two
diagonals of a square only from the four cells beyond its corners. A trap is *walled in* if all of
those witnesses are mines or off the board. A guess that opens a witness in time, or takes a risk
that the trap would force anyway, costs less than its probability says.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import prod, sqrt
from typing import NamedTuple

from arena import Cell
from bots.lookahead.position import Cells, Position

REMOTE = 0.005  # A trap that is less likely than this to be walled in is ignored.


class Trap(NamedTuple):
    cells: Cells
    witnesses: Cells

    @property
    def is_pair(self) -> bool:
        return len(self.cells) == 2


class Threat(NamedTuple):
    """Sums over some traps. A trap's doubt runs from 0, if a cell is certain, to 1 at even odds."""

    pair_walls: float  # The chance of being walled in.
    pair_doubts: float  # That, times the doubt.
    pair_hints: float  # Its root times the doubt, in which the unlikely traps weigh more.
    square_walls: float
    square_doubts: float


def traps_at(position: Position, cells: Iterable[Cell]) -> set[Trap]:
    """The traps that hold one of `cells`, and that may well be walled in."""
    width, height = position.view.width, position.view.height
    return {
        trap
        for cell in cells
        for trap in _shapes_at(cell, width, height)
        if position.undecided >= trap.cells
        and position.opened.isdisjoint(trap.witnesses)  # Only a shortcut for the next test.
        and wall_chance(position, trap) >= REMOTE
    }


def wall_chance(position: Position, trap: Trap) -> float:
    """The chance that `trap` is walled in, as if its witnesses were independent."""
    return prod(map(position.risk, trap.witnesses))


def threat(position: Position, traps: Iterable[Trap]) -> Threat:
    pair_walls = pair_doubts = pair_hints = square_walls = square_doubts = 0.0
    for trap in traps:
        if position.undecided >= trap.cells and (walls := wall_chance(position, trap)):
            doubt = 1 - 2 * max([abs(position.risk(cell) - 0.5) for cell in trap.cells])
            if trap.is_pair:
                pair_walls += walls
                pair_doubts += walls * doubt
                pair_hints += sqrt(walls) * doubt
            else:
                square_walls += walls
                square_doubts += walls * doubt
    return Threat(pair_walls, pair_doubts, pair_hints, square_walls, square_doubts)


_SHAPES = [
    ([(0, 0), (1, 0)], [(x, y) for x in (-1, 2) for y in (-1, 0, 1)]),
    ([(0, 0), (0, 1)], [(x, y) for y in (-1, 2) for x in (-1, 0, 1)]),
    ([(0, 0), (1, 0), (0, 1), (1, 1)], [(x, y) for x in (-1, 2) for y in (-1, 2)]),
]


@lru_cache(maxsize=4096)
def _shapes_at(cell: Cell, width: int, height: int) -> list[Trap]:
    """Each pair and square of the board that holds `cell`."""

    def placed(offsets: list[Cell], origin: Cell) -> Cells:
        moved = ((cell[0] + x - origin[0], cell[1] + y - origin[1]) for x, y in offsets)
        return Cells((x, y) for x, y in moved if 0 <= x < width and 0 <= y < height)

    return [
        Trap(cells, placed(witnesses, origin))
        for shape, witnesses in _SHAPES
        for origin in shape
        if len(cells := placed(shape, origin)) == len(shape)
    ]
