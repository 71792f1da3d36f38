"""An analysed view as sets of cells, which is the form that reasoning about a guess needs."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import product
from math import prod

from arena.analysis import WORK_LIMIT, Analysis, ImpossiblePosition, analyze
from arena.game import CLOSED, BadInput, Cell, View

Cells = frozenset[Cell]


class PositionTooLarge(BadInput):
    """The position's layouts cannot be counted within the work limit."""

    def __init__(self, message: str = "the position is too large to count its layouts") -> None:
        super().__init__(message)


class Position:
    """A view whose layouts have been counted. Raises `ValueError` if it was too large to count.

    A closed cell is *undecided* if it is proven neither safe nor a mine. It then lies on the
    *frontier* if it touches a number, and *inland* if not.
    """

    def __init__(self, analysis: Analysis) -> None:
        view = analysis.view
        closed = Cells(view.closed())
        opened = Cells(product(range(view.width), range(view.height))) - closed
        inland = closed.difference(analysis.safe, analysis.mines, analysis.frontier)
        self._initialize(analysis, opened, inland)

    def _initialize(self, analysis: Analysis, opened: Cells, inland: Cells) -> None:
        if analysis.layouts is None:
            raise PositionTooLarge
        self.view, self.analysis, self.layouts = analysis.view, analysis, analysis.layouts
        self.opened, self.inland = opened, inland
        self.frontier = analysis.frontier  # This maps each frontier cell to its risk.
        self.inland_risk = analysis.inland_risk or 0.0
        self.undecided = inland.union(self.frontier)
        self.neighbours = _cached_neighbours(self.view.width, self.view.height)

    def showing(
        self, cell: Cell, number: int, *, work_limit: int = WORK_LIMIT
    ) -> "Position | None":
        """Return the position if the closed `cell` showed `number`, or None if it cannot.

        Raises `ValueError` if counting that position takes more than `work_limit` steps.
        """
        x, y = cell
        rows = list(self.view.rows)
        rows[y] = f"{rows[y][:x]}{number}{rows[y][x + 1 :]}"
        try:
            analysis = analyze(View(rows, self.view.mines), work_limit=work_limit)
        except ImpossiblePosition:
            return None
        # A search makes many of these, and the sets are far quicker to update than to make anew.
        inland = self.inland - {cell, *self.neighbours(cell)} if analysis.inland_risk else Cells()
        after = Position.__new__(Position)
        after._initialize(analysis, self.opened | {cell}, inland)
        return after

    def risk(self, cell: Cell) -> float:
        """Return the chance that `cell` is a mine, which is 0 if it is open."""
        if cell in self.undecided:
            return self.frontier.get(cell, self.inland_risk)
        return self.analysis.probability(cell) or 0.0

    def zero_chance(self, cell: Cell) -> float:
        """Estimate the chance that no undecided neighbour is a mine, assuming independence."""
        known, otherwise = self.frontier.get, self.inland_risk
        return prod([1 - known(near, otherwise) for near in self.undecided_around(cell)])

    def lacks(self, cell: Cell) -> int:
        """Return how many of the mines around an open cell are not yet proven."""
        return round(sum(map(self.frontier.__getitem__, self.undecided_around(cell))))

    def around(self, cells: Iterable[Cell]) -> Cells:
        """Return the neighbours of any of `cells`."""
        return Cells().union(*map(self.neighbours, cells))

    def undecided_around(self, cell: Cell) -> Cells:
        return self.neighbours(cell) & self.undecided

    def numbers_around(self, cell: Cell) -> Cells:
        return self.neighbours(cell) & self.opened


@lru_cache(maxsize=1)
def _cached_neighbours(width: int, height: int) -> Callable[[Cell], Cells]:
    """Return `View.neighbours` for every board of this size, giving sets instead of tuples."""
    blank = View([CLOSED * width] * height, 0)
    return cache(lambda cell: Cells(blank.neighbours(cell)))
