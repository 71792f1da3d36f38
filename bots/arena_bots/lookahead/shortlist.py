"""Choose the few candidates that are worth a look ahead, by predicting what it would say."""

import numpy as np

from arena import Cell, Position
from arena_bots.lookahead.arrays import Floats, rounded
from arena_bots.lookahead.candidates import candidates
from arena_bots.lookahead.guess_features import describe_guesses
from arena_bots.lookahead.network import Network
from arena_bots.lookahead.traps import Traps

LONGEST = 6
MARGIN = 0.97  # A candidate stays if it promises this much, as a share of the best promise.


def shortlist(position: Position, traps: Traps, glance: Network) -> dict[Cell, Floats]:
    """The most promising candidates, the best first, each with the features about it."""
    cells = candidates(position, traps)
    features = guess_inputs(position, traps, cells)
    safeties = [1 - position.risk(cell) for cell in cells]
    promises = rounded(safeties * glance(features))
    ranked = np.argsort(-promises, kind="stable")[:LONGEST]
    return {cells[i]: features[i] for i in ranked if promises[i] >= MARGIN * promises[ranked[0]]}


def guess_inputs(position: Position, traps: Traps, cells: list[Cell]) -> Floats:
    """What `glance` sees: a row for each cell."""
    return np.hstack([list(describe_guesses(position, cells)), traps.around(cells)])
