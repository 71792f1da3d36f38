"""Find traps: the places where a fifty-fifty may be forming.

A trap's *witnesses* are the only cells whose numbers could tell its two halves apart. For a *pair*
of adjacent cells, they are the three cells beyond each end. The same goes for a *line* of such
pairs, one cell apart. For the two diagonals of a *square*, they are the four cells beyond its
corners.

A trap is *walled in* if all its witnesses are mines or off the board. A guess costs less than its
risk suggests if it opens a witness in time, or takes a risk that the trap would force anyway.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from arena import Cell, Position
from arena_bots.lookahead.arrays import Floats, Indexes, rounded
from arena_bots.lookahead.grid import Grid, SpotKind, Spots

# The networks were fitted with these values.
REMOTE = 0.003  # A trap that is less likely than this to be walled in is ignored.
MOST_TRAPS = 1000  # The likeliest ones are kept, which bounds the work on a large board.
MOST_PAIRS = 4  # The most pairs in a line.
# A line's threat is multiplied by this for each inland cell, since no number forces the mines there
# to alternate.
INLAND_DISCOUNT = 0.4
SCALE = 3  # A sum of threats is multiplied by this before its logarithm is taken.

MOST_CELLS, MOST_WITNESSES = 2 * MOST_PAIRS, 6
SHAPES = PAIR, LINE, SQUARE = range(3)
SHAPE_NAMES = "pair", "line", "square"
MEASURE_NAMES = "walls", "stake", "hint", "joint_stake", "squared_stake"
_WALLS, _STAKE, _HINT = range(3)  # The first of the measures that `_threats` gives.


class TrapTable(NamedTuple):
    """Traps as arrays, with a column for each. Spot 0, off the board, pads the short columns."""

    shapes: Indexes
    cells: Spots
    witnesses: Spots

    def only(self, traps: Indexes) -> "TrapTable":
        return TrapTable(*(array[..., traps] for array in self))


class Traps:
    """The traps that may well be walled in, in one position."""

    def __init__(self, position: Position) -> None:
        self.grid = grid = Grid([position])
        table = every_trap(grid.width, grid.height)
        table = table.only(np.flatnonzero(grid.risks[0, table.witnesses].prod(axis=0) >= REMOTE))
        threats = _threats(grid, table)[0]
        walls = rounded(threats[_WALLS])
        kept = np.argsort(-walls, kind="stable")[: min(MOST_TRAPS, np.sum(walls >= REMOTE))]
        self._table, self._threats = table.only(kept), threats[:, kept]
        self._by_shape = np.equal.outer(SHAPES, self._table.shapes).astype(np.float64)

    def around(self, cells: Collection[Cell]) -> Floats:
        """Return a row of features for each cell.

        They are the threats of the traps that hold it, and the hints of the traps that it
        witnesses.
        """
        spots = self.grid.spots(cells)[:, None, None]
        holding = (self._table.cells == spots).any(axis=1)
        seeing = (self._table.witnesses == spots).any(axis=1)
        hints = (seeing * self._threats[_HINT]) @ self._by_shape.T
        return _squashed(np.hstack([self._sums(holding[:, None] * self._threats), hints]))

    def stakes(self, cells: Collection[Cell]) -> Floats:
        """Return, for each cell, a rough chance that it is part of a fifty-fifty."""
        # Matching each cell with each trap, as `around` does, is too slow for a whole frontier.
        stakes = np.broadcast_to(self._threats[_STAKE], self._table.cells.shape)
        sums = np.zeros(self.grid.risks.size)
        np.add.at(sums, self._table.cells.ravel(), stakes.ravel())
        return sums[self.grid.spots(cells)]

    def changes(self, afters: Sequence[Position]) -> Floats:
        """Return, for each later position, how the threats of these traps have changed."""
        return _squashed(self._sums(_threats(Grid(afters), self._table) - self._threats))

    def _sums(self, threats: Floats) -> Floats:
        """Sum each row's threats by shape: the pairs, then the lines, then the squares."""
        return (self._by_shape @ threats.transpose(0, 2, 1)).reshape(len(threats), -1)


def _threats(grid: Grid, table: TrapTable) -> Floats:
    """Return the threats of each trap in each position, which are five measures.

    A cell's *doubt* runs from 0 if it is decided to 1 at even odds. The measures are:
    - walls, the chance that the trap is walled in, as if its witnesses were independent;
    - stake, which is walls times the least doubt of its cells;
    - hint, a stake in which unlikely walls weigh more;
    - a stake in which the doubt of every cell counts;
    - the stake squared, in which likely walls weigh more.
    """
    doubts = 1 - 2 * np.abs(grid.risks - 0.5)
    doubts[:, 0] = 1  # The padding spot must change neither a minimum nor a product.
    doubts = doubts.take(table.cells, axis=1)
    doubt = doubts.min(axis=1)
    discounts = np.where(grid.kinds == SpotKind.INLAND, INLAND_DISCOUNT, 1)
    discounts = discounts.take(table.cells, axis=1)
    walls = grid.risks.take(table.witnesses, axis=1).prod(axis=1) * (doubt > 0)
    walls *= np.where(table.shapes == LINE, discounts.prod(axis=1), 1)
    stake, hint = walls * doubt, np.sqrt(walls) * doubt
    return np.stack([walls, stake, hint, walls * np.sqrt(doubts.prod(axis=1)), stake**2], axis=1)


def _squashed(sums: Floats) -> Floats:
    squashed: Floats = np.copysign(np.log1p(SCALE * np.abs(sums)), sums)
    return squashed


@lru_cache(maxsize=1)
def every_trap(width: int, height: int) -> TrapTable:
    """Return every pair, line and square that fits on the board."""
    stride = width + 2
    board = np.arange((height + 2) * stride).reshape(-1, stride)[1:, 1:]

    def placed(offsets: list[Cell], origins: Spots, rows: int) -> Spots:
        spots = np.zeros((rows, len(origins)), np.intp)
        spots[: len(offsets)] = [origins + y * stride + x for x, y in offsets]
        return spots

    tables = []
    for shape, cells, witnesses in _patterns():
        right, down = cells[-1]
        origins = board[: max(height - down, 0), : max(width - right, 0)].ravel()
        placings = placed(cells, origins, MOST_CELLS), placed(witnesses, origins, MOST_WITNESSES)
        tables.append(TrapTable(np.full(len(origins), shape), *placings))
    return TrapTable(*map(np.hstack, zip(*tables, strict=True)))


def _patterns() -> Iterator[tuple[int, list[Cell], list[Cell]]]:
    """Yield each shape with the offsets of its cells, the furthest last, and of its witnesses."""
    yield SQUARE, [(0, 0), (1, 0), (0, 1), (1, 1)], list(product((-1, 2), (-1, 2)))
    for pairs in range(1, MOST_PAIRS + 1):
        shape, length = PAIR if pairs == 1 else LINE, 3 * pairs - 1
        cells = [(x, 0) for x in range(length) if x % 3 != 2]
        witnesses = list(product((-1, length), (-1, 0, 1)))
        yield shape, cells, witnesses
        yield shape, [(y, x) for x, y in cells], [(y, x) for x, y in witnesses]
