"""A position, real or imagined, with what the other modules ask of it."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import product
from math import prod

from arena import Analysis, Cell, ImpossiblePosition, View, analyze
from arena_bots.lookahead.arrays import steady
from arena_bots.lookahead.budget import Budget

Cells = frozenset[Cell]


def analyze_enough(view: View) -> Analysis:
    """The full analysis only if it is needed: on most turns single numbers prove a cell safe."""
    quick = analyze(view, work_limit=0)
    return quick if quick.safe else analyze(view)


class Position:
    """A view whose layouts could be counted.

    A closed cell is *undecided* if it is proven neither safe nor a mine. It then lies on the
    *frontier* if it touches a number, and *inland* if not.
    """

    def __init__(self, view: View, analysis: Analysis, opened: Cells, inland: Cells) -> None:
        assert analysis.layouts is not None
        self.view, self.analysis, self.layouts = view, analysis, analysis.layouts
        self.opened, self.inland = opened, inland
        self.frontier = analysis.frontier  # With each cell's risk.
        self.inland_risk = analysis.inland_risk or 0.0
        self.undecided = inland.union(self.frontier)
        self.neighbours = _cached_neighbours(view.width, view.height)

    @classmethod
    def of(cls, view: View, analysis: Analysis) -> "Position":
        closed = frozenset(view.closed())
        opened = frozenset(product(range(view.width), range(view.height))) - closed
        inland = closed.difference(analysis.safe, analysis.mines, analysis.frontier)
        return cls(view, analysis, opened, inland)

    def showing(self, cell: Cell, number: int, budget: Budget) -> "Position | None":
        """The position if `cell` were opened and showed `number`, or None if it cannot."""
        x, y = cell
        rows = list(self.view.rows)
        rows[y] = f"{rows[y][:x]}{number}{rows[y][x + 1 :]}"
        view = View(rows, self.view.mines)
        try:
            analysis = analyze(view, work_limit=budget.left)
        except ImpossiblePosition:
            budget.spend(self.analysis.work)
            return None
        budget.spend(analysis.work)  # One that is too large has used up the budget.
        inland = self.inland - {cell, *self.neighbours(cell)} if analysis.inland_risk else Cells()
        return Position(view, analysis, self.opened | {cell}, inland)

    def risk(self, cell: Cell) -> float:
        """The chance that `cell` is a mine, which is 0 if it is open."""
        if cell in self.undecided:
            return self.frontier.get(cell, self.inland_risk)
        return self.analysis.probability(cell) or 0.0

    def likely_numbers(self, cell: Cell) -> list[int]:
        """The numbers that `cell` might show, the nearest to their mean first."""
        risks = [risk for risk in map(self.risk, self.neighbours(cell)) if risk]
        numbers = range(risks.count(1), len(risks) + 1)
        mean = sum(risks)
        gaps = steady([abs(number - mean) for number in numbers])
        return [numbers[place] for place in gaps.argsort(kind="stable")]

    def zero_chance(self, cell: Cell) -> float:
        """Roughly, the chance that no undecided neighbour of `cell` is a mine."""
        known, otherwise = self.frontier.get, self.inland_risk
        return prod([1 - known(near, otherwise) for near in self.undecided_around(cell)])

    def lacks(self, cell: Cell) -> int:
        """How many of the mines around an open cell are not yet proven."""
        return round(sum(map(self.frontier.__getitem__, self.undecided_around(cell))))

    def around(self, cells: Iterable[Cell]) -> Cells:
        """The neighbours of any of `cells`."""
        return Cells().union(*map(self.neighbours, cells))

    def undecided_around(self, cell: Cell) -> Cells:
        return self.neighbours(cell) & self.undecided

    def numbers_around(self, cell: Cell) -> Cells:
        return self.neighbours(cell) & self.opened


@lru_cache(maxsize=1)
def _cached_neighbours(width: int, height: int) -> Callable[[Cell], Cells]:
    """`View.neighbours` for every board of this size, as sets, which keep their cells' hashes."""
    blank = View(["H" * width] * height, 0)
    return cache(lambda cell: frozenset(blank.neighbours(cell)))
