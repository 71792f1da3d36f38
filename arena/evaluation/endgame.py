"""Search an endgame that has few layouts for the play that wins the most of them.

A set of layouts is a bitset in one integer. Opening a cell splits a set by the number that the cell
shows, and loses the layouts in which it is a mine. With no `width` the search is exact. With one,
it tries every first cell, but after that only the safest few. That is several times less work, and
nearly always finds the same first cell.
"""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from arena.evaluation.position import Position
from arena.game import BadOption, Cell

MOST_LAYOUTS = 50_000  # More than this may be too many to list.
MOST_CELLS = 100  # Bounds the depth of the search, as each cell is opened once at most.
BUDGET = 1_500_000  # Cells looked at, over the whole search: about a second.


class OverBudget(Exception):
    """The search has too many layouts or cells to begin, or has used all its steps."""


class Play(NamedTuple):
    """The best first cell of an endgame."""

    cell: Cell
    wins: int  # How many layouts it wins.


class _Option(NamedTuple):
    cell: Cell
    safe: int  # The layouts in which the cell is safe.
    numbers: list[int]  # Those layouts, split by the number that it shows.


def search_endgame(
    position: Position, *, width: int | None = None, budget: int = BUDGET
) -> Play | None:
    """Return the cell that wins the most layouts, and how many, or None if that is too much work.

    After the first cell, only the `width` safest are tried for each move; by default, all are.
    It also returns None if no safe cell is left to open.
    """
    if width is not None and width < 1:
        raise BadOption("`width` is a number of cells, from 1")
    if position.analysis.safest is None:
        return None
    try:
        return Search(position, width, budget).best_play()
    except OverBudget:
        return None


def search_every_guess(position: Position, budget: int) -> dict[Cell, float] | None:
    """Return the chance of winning after each unproven cell, or None if that is too much work."""
    try:
        search = Search(position, None, budget)
        return {cell: search.chance_after(cell, ()) for cell, _ in position.analysis.guesses()}
    except OverBudget:
        return None


class Search:
    """The memoized search of one endgame. Any method may raise `OverBudget`."""

    def __init__(self, position: Position, width: int | None, budget: int) -> None:
        if position.layouts > MOST_LAYOUTS or len(position.undecided) > MOST_CELLS:
            raise OverBudget
        self._position, self._width, self._steps_left = position, width, budget
        self._every_layout = (1 << position.layouts) - 1
        self._mined = dict.fromkeys(sorted(position.undecided), 0)
        for place, layout in enumerate(position.analysis.list_layouts()):
            for cell in layout:
                self._mined[cell] |= 1 << place
        telling = filter(position.undecided_around, position.analysis.safe)
        self._options = list(map(self._option, [*self._mined, *telling]))
        self._known: dict[int, int] = {}

    def best_play(self) -> Play:
        wins, cell = self._best(self._every_layout, self._options, width=None)
        cell = cell or self._position.analysis.safest
        assert cell is not None
        return Play(cell, wins)

    def chance_after(self, cell: Cell, clear: Iterable[Cell]) -> float:
        """Return the chance of winning if `cell` is opened next, given that `clear` has no mine."""
        if self._position.risk(cell) == 1:
            return 0.0
        layouts = self._every_layout
        for promised in clear:
            layouts &= ~self._mined.get(promised, 0)
        parts = [layouts & shown for shown in self._option(cell).numbers]
        wins = sum(part.bit_count() - self._losses(part, self._options) for part in parts)
        return wins / layouts.bit_count()

    def _option(self, cell: Cell) -> _Option:
        safe = self._every_layout ^ self._mined.get(cell, 0)
        numbers = [safe]
        for near in self._position.undecided_around(cell):
            mine = self._mined[near]
            numbers = [
                same & ~mine | one_fewer & mine
                for same, one_fewer in zip([*numbers, 0], [0, *numbers], strict=True)
            ]
        return _Option(cell, safe, [layouts for layouts in numbers if layouts])

    def _best(
        self, layouts: int, options: list[_Option], width: int | None
    ) -> tuple[int, Cell | None]:
        """Return how many of `layouts` the best of the `width` safest cells wins, and that cell."""
        self._steps_left -= len(options)
        if self._steps_left <= 0:
            raise OverBudget
        living = _living(layouts, options)
        living.sort(key=itemgetter(0), reverse=True)
        options = [option for _, option in living]

        most, best = 1, None  # Even with nothing left to learn, guessing one layout wins that one.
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
        if layouts not in self._known:
            self._known[layouts], _ = self._best(layouts, options, self._width)
        return size - self._known[layouts]


def _living(layouts: int, options: list[_Option]) -> list[tuple[int, _Option]]:
    """Return a pair for each cell that is not dead: its count of safe layouts, and its option."""
    living = []
    for option in options:
        if safe := layouts & option.safe:
            for shown in option.numbers:
                if part := safe & shown:
                    if part != safe:
                        living.append((safe.bit_count(), option))
                    break
    return living
