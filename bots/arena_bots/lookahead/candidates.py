"""The cells that are safe enough to be considered for a guess."""

from itertools import compress

import numpy as np

from arena import Cell, Position, living_cells
from arena_bots.lookahead.arrays import rounded
from arena_bots.lookahead.grid import Grid, SpotKind
from arena_bots.lookahead.traps import Traps

WINDOW = 0.8  # A candidate has at least this share of the safest cell's safety.
STAKE = 0.1  # A cell at up to 50% risk also qualifies if it is this likely to be in a fifty-fifty.
MOST_INLAND = 12
MOST_CANDIDATES = 40


def find_candidates(position: Position, traps: Traps) -> list[Cell]:
    """Return the cells for the `glance` network to score, the safest first.

    Dead cells are left out. If every cell is dead, the safest one is returned.
    """
    frontier = living_cells(position, position.frontier)
    cells = sorted(frontier + _best_inland(traps.grid), key=position.risk)
    if not cells:
        return [min(sorted(position.undecided), key=position.risk)]
    floor = WINDOW * (1 - position.risk(cells[0]))
    stakes = rounded(traps.stakes(frontier))
    trapped = {cell for cell in compress(frontier, stakes >= STAKE) if position.risk(cell) <= 0.5}
    return [c for c in cells if 1 - position.risk(c) >= floor or c in trapped][:MOST_CANDIDATES]


def _best_inland(grid: Grid) -> list[Cell]:
    """Return the cells on the edge of the inland that are likeliest to show a zero.

    The inland cells are many and all equally safe, so only these few are considered.
    """
    spots = np.flatnonzero(grid.kinds[0] == SpotKind.INLAND)
    blocks = grid.blocks(spots)
    kinds = grid.kinds[0][blocks]
    undecided = kinds != SpotKind.DECIDED
    on_rim, alive = (kinds != SpotKind.INLAND).any(axis=1), undecided.sum(axis=1) > 1
    blank_chances = rounded((1 - grid.risks[0][blocks] * undecided).prod(axis=1))
    ranked = np.argsort(-blank_chances, kind="stable")
    return grid.cells(spots[ranked[(on_rim & alive)[ranked]]][:MOST_INLAND])
