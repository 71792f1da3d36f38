"""A dead cell can show only one number, so opening it is a risk that buys nothing."""

from arena import Cell
from bots.lookahead.position import Position


def is_dead(position: Position, cell: Cell) -> bool:
    """Whether `cell` is plainly dead. This is a quick test: it misses some, and is never wrong."""
    around = position.undecided_around(cell)
    if not around:
        return True
    if cell in position.undecided:
        around.add(cell)
    # An open number that sees the very same cells has already told how many are mines.
    return any(around == position.undecided_around(near) for near in position.numbers_around(cell))
