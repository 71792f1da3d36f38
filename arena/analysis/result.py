"""What the analysis of a view says about each cell."""

from functools import cached_property

from arena.analysis.settle import MINE, SAFE, UNKNOWN, Settled, find_all
from arena.game.view import Cell, View

_SETTLED_RISK = {SAFE: 0.0, MINE: 1.0}


class Analysis:
    """The answer of `analyze`. A probability is exactly 0 or 1 only where that is proven."""

    def __init__(
        self,
        view: View,
        settled: Settled,
        frontier: dict[int, float],
        rest: float | None,
        layouts: int | None,
    ) -> None:
        self._view = view
        self._settled = settled
        self._frontier = frontier
        self._rest = rest  # The risk of each unknown cell outside `frontier`.
        self._layouts = layouts

    @property
    def too_large(self) -> bool:
        """Whether the work limit was reached. Only proven cells then have a probability."""
        return self._layouts is None

    @property
    def layouts(self) -> int | None:
        """How many layouts fit the view, or None if it is too large."""
        return self._layouts

    @cached_property
    def safe(self) -> list[Cell]:
        """The closed cells that are proven safe, in reading order."""
        return self._proven(SAFE)

    @cached_property
    def mines(self) -> list[Cell]:
        """The cells that are proven to be mines, in reading order."""
        return self._proven(MINE)

    @cached_property
    def safest(self) -> Cell | None:
        """The first cell with the lowest known risk, or None if all known cells are mines."""
        if self.safe:
            return self.safe[0]
        choices = [(risk, index) for index, risk in self._frontier.items()]
        if self._rest is not None:
            choices.append((self._rest, self._rest_cells()[0]))
        risk, index = min(choices, default=(1.0, 0))
        return self._settled.cell(index) if risk < 1 else None

    @cached_property
    def probabilities(self) -> list[list[float | None]]:
        """Rows of each cell's `probability`."""
        starts = (self._settled.index((0, y)) for y in range(self._view.height))
        return [list(map(self._risk, range(start, start + self._view.width))) for start in starts]

    def probability(self, cell: Cell) -> float | None:
        """The chance that `cell` is a mine. None if it is open, or unproven when too large."""
        if not (0 <= cell[0] < self._view.width and 0 <= cell[1] < self._view.height):
            raise IndexError(f"{cell} is off the board")
        return self._risk(self._settled.index(cell))

    def _risk(self, index: int) -> float | None:
        kind = self._settled.cells[index]
        return self._frontier.get(index, self._rest) if kind == UNKNOWN else _SETTLED_RISK.get(kind)

    def _rest_cells(self) -> list[int]:
        return [i for i in find_all(self._settled.cells, UNKNOWN) if i not in self._frontier]

    def _proven(self, kind: str) -> list[Cell]:
        proof = _SETTLED_RISK[kind]
        found = find_all(self._settled.cells, kind)
        found += [index for index, risk in self._frontier.items() if risk == proof]
        if self._rest == proof:
            found += self._rest_cells()
        return list(map(self._settled.cell, sorted(found)))
