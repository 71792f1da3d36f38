"""A guess's part of the board, counted and drawn again with the rest of a layout held fixed."""

from fractions import Fraction
from operator import mul
from random import Random

from arena.analysis import sampling
from arena.analysis.combine import ways_to_fill
from arena.analysis.exact import Odds
from arena.analysis.frontier import Component
from arena.analysis.settle import MINE, UNKNOWN, find_all
from arena.analysis.sweep import Totals, swept
from arena.game import Cell

_LONE_CELL = Totals(0, [1, 1], [[0, 1]])


class Part:
    """An unproven cell's component, or the cell alone if it is inland, with all the inland.

    `layout` fits the analysed view. The part is told only how many of those mines it holds.
    """

    def __init__(self, odds: Odds, cell: Cell, layout: set[Cell]) -> None:
        self._odds = odds
        self._guess = odds.settled.index_of(cell)
        self._component: Component | None = None
        totals, box, size = _LONE_CELL, 0, 1
        self._mines = len(layout) - odds.settled.cells.count(MINE)
        for component, counts in odds.counted:
            boxes = component.boxes
            own = next((place for place, cells in enumerate(boxes) if self._guess in cells), None)
            if own is None:
                others = (odds.settled.cell(index) for cells in boxes for index in cells)
                self._mines -= len(layout.intersection(others))
            else:
                self._component, totals, box, size = component, counts, own, len(boxes[own])

        inland = odds.settled.cells.count(UNKNOWN) - len(odds.frontier.keys() | {self._guess})
        ways = ways_to_fill(inland, self._mines - totals.fewest, len(totals.layouts))
        # A box's mines are spread evenly over its cells, so its share divides by its size.
        pairs = zip(totals.layouts, totals.shares[box], strict=True)
        self._safe_by_total = list(
            map(mul, [count - share // size for count, share in pairs], ways)
        )
        self._fewest = totals.fewest
        self._layouts = sum(map(mul, totals.layouts, ways))

    @property
    def safety(self) -> Fraction:
        """The share of the part's layouts in which the cell is safe."""
        return Fraction(sum(self._safe_by_total), self._layouts)

    def redraw(self, layout: set[Cell], rng: Random) -> set[Cell]:
        """`layout` with the part drawn again, exactly uniformly given that the cell is safe.

        As few inland mines as possible are added or removed.
        """
        settled, guess = self._odds.settled, self._guess
        total = self._fewest + sampling.choose(self._safe_by_total, rng)
        mines = set(map(settled.index_of, layout)) - {guess}
        if self._component:
            boxes = [[index for index in box if index != guess] for box in self._component.boxes]
            sweep = swept(self._component.shape._replace(sizes=tuple(map(len, boxes))))
            mines.difference_update(*boxes)
            mines.update(sampling.draw_component(boxes, sweep, total, rng))

        lacking = len(layout) - len(mines)
        candidates = [
            index
            for index in find_all(settled.cells, UNKNOWN)
            if index not in self._odds.frontier
            and index != guess
            and (index in mines) == (lacking < 0)
        ]
        return set(
            map(settled.cell, mines.symmetric_difference(rng.sample(candidates, abs(lacking))))
        )
