"""What the analysis of a view says about each cell."""

from collections.abc import Iterator
from functools import cached_property
from heapq import merge
from random import Random

from arena.analysis.exact import Odds, local_proofs, solve
from arena.analysis.listing import list_layouts
from arena.analysis.part import Part
from arena.analysis.sampling import Sampler
from arena.analysis.settle import MINE, SAFE, UNKNOWN, find_all
from arena.analysis.work import WORK_LIMIT
from arena.game import Cell, View

_SETTLED_RISK = {SAFE: 0.0, MINE: 1.0}
_LISTING_LIMIT = 5_000_000  # The limit on the layouts times the undecided cells.


def analyze(view: View, *, work_limit: int = WORK_LIMIT, trust_flags: bool = False) -> "Analysis":
    """Work out each closed cell's exact probability of a mine, from the numbers and mine total.

    Flags are ignored, unless `trust_flags` takes each as a proven mine. Raises `ImpossiblePosition`
    if no layout fits. Past `work_limit` steps the result is marked `too_large`. A limit of 0 is
    very quick, and gives only what single numbers prove.
    """
    return Analysis(view, solve(view, work_limit, trust_flags=trust_flags))


class Analysis:
    """The answer of `analyze`. A probability is exactly 0 or 1 only where that is proven."""

    def __init__(self, view: View, odds: Odds) -> None:
        self.view = view
        self._odds = odds
        self._settled = odds.settled
        self._width, self._height, self._mine_total = view.width, view.height, view.mines

    @property
    def too_large(self) -> bool:
        """Whether the work limit was reached. Only proven cells then have a probability."""
        return self._odds.layouts is None

    @property
    def layouts(self) -> int | None:
        """How many layouts fit the view, or None if it is too large."""
        return self._odds.layouts

    @property
    def work(self) -> int:
        """What this analysis cost, in steps. Unlike its time, that is the same on any machine."""
        return self._odds.work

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
        return self.safe[0] if self.safe else next((cell for cell, _ in self.guesses()), None)

    @cached_property
    def probabilities(self) -> list[list[float | None]]:
        """The `probability` of every cell, as a list of rows."""
        starts = (self._settled.index_of((0, y)) for y in range(self._height))
        return [list(map(self._risk, range(start, start + self._width))) for start in starts]

    @cached_property
    def frontier(self) -> dict[Cell, float]:
        """The probability of each unproven cell that touches a number; empty if too large."""
        cell = self._settled.cell
        return {cell(i): risk for i, risk in sorted(self._odds.frontier.items()) if 0 < risk < 1}

    @property
    def inland_risk(self) -> float | None:
        """The risk of the unproven cells that touch no number, or None if absent or unknown."""
        risk = self._odds.rest
        return risk if risk and risk < 1 else None

    def probability(self, cell: Cell) -> float | None:
        """Return the chance that `cell` is a mine.

        It is None for an open cell, and for an unproven cell of a position that is `too_large`.
        """
        if not (0 <= cell[0] < self._width and 0 <= cell[1] < self._height):
            raise IndexError(f"{cell} is off the board")
        return self._risk(self._settled.index_of(cell))

    def guesses(self) -> Iterator[tuple[Cell, float]]:
        """Yield each unproven cell with its probability, the safest first.

        Ties come in reading order. There are none if the position is too large.
        """
        rest_risk = self.inland_risk
        ranked = sorted((risk, i) for i, risk in self._odds.frontier.items() if 0 < risk < 1)
        rest = ((rest_risk, i) for i in self._rest()) if rest_risk else iter(())
        return ((self._settled.cell(index), risk) for risk, index in merge(ranked, rest))

    def list_layouts(self) -> list[list[Cell]]:
        """Return every layout that fits, each as a list of its mines without the proven `mines`.

        Raises `ValueError` if `layouts` times the number of `guesses` is over five million.
        """
        cells = {self._settled.index_of(cell): cell for cell, _ in self.guesses()}
        if self.layouts is None or self.layouts * len(cells) > _LISTING_LIMIT:
            raise ValueError("too many layouts to list; check `layouts` first")
        return [
            [cells[index] for index in layout if index in cells]
            for layout in list_layouts(self._odds.counted, list(self._rest()), self._unplaced)
        ]

    def sample(self, rng: Random) -> list[Cell]:
        """Return all the mines of one layout, drawn exactly uniformly from those that fit.

        They are in reading order. Raises `ValueError` if the position is `too_large`.
        """
        if self.too_large:
            raise ValueError("the position is too large to count, so no layout can be drawn")
        mines = [*find_all(self._settled.cells, MINE), *self._sampler.draw(rng)]
        return list(map(self._settled.cell, sorted(mines)))

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._odds.counted, list(self._rest()), self._unplaced)

    @property
    def _unplaced(self) -> int:
        return self._mine_total - self._settled.cells.count(MINE)

    def _risk(self, index: int) -> float | None:
        kind = self._settled.cells[index]
        if kind == UNKNOWN:
            return self._odds.frontier.get(index, self._odds.rest)
        return _SETTLED_RISK.get(kind)

    def _rest(self) -> Iterator[int]:
        """Yield the unknown cells that touch no number."""
        return (i for i in find_all(self._settled.cells, UNKNOWN) if i not in self._odds.frontier)

    def _proven(self, kind: str) -> list[Cell]:
        proof = _SETTLED_RISK[kind]
        found = list(find_all(self._settled.cells, kind))
        found += [index for index, risk in self._odds.frontier.items() if risk == proof]
        if self._odds.rest == proof:
            found += self._rest()
        return list(map(self._settled.cell, sorted(found)))


def part_around(cell: Cell, analysis: Analysis, layout: set[Cell]) -> Part:
    """Return the `Part` of an unproven `cell`. The analysis must not be `too_large`."""
    return Part(analysis._odds, cell, layout)


def proven_by_counting(analysis: Analysis) -> dict[Cell, bool]:
    """Return whether each cell is a mine, where several numbers prove it without the mine total."""
    proofs = local_proofs(analysis._odds.counted)
    return {analysis._settled.cell(index): bool(risk) for index, risk in proofs.items()}
