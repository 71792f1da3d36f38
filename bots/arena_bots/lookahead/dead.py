"""A dead cell can show only one number, so opening it is a risk that buys nothing."""

from collections.abc import Iterable

from arena import Cell
from arena_bots.lookahead.position import Position


def living(position: Position, cells: Iterable[Cell]) -> list[Cell]:
    """Those of `cells` that are not plainly dead. This quick test lets some dead ones through."""
    inland, neighbours = position.inland, position.neighbours
    # No number sees an inland cell, so a cell beside one passes without the slower test.
    return [c for c in cells if not inland.isdisjoint(neighbours(c)) or not _is_dead(position, c)]


def _is_dead(position: Position, cell: Cell) -> bool:
    around = position.undecided_around(cell)
    if not around:
        return True
    if cell in position.undecided:
        around |= {cell}
    # An open number that sees the very same cells has already told how many are mines.
    return around in map(position.undecided_around, position.numbers_around(cell))
