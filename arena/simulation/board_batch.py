"""Many boards of one size, held in arrays so that one call opens a cell on each of them.

The rules are those of the referee's `Board`, and the tests hold the two to the same results.

Each board has a border one cell wide, and all the boards lie end to end in one flat array. A cell
of any board is then one index, its neighbours are at fixed offsets from it, and a flood stops at
the border with no bounds checks.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from arena.game import Cell, Size

Indices = NDArray[np.intp]

CLOSED_NUMBER = -1
_BORDER = -2
_MINE = 16  # This is added to a mined cell's count, so that it is higher than any number.


class BoardBatch:
    """The boards are numbered from 0, and a board's cells are numbered `y * width + x`."""

    def __init__(self, count: int, size: Size) -> None:
        self._size = size
        self._shown = np.full((count, size.height + 2, size.width + 2), _BORDER, np.int8)
        self._counts = np.zeros_like(self._shown)
        self._slots = np.empty(self._shown.size, np.intp)  # Scratch space for `_distinct`.
        self._area = self._shown[0].size
        down = size.width + 2
        self._offsets = np.array([-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1])
        self._places = np.arange(self._area).reshape(-1, down)[1:-1, 1:-1].ravel()
        self.opened = np.zeros(count, np.intp)  # How many safe cells are open on each board.
        self.close(np.arange(count))

    def numbers(self) -> NDArray[np.int8]:
        """Return a copy of what the boards show: each open cell's number, or `CLOSED_NUMBER`."""
        return self._shown[:, 1:-1, 1:-1].copy()

    def close(self, boards: Indices) -> None:
        """Close every cell of these boards, for a new game."""
        self._shown[boards, 1:-1, 1:-1] = CLOSED_NUMBER
        self.opened[boards] = 0

    def lay(self, boards: Indices, layouts: Sequence[Sequence[Cell]]) -> None:
        """Replace the mines of each of these boards with those of its layout."""
        coordinates = np.fromiter(chain.from_iterable(chain.from_iterable(layouts)), np.intp)
        x, y = coordinates.reshape(len(boards), self._size.mines, 2).T
        mines = np.zeros((len(boards), *self._shown.shape[1:]), np.int8)
        mines[np.arange(len(boards)), y + 1, x + 1] = 1
        across = mines[:, :, :-2] + mines[:, :, 1:-1] + mines[:, :, 2:]
        around = across[:, :-2] + across[:, 1:-1] + across[:, 2:]
        self._counts[boards, 1:-1, 1:-1] = around + _MINE * mines[:, 1:-1, 1:-1]

    def open(self, boards: Indices, cells: Indices) -> Indices:
        """Open one cell on each of these boards, and return the boards on which it was a mine.

        A mine stays closed, and a cell that is open already changes nothing.
        """
        shown, counts = self._shown.ravel(), self._counts.ravel()
        chosen = boards * self._area + self._places[cells]
        is_mine = counts[chosen] > _MINE
        wave = chosen[~is_mine & (shown[chosen] == CLOSED_NUMBER)]
        waves = [wave]
        # Each round opens one ring of every flood, so the work grows only with the cells opened.
        while wave.size:
            shown[wave] = numbers = counts[wave]
            around = (wave.compress(numbers == 0)[:, None] + self._offsets).ravel()
            wave = self._distinct(around.compress(shown[around] == CLOSED_NUMBER))
            waves.append(wave)
        self.opened += np.bincount(np.concatenate(waves) // self._area, minlength=len(self.opened))
        return boards.compress(is_mine)

    def _distinct(self, indices: Indices) -> Indices:
        """Drop repeated indices, without the cost of sorting them.

        Each entry writes its own position into its cell's slot. Only one of the writes to a slot
        survives, and that entry is the one to keep.
        """
        self._slots[indices] = positions = np.arange(len(indices))
        return indices.compress(self._slots[indices] == positions)
