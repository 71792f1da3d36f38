"""Find dead cells. A dead cell can show only one number, so opening it reveals nothing more."""

from collections.abc import Iterable

from arena.evaluation.position import Position, PositionTooLarge
from arena.game import Cell


def living_cells(position: Position, cells: Iterable[Cell]) -> list[Cell]:
    """Return those of `cells` that are not plainly dead. This quick test misses some dead ones."""
    inland, neighbours = position.inland, position.neighbours
    # No number sees an inland cell, so a cell beside one passes without the slower test.
    return [
        cell
        for cell in cells
        if not inland.isdisjoint(neighbours(cell)) or not _is_plainly_dead(position, cell)
    ]


def is_dead(position: Position, cell: Cell) -> bool:
    """Return whether `cell` can show only one number, by analysing each number that it might."""
    if position.risk(cell) == 1:
        return False
    if not living_cells(position, [cell]):
        return True
    fewest = sum(position.risk(near) == 1 for near in position.neighbours(cell))
    numbers = range(fewest, fewest + len(position.undecided_around(cell)) + 1)
    possible = (number for number in numbers if position.showing(cell, number))
    try:
        next(possible)
        return next(possible, None) is None
    except PositionTooLarge:
        return False


def _is_plainly_dead(position: Position, cell: Cell) -> bool:
    around = position.undecided_around(cell)
    if not around:
        return True
    if cell in position.undecided:
        around |= {cell}
    # If an open number touches exactly these cells, their count of mines is already known.
    return around in map(position.undecided_around, position.numbers_around(cell))
