"""The position from which games are played out, as Python sees it."""

from collections.abc import Sequence
from enum import IntEnum
from hashlib import sha256
from math import inf

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from arena.engine.board import MINE, OPEN, SAFE, UNKNOWN, FlatBoard
from arena.engine.compiling import Bytes, Floats, Ints
from arena.engine.loading import load
from arena.engine.playing import NO_GUESS, TOO_WIDE, new_workspace

CLOSED = -1
# The most nodes in one diagram. Together they reserve 120 MB, of which little is usually touched.
ROOT_NODES = 1 << 18
PLAY_OUT_NODES = 1 << 17


class TooWide(Exception):
    """The position's layouts cannot be counted within the engine's preallocated arrays."""


class Spare(IntEnum):
    """Which cells are kept clear of mines when a cell is opened. Only a blank board spares any."""

    NOTHING = -1
    CELL = 0
    NEIGHBOURS = 1  # The cell and its neighbours.


class Root:
    """The position that play-outs start from. At least one layout must fit it.

    Raises `TooWide` if its layouts cannot be counted.

    `numbers` has a row for each row of the board, with `CLOSED` for a closed cell. One `Root` must
    not be used by two threads at once.
    """

    def __init__(self, numbers: Bytes, mines: int) -> None:
        self._entry_points = load()
        height, width = numbers.shape
        self._stride = width + 2
        workspace = new_workspace(
            self._stride, self._stride * (height + 2), ROOT_NODES, PLAY_OUT_NODES
        )
        root = workspace.root
        _set_up(root, numbers, mines)
        self._guess = self._entry_points.survey(root, workspace.root_counter)
        if self._guess == TOO_WIDE:
            raise TooWide
        # A play-out begins by opening the safe cells. Dealing its layout rebuilds `lacks`.
        _fill_stack(root.todo, root.kinds == SAFE)
        root.lacks[:] = 0
        touches_number = _count_around(root.kinds == OPEN, self._stride) > 0
        inland = np.flatnonzero((root.kinds == UNKNOWN) & ~touches_number)
        self._workspace = workspace._replace(inland=inland)

    @property
    def risks(self) -> Floats:
        """Each cell's chance of a mine, by row. It is 0 or 1 only if proven, and NaN if open."""
        kinds, risks = self._workspace.root.kinds, self._workspace.root_counter.weights.risks
        risks = np.select([kinds == OPEN, kinds == SAFE, kinds == MINE], [np.nan, 0, 1], risks)
        return risks.reshape(-1, self._stride)[1:-1, 1:-1]

    @property
    def guess(self) -> tuple[int, int] | None:
        """The `(x, y)` that the policy would guess, or None if every cell is proven."""
        y, x = divmod(self._guess, self._stride)
        return None if self._guess == NO_GUESS else (x - 1, y - 1)

    @property
    def work(self) -> int:
        """The steps that the play-outs have taken so far, which are the same on any machine."""
        return int(self._workspace.counter.diagram.work[0])

    def play(
        self,
        cells: Sequence[tuple[int, int]],
        layouts: range,
        seed: object,
        spare: Spare,
        until: float = inf,
    ) -> Floats:
        """Open each of the closed `cells` on each of these numbered layouts, and play to the end.

        The scores have a row for each cell, and are NaN where it is a mine. The mean of the others
        is the policy's chance of winning once that cell is survived. Once `work` has reached
        `until`, the layouts that are not finished are left out.
        """
        indexes = np.array([(y + 1) * self._stride + x + 1 for x, y in cells], np.int64)
        bits = int.from_bytes(sha256(str(seed).encode(errors="replace")).digest()[:7])
        scores = np.empty(len(layouts) * len(cells))
        first, done = layouts.start * len(cells), 0
        while done < len(scores) and self.work < until:
            rest = scores[done:]
            done += self._entry_points.play(
                self._workspace, indexes, int(spare), bits, first + done, rest
            )
        return scores.reshape(len(layouts), len(cells))[: done // len(cells)].T


def _set_up(board: FlatBoard, numbers: Bytes, mines: int) -> None:
    kinds = np.where(numbers == CLOSED, UNKNOWN, OPEN)
    board.kinds[:] = np.pad(kinds, 1, constant_values=MINE).ravel()
    board.unknown[:] = _count_around(board.kinds == UNKNOWN, board.stride)
    board.lacks[:] = np.pad(numbers, 1).ravel()
    board.left[:] = np.count_nonzero(numbers == CLOSED), mines
    _fill_stack(board.todo, board.kinds == OPEN)


def _count_around(chosen: NDArray[np.bool_], stride: int) -> Ints:
    """Return how many of each cell's neighbours are `chosen`."""
    blocks = sliding_window_view(np.pad(chosen.reshape(-1, stride), 1), (3, 3))
    counts: Ints = blocks.sum(axis=(2, 3)).ravel() - chosen
    return counts


def _fill_stack(stack: Ints, chosen: NDArray[np.bool_]) -> None:
    cells = np.flatnonzero(chosen)
    stack[0], stack[1 : len(cells) + 1] = len(cells), cells
