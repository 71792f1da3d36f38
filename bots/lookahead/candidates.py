"""The cells that are safe enough to be considered for a guess."""

from heapq import nlargest

from arena import Cell
from bots.lookahead.dead import living
from bots.lookahead.position import Position, steady

WINDOW = 0.8  # A candidate is at least this safe, as a share of the safest one.
MOST_INLAND = 8
MOST_CANDIDATES = 32


def candidates(position: Position) -> list[Cell]:
    """The living cells that are nearly the safest, the safest first; or else the safest dead one.

    Inland cells are many and equally safe, so only those on the rim of the inland are tried, and of
    them the likeliest to show a zero.
    """
    rim = [c for c in position.inland if len(position.neighbours(c) & position.inland) < 8]
    rim = living(position, sorted(rim))
    inland = nlargest(MOST_INLAND, rim, key=lambda cell: steady(position.zero_chance(cell)))
    cells = sorted(living(position, position.frontier) + inland, key=position.risk)
    if not cells:
        return [min(sorted(position.undecided), key=position.risk)]
    floor = WINDOW * (1 - position.risk(cells[0]))
    return [cell for cell in cells[:MOST_CANDIDATES] if 1 - position.risk(cell) >= floor]
