"""The `constraint` bot: it deduces from single numbers and pairs, or else guesses at random."""

import random
from collections.abc import Iterator

from arena import Cell, View
from arena_bots.opening import first_cell

Clue = tuple[frozenset[Cell], int]
"""Some undecided cells, and how many mines are among them."""


class Bot:
    """Made afresh for each board, so it can remember the mines that it has found."""

    def __init__(self) -> None:
        self.mines: set[Cell] = set()
        self.opened: set[Cell] = set()
        self.numbers: dict[Cell, int] = {}  # The numbers that may still touch undecided cells.

    def move(self, view: View) -> Cell | list[Cell]:
        if first := first_cell(view):
            return first
        for x, y, number in view.opened:
            self.opened.add((x, y))
            self.numbers[x, y] = number

        while True:
            clues = self.clues(view)
            certain = list(single_numbers(clues)) or list(pairs(clues))
            if not certain:
                unknown = [cell for cell in view.closed() if cell not in self.mines]
                return random.Random(view.seed + view.turn).choice(unknown)
            self.mines.update(cell for cells, mines in certain if mines for cell in cells)
            if safe := {cell for cells, mines in certain if not mines for cell in cells}:
                return sorted(safe)

    def clues(self, view: View) -> set[Clue]:
        clues = set()
        for cell, number in list(self.numbers.items()):
            closed = frozenset(view.neighbours(cell)) - self.opened
            if undecided := closed - self.mines:
                clues.add((undecided, number - len(closed & self.mines)))
            else:
                del self.numbers[cell]
        return clues


def single_numbers(clues: set[Clue]) -> Iterator[Clue]:
    """Yield the clues whose cells are all safe or all mines."""
    return ((cells, mines) for cells, mines in clues if mines in (0, len(cells)))


def pairs(clues: set[Clue]) -> Iterator[Clue]:
    """Yield what pairs of overlapping clues prove.

    Suppose that clue A has k more mines than clue B, and exactly k cells that B does not have. Then
    those k cells are all mines, and the cells that only B has are all safe.
    """
    clues_at: dict[Cell, list[Clue]] = {}
    for clue in clues:
        for cell in clue[0]:
            clues_at.setdefault(cell, []).append(clue)

    for cells, mines in clues:
        for other_cells, other_mines in {other for cell in cells for other in clues_at[cell]}:
            own = cells - other_cells
            if mines - other_mines == len(own):
                if own:
                    yield own, len(own)
                if other_cells - cells:
                    yield other_cells - cells, 0
