"""Count and redraw the part of the board around a guess, keeping the other mines fixed."""

from collections.abc import Callable
from fractions import Fraction
from operator import mul
from random import Random

from arena.analysis import sampling
from arena.analysis.combine import ways_to_fill
from arena.analysis.exact import Odds
from arena.analysis.frontier import Component
from arena.analysis.settle import MINE, UNKNOWN, find_all
from arena.analysis.sweep import ComponentCounts, swept
from arena.game import Cell

Pick = Callable[[list[Cell], int], list[Cell]]
"""A function that picks the given number of the given cells at random."""

_LONE_CELL = ComponentCounts(0, [1, 1], [[0, 1]])


class Part:
    """The component of an unproven cell, together with all the inland cells.

    If the cell is itself inland, the part is just the inland. `layout` must fit the analysed view.
    The part uses it only to learn how many mines it holds.
    """

    def __init__(self, odds: Odds, cell: Cell, layout: set[Cell]) -> None:
        self._odds = odds
        self._guess = odds.settled.index_of(cell)
        self._component: Component | None = None
        totals, box, size = _LONE_CELL, 0, 1
        mines = len(layout) - odds.settled.cells.count(MINE)
        for component, counts in odds.counted:
            boxes = component.boxes
            own = next((place for place, cells in enumerate(boxes) if self._guess in cells), None)
            if own is None:
                others = (odds.settled.cell(index) for cells in boxes for index in cells)
                mines -= len(layout.intersection(others))
            else:
                self._component, totals, box, size = component, counts, own, len(boxes[own])

        inland = odds.settled.cells.count(UNKNOWN) - len(odds.frontier.keys() | {self._guess})
        self._inland_ways = ways_to_fill(inland, mines - totals.fewest, len(totals.layouts))
        self._totals = totals
        # A box's mines are spread evenly over its cells, so its share divides by its size.
        pairs = zip(totals.layouts, totals.shares[box], strict=True)
        self._safe_layouts = [layouts - share // size for layouts, share in pairs]

    @property
    def safety(self) -> Fraction:
        """The share of the part's layouts in which the cell is safe."""
        safe = sum(map(mul, self._safe_layouts, self._inland_ways))
        return Fraction(safe, sum(map(mul, self._totals.layouts, self._inland_ways)))

    def redraw(self, layout: set[Cell], rng: Random, pick: Pick) -> set[Cell]:
        """Return `layout` with this part drawn again, uniformly given that the cell is safe.

        `rng` draws the component. Then as few inland cells as possible gain or lose a mine to keep
        the total, and `pick` says which.
        """
        settled, guess = self._odds.settled, self._guess
        mines = set(map(settled.index_of, layout)) - {guess}
        if self._component:
            weights = list(map(mul, self._safe_layouts, self._inland_ways))
            total = self._totals.fewest + sampling.choose(weights, rng)
            boxes = [[index for index in box if index != guess] for box in self._component.boxes]
            sweep = swept(self._component.shape._replace(sizes=tuple(map(len, boxes))))
            mines.difference_update(*boxes)
            mines.update(sampling.draw_component(boxes, sweep, total, rng))

        lacking = len(layout) - len(mines)
        inland = set(find_all(settled.cells, UNKNOWN)) - self._odds.frontier.keys() - {guess}
        movable = map(settled.cell, sorted(inland - mines if lacking > 0 else inland & mines))
        moved = pick(list(movable), abs(lacking)) if lacking else []
        return set(map(settled.cell, mines)).symmetric_difference(moved)
