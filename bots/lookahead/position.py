"""A position, real or imagined, with what the other modules ask of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from arena import Analysis, Cell, ImpossiblePosition, View, analyze
from bots.lookahead.budget import Budget

Neighbours = Callable[[Cell], tuple[Cell, ...]]


@dataclass(frozen=True, slots=True)
class Position:
    """A view whose layouts could be counted."""

    view: View
    analysis: Analysis
    layouts: int
    opened: set[Cell]
    undecided: set[Cell]  # The closed cells that are proven neither safe nor mines.
    neighbours: Neighbours

    @classmethod
    def of(cls, view: View, analysis: Analysis) -> "Position":
        assert analysis.layouts is not None
        closed = set(view.closed())
        opened = set(product(range(view.width), range(view.height))) - closed
        undecided = closed.difference(analysis.safe, analysis.mines)
        neighbours = _cached_neighbours(view.width, view.height)
        return cls(view, analysis, analysis.layouts, opened, undecided, neighbours)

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
        assert analysis.layouts is not None
        undecided = self.undecided.difference([cell], analysis.safe, analysis.mines)
        opened = self.opened | {cell}
        return Position(view, analysis, analysis.layouts, opened, undecided, self.neighbours)

    def likely_numbers(self, cell: Cell) -> list[int]:
        """The numbers that `cell` might show, the nearest to their mean first."""
        risks = [risk for risk in map(self.analysis.probability, self.neighbours(cell)) if risk]
        mean = sum(risks)
        return sorted(range(risks.count(1), len(risks) + 1), key=lambda number: abs(number - mean))

    def undecided_around(self, cell: Cell) -> set[Cell]:
        return self.undecided.intersection(self.neighbours(cell))

    def numbers_around(self, cell: Cell) -> set[Cell]:
        return self.opened.intersection(self.neighbours(cell))


@lru_cache(maxsize=1)
def _cached_neighbours(width: int, height: int) -> Neighbours:
    """`View.neighbours` for every board of this size, and several times as quick."""
    return cache(View(["H" * width] * height, 0).neighbours)
