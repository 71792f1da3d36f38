"""Choose the few candidates that are worth a look ahead, by predicting their scores."""

from typing import NamedTuple

import numpy as np

from arena import Cell, Position
from arena_bots.lookahead.arrays import Floats, rounded
from arena_bots.lookahead.candidates import find_candidates
from arena_bots.lookahead.guess_features import describe_guesses
from arena_bots.lookahead.network import Network
from arena_bots.lookahead.traps import Traps


class Breadth(NamedTuple):
    """How long a shortlist may be, and the share of the best prediction that a candidate needs."""

    longest: int
    margin: float


NARROW, WIDE = Breadth(6, 0.97), Breadth(8, 0.9)


def make_shortlist(
    position: Position,
    traps: Traps,
    glance: Network,
    among: list[Cell] | None = None,
    breadth: Breadth = NARROW,
) -> dict[Cell, Floats]:
    """Return the most promising candidates, the best first, each with its features.

    `among` takes the place of the usual candidates.
    """
    cells = among or find_candidates(position, traps)
    features = guess_inputs(position, traps, cells)
    safeties = [1 - position.risk(cell) for cell in cells]
    predictions = rounded(safeties * glance(features))
    ranked = np.argsort(-predictions, kind="stable")[: breadth.longest]
    floor = breadth.margin * predictions[ranked[0]]
    return {cells[i]: features[i] for i in ranked if predictions[i] >= floor}


def guess_inputs(position: Position, traps: Traps, cells: list[Cell]) -> Floats:
    """Return the inputs of the `glance` network, with a row for each cell."""
    return np.hstack([list(describe_guesses(position, cells)), traps.around(cells)])
