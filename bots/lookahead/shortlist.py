"""Choose the few candidates that are worth a look ahead, by predicting what it would say."""

from arena import Cell
from bots.lookahead.candidates import candidates
from bots.lookahead.network import Network
from bots.lookahead.position import Position, steady
from bots.lookahead.prospect import Prospect, prospects

LONGEST = 6
MARGIN = 0.97  # A candidate stays if it promises this much, as a share of the best promise.

_glance = Network("glance", Prospect._fields)


def shortlist(position: Position) -> dict[Cell, Prospect]:
    """The most promising candidates, the best first."""
    cells = candidates(position)
    seen = dict(zip(cells, prospects(position, cells), strict=True))
    promise = {cell: steady((1 - seen[cell].risk) * _glance(seen[cell])) for cell in cells}
    cells.sort(key=promise.__getitem__, reverse=True)
    floor = MARGIN * promise[cells[0]]
    return {cell: seen[cell] for cell in cells[:LONGEST] if promise[cell] >= floor}
