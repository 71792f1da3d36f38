"""A view's numbers as clues, and the inferences that are drawn from them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from arena.analysis import Need, Work, forced
from arena.game import Cell, View

Facts = Mapping[Cell, bool]
"""Whether each of some closed cells is a mine."""


class Inference(NamedTuple):
    """A step of a proof, without its words."""

    numbers: tuple[Cell, ...]
    facts: Facts  # What follows.
    total: bool = False

    @property
    def is_small(self) -> bool:
        """Whether checking it takes so little work that it need not be counted."""
        return len(self.numbers) <= 2 and not self.total


class Clues:
    """The numbers that touch a closed cell, and the mine total."""

    def __init__(self, view: View) -> None:
        self.mines = view.mines
        self.closed = view.closed()
        self.around: dict[Cell, list[Cell]] = {}  # The numbers beside each closed cell.
        cells: dict[Cell, list[Cell]] = {}
        closed = set(self.closed)
        for cell in self.closed:
            self.around[cell] = [near for near in view.neighbours(cell) if near not in closed]
            for number in self.around[cell]:
                cells.setdefault(number, []).append(cell)
        self.numbers = {
            (x, y): Need(frozenset(cells[x, y]), int(view.rows[y][x])) for x, y in in_order(cells)
        }

    def need(self, number: Cell, known: Facts) -> Need:
        """Return the cells beside `number` that are not known, and the mines that it lacks."""
        cells, mines = self.numbers[number]
        settled = [cell for cell in cells if cell in known]
        return Need(cells.difference(settled), mines - sum(known[cell] for cell in settled))

    def cells_of(self, numbers: Iterable[Cell]) -> set[Cell]:
        return {cell for number in numbers for cell in self.numbers[number].cells}

    def numbers_by(self, cells: Iterable[Cell]) -> set[Cell]:
        return {number for cell in cells for number in self.around[cell]}

    def partners(self, number: Cell, known: Facts) -> set[Cell]:
        """Return the other numbers that share an unknown cell with `number`."""
        unknown = (cell for cell in self.numbers[number].cells if cell not in known)
        return self.numbers_by(unknown) - {number}

    def linked_to(self, cells: Iterable[Cell], known: Facts) -> list[Cell]:
        """Return the numbers that unknown cells link to `cells`, the nearest first."""
        seen = self.numbers_by(cells)
        reached = in_order(seen)
        for number in reached:
            further = self.partners(number, known) - seen
            seen |= further
            reached += in_order(further)
        return reached

    def consequences(
        self, numbers: Iterable[Cell], known: Facts, asked: Iterable[Cell], work: Work, total: bool
    ) -> Facts:
        """Return what the numbers prove of the `asked` cells, which must not be known yet."""
        needs = [self.need(number, known) for number in numbers]
        if not total:
            found = forced(needs, work).cells
            return {cell: found[cell] for cell in asked if cell in found}
        work.add(len(known) // 8)
        left = len(self.closed) - len(known), self.mines - sum(known.values())
        found, others = forced(needs, work, left)
        touched = {cell for need in needs for cell in need.cells}
        verdicts = ((cell, found.get(cell) if cell in touched else others) for cell in asked)
        return {cell: mine for cell, mine in verdicts if mine is not None}


def in_order(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells in reading order."""
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))
