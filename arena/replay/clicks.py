"""3BV: the fewest clicks that clear a layout."""

from collections.abc import Iterable
from itertools import product

from arena.game import Cell, Level, neighbours
from arena.referee import Board, Layout


def three_bv(level: Level, mines: Iterable[Cell]) -> int:
    """One click for each area of zeros, and one for each safe cell that no such area opens."""
    mined = set(mines)
    numbers = {cell for mine in mined for cell in neighbours(*mine, level.width, level.height)}
    cells = product(range(level.width), range(level.height))
    zeros = [cell for cell in cells if cell not in mined and cell not in numbers]
    board = Board(level, Layout(level, (0, 0), tuple(mined)))
    areas = len(board.open(zeros).played)
    return areas + level.safe_cells - board.opened
