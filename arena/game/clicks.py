"""3BV: the fewest clicks that clear a layout."""

from collections.abc import Iterable
from itertools import product

from arena.game.level import Level
from arena.game.view import Cell, neighbours


def three_bv(level: Level, mines: Iterable[Cell]) -> int:
    """Return how many clicks clear the layout, with no flag and no chord."""
    return len(fewest_clicks(level, mines))


def fewest_clicks(level: Level, mines: Iterable[Cell]) -> list[Cell]:
    """Return one cell of each area of zeros, and every safe cell that no such area opens."""
    size = level.width, level.height
    mined = set(mines)
    closed = set(product(range(level.width), range(level.height))) - mined
    zeros = closed - {cell for mine in mined for cell in neighbours(*mine, *size)}
    clicks = []
    for zero in sorted(zeros):
        if zero not in closed:
            continue
        clicks.append(zero)
        closed.remove(zero)
        area = [zero]
        for centre in area:
            opened = closed.intersection(neighbours(*centre, *size))
            closed -= opened
            area += opened & zeros
    return clicks + sorted(closed)
