"""With few layouts left, search for the cell that wins the most of them.

A set of layouts is an integer with a bit for each. Opening a cell splits a set by the number that
the cell shows, and loses the layouts in which it is a mine. Every first cell is tried, but after it
only the safest few: that is several times less work, and nearly always finds the same first cell.
"""

from operator import itemgetter
from typing import NamedTuple

from arena import Cell
from arena_bots.lookahead.budget import Budget, OverBudget
from arena_bots.lookahead.position import Position

MOST_LAYOUTS = 2000
WIDTH = 2  # The cells tried for each move after the first.
MOST_CELLS = 100  # Bounds the depth of the search, as each cell is opened once at most.
BUDGET = 250_000  # Cells looked at, over the whole search.


class _Option(NamedTuple):
    cell: Cell
    safe: int  # The layouts in which the cell is safe.
    numbers: list[int]  # Those layouts, split by the number that it shows.


class Play(NamedTuple):
    """The best first cell of an endgame."""

    cell: Cell
    wins: int  # The layouts that it wins.


def best_play(position: Position, most_layouts: int = MOST_LAYOUTS) -> Play | None:
    """The cell that the search finds to win the most layouts, or None if it is too large."""
    if position.layouts > most_layouts or len(position.undecided) > MOST_CELLS:
        return None
    every_layout = (1 << position.layouts) - 1
    options = _options(position, every_layout)
    try:
        wins, cell = _Search().best(every_layout, options, width=len(options))
    except OverBudget:
        return None
    cell = cell or position.analysis.safest
    assert cell is not None
    return Play(cell, wins)


def _options(position: Position, every_layout: int) -> list[_Option]:
    mined = dict.fromkeys(sorted(position.undecided), 0)
    for place, layout in enumerate(position.analysis.list_layouts()):
        for cell in layout:
            mined[cell] |= 1 << place

    options = []
    for cell in mined:
        safe = every_layout ^ mined[cell]
        numbers = [safe]
        for near in position.undecided_around(cell):
            mine = mined[near]
            numbers = [
                same & ~mine | one_fewer & mine
                for same, one_fewer in zip([*numbers, 0], [0, *numbers], strict=True)
            ]
        options.append(_Option(cell, safe, [layouts for layouts in numbers if layouts]))
    return options


class _Search:
    def __init__(self) -> None:
        self._wins: dict[int, int] = {}
        self._budget = Budget(BUDGET)

    def best(self, layouts: int, options: list[_Option], width: int) -> tuple[int, Cell | None]:
        """How many of `layouts` the best of the `width` safest cells wins, and that cell."""
        self._budget.spend(len(options))
        living = _living(layouts, options)
        living.sort(key=itemgetter(0), reverse=True)
        options = [option for _, option in living]

        most, best = 1, None  # With nothing left to learn, any one layout can be bet on.
        for survivors, option in living[:width]:
            if survivors <= most:
                break
            wins = survivors
            for shown in option.numbers:
                wins -= self._losses(layouts & shown, options)
                if wins <= most:
                    break
            else:
                most, best = wins, option.cell
            if survivors == layouts.bit_count():
                break  # Opening a safe cell never hurts, so nothing else need be tried.
        return most, best

    def _losses(self, layouts: int, options: list[_Option]) -> int:
        size = layouts.bit_count()
        if size < 2:
            return 0
        if layouts not in self._wins:
            self._wins[layouts], _ = self.best(layouts, options, WIDTH)
        return size - self._wins[layouts]


def _living(layouts: int, options: list[_Option]) -> list[tuple[int, _Option]]:
    """The cells that can show more than one number in these layouts, each after its survivors."""
    living = []
    for option in options:
        if safe := layouts & option.safe:
            for shown in option.numbers:
                if part := safe & shown:
                    if part != safe:
                        living.append((safe.bit_count(), option))
                    break
    return living
