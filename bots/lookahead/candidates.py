"""Choose the few cells that are worth a look ahead."""

from heapq import nlargest
from itertools import repeat
from math import prod
from typing import NamedTuple

from arena import Cell
from bots.lookahead.dead import is_dead
from bots.lookahead.position import Position

WINDOW = 0.85  # A candidate is at least this safe, as a share of the safest living cell.
INLAND_CANDIDATES = 2


class Candidate(NamedTuple):
    cell: Cell
    safety: float


def candidates(position: Position) -> list[Candidate]:
    """The living cells that are nearly the safest, the safest first; or else the safest dead one.

    Inland cells, which touch no number, are many and equally safe, so only those likeliest to show
    a zero are kept.
    """
    safeties = {cell: 1 - risk for cell, risk in position.analysis.guesses()}
    shore: list[Cell] = []
    inland: list[Cell] = []
    floor = 0.0
    for cell, safety in safeties.items():
        if safety < floor:
            break
        around = position.neighbours(cell)
        if position.opened.isdisjoint(around) and not position.undecided.isdisjoint(around):
            inland.append(cell)
        elif not is_dead(position, cell):
            shore.append(cell)
        else:
            continue
        floor = floor or WINDOW * safety

    def zero_chance(cell: Cell) -> float:
        return prod(map(safeties.get, position.neighbours(cell), repeat(1.0)))

    inland = nlargest(INLAND_CANDIDATES, inland, key=zero_chance)
    chosen = sorted(shore + inland, key=lambda cell: -safeties[cell]) or [next(iter(safeties))]
    return [Candidate(cell, safeties[cell]) for cell in chosen]
