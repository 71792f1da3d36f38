"""Choose the few candidates that are worth a look ahead, by predicting what it would say."""

import numpy as np

from arena import Cell, Position
from arena_bots.lookahead.arrays import Floats, steady
from arena_bots.lookahead.candidates import candidates
from arena_bots.lookahead.network import Network
from arena_bots.lookahead.prospect import prospects
from arena_bots.lookahead.traps import Traps

LONGEST = 6
MARGIN = 0.97  # A candidate stays if it promises this much, as a share of the best promise.


def shortlist(position: Position, traps: Traps, glance: Network) -> dict[Cell, Floats]:
    """The most promising candidates, the best first, each with the facts about it."""
    cells = candidates(position, traps)
    facts = guess_facts(position, traps, cells)
    safeties = [1 - position.risk(cell) for cell in cells]
    promises = steady(safeties * glance(facts))
    ranked = np.argsort(-promises, kind="stable")[:LONGEST]
    return {cells[i]: facts[i] for i in ranked if promises[i] >= MARGIN * promises[ranked[0]]}


def guess_facts(position: Position, traps: Traps, cells: list[Cell]) -> Floats:
    """What `glance` sees: a row for each cell."""
    return np.hstack([list(prospects(position, cells)), traps.around(cells)])
