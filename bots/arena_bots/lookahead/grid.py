"""Positions as arrays, so that many cells of many positions can be looked at together."""

from collections.abc import Collection, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from arena import Cell, Position
from arena_bots.lookahead.arrays import Indexes

Spots = Indexes  # A spot is a flat index into the board, which is padded by one cell all round.

_BOARD = np.s_[:, 1:-1, 1:-1]


class SpotKind(IntEnum):
    """What is known of a spot."""

    DECIDED = 0  # Open, proven or off the board.
    FRONTIER = 1
    INLAND = 2


class Grid:
    """Several positions as arrays. `kinds` and `risks` are indexed by position and then by spot.

    A spot off the board has a risk of 1: like a mine, it will never show a number.
    """

    def __init__(self, positions: Sequence[Position]) -> None:
        self.width, self.height = positions[0].view.width, positions[0].view.height
        self._stride = self.width + 2
        text = "".join(["".join(position.view.rows) for position in positions]).encode()
        opened = np.zeros((len(positions), self.height + 2, self._stride), bool)
        opened[_BOARD] = np.frombuffer(text, np.uint8).reshape(opened[_BOARD].shape) <= ord("8")
        # The inland cells are many, and quicker found than listed: they touch no number.
        inland_risks = np.array([position.inland_risk for position in positions])[:, None, None]
        inland = np.zeros_like(opened)
        inland[_BOARD] = ~_any_in_block(opened) & (inland_risks > 0)

        self.kinds = np.where(inland, SpotKind.INLAND, SpotKind.DECIDED).reshape(len(positions), -1)
        self.risks = np.where(inland, inland_risks, ~opened).reshape(len(positions), -1)
        for kinds, risks, position in zip(self.kinds, self.risks, positions, strict=True):
            frontier = self.spots(position.frontier)
            kinds[frontier], risks[frontier] = SpotKind.FRONTIER, list(position.frontier.values())
            risks[self.spots(position.analysis.safe)] = 0

    def spots(self, cells: Collection[Cell]) -> Spots:
        stride = self._stride
        return np.array([(y + 1) * stride + x + 1 for x, y in cells], np.intp)

    def cells(self, spots: Spots) -> list[Cell]:
        return [(spot % self._stride - 1, spot // self._stride - 1) for spot in spots.tolist()]

    def blocks(self, centres: Spots) -> Spots:
        """Return the nine spots of the 3x3 block around each centre."""
        steps = np.arange(-1, 2)
        return centres[:, None] + (steps[:, None] * self._stride + steps).ravel()


def _any_in_block(planes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return whether any item is set, for each 3x3 block of each plane."""
    across = planes[:, :, :-2] | planes[:, :, 1:-1] | planes[:, :, 2:]
    return across[:, :-2] | across[:, 1:-1] | across[:, 2:]
