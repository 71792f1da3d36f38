"""A board in play, and what single numbers prove about it.

A cell is an index into flat arrays that have a border of one cell, so no neighbour needs a bounds
check. The border counts as proven mines that no number includes.
"""

from typing import NamedTuple

import numpy as np

from arena.engine.compiling import Bytes, Ints, compiled, inlined

UNKNOWN, SAFE, OPEN, MINE = range(4)  # A `SAFE` cell is proven safe, but not yet open.
CELLS_LEFT, MINES_LEFT = range(2)


class FlatBoard(NamedTuple):
    """What a player knows, and the layout that is being played.

    `mined` reveals the layout, and so does `lacks` for a closed cell. To keep the policy from
    cheating, only the code that opens a cell may read them.
    """

    stride: int  # The length of a row, with its border.
    has_layout: bool  # Without a layout, a cell can be proven safe but not opened.
    kinds: Bytes  # Each cell is `UNKNOWN`, `SAFE`, `OPEN` or `MINE`.
    unknown: Bytes  # How many of each cell's neighbours are unknown.
    lacks: Bytes  # How many of those are mines.
    mined: Bytes
    idle: Bytes  # 1 for a number that has unknown neighbours, and is not in `todo`.
    stale: Bytes  # 1 for a number that has changed since its component was last counted.
    todo: Ints  # A stack of the cells to open, and the numbers to look at again.
    changed: Ints  # A stack that holds every stale number.
    left: Ints  # Two counts: the unknown cells, and the mines among them.


def new_board(stride: int, size: int, *, has_layout: bool) -> FlatBoard:
    kinds, unknown, lacks, mined, idle, stale = np.zeros((6, size), np.int8)
    # A number is pushed on `changed` at most once for being opened, and once for each neighbour.
    todo, changed, left = (np.zeros(length, np.int64) for length in (size + 2, 9 * size, 2))
    return FlatBoard(
        stride, has_layout, kinds, unknown, lacks, mined, idle, stale, todo, changed, left
    )


@inlined
def around(board: FlatBoard, cell: int) -> tuple[int, int, int, int, int, int, int, int]:
    above, below = cell - board.stride, cell + board.stride
    return above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1


@inlined
def push(stack: Ints, cell: int) -> None:
    """Put `cell` on a stack, which keeps its height in its first item."""
    stack[0] += 1
    stack[stack[0]] = cell


@inlined
def pop(stack: Ints) -> int:
    cell: int = stack[stack[0]]
    stack[0] -= 1
    return cell


@inlined
def is_won(board: FlatBoard) -> bool:
    """Return whether the unknown cells are all safe or all mines, so that no guess is left."""
    won: bool = board.left[MINES_LEFT] == 0 or board.left[MINES_LEFT] == board.left[CELLS_LEFT]
    return won


@compiled
def copy_board(source: FlatBoard, target: FlatBoard) -> None:
    _copy(source.kinds, target.kinds)
    _copy(source.unknown, target.unknown)
    _copy(source.lacks, target.lacks)
    _copy(source.mined, target.mined)
    _copy(source.idle, target.idle)
    _copy(source.stale, target.stale)
    _copy_stack(source.todo, target.todo)
    _copy_stack(source.changed, target.changed)
    target.left[CELLS_LEFT] = source.left[CELLS_LEFT]
    target.left[MINES_LEFT] = source.left[MINES_LEFT]


@inlined
def _copy(source: Bytes, target: Bytes) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inlined
def _copy_stack(source: Ints, target: Ints) -> None:
    for index in range(source[0] + 1):
        target[index] = source[index]


@inlined
def decide(board: FlatBoard, cell: int, mines: int) -> None:
    """Record that the unknown `cell` holds this many mines, 0 or 1. Call `settle` afterwards."""
    board.kinds[cell] = MINE if mines else SAFE
    board.left[CELLS_LEFT] -= 1
    board.left[MINES_LEFT] -= mines
    # These pushes are branchless, since a branch would be mispredicted half of the time. Each cell
    # is written just above the top of the stack, and the height grows only if the cell should be
    # pushed.
    todo = board.todo
    height = todo[0]
    todo[height + 1] = cell
    height += 1 - mines
    for near in around(board, cell):
        board.unknown[near] -= 1
        board.lacks[near] -= mines
        todo[height + 1] = near
        height += board.idle[near]
        board.idle[near] = 0
    todo[0] = height


@compiled
def settle(board: FlatBoard) -> None:
    """Open the safe cells and decide all that single numbers prove, until nothing more follows."""
    while board.todo[0]:
        cell = pop(board.todo)
        if board.kinds[cell] == SAFE and not board.has_layout:
            continue
        board.kinds[cell] = OPEN
        unknown, lacks = board.unknown[cell], board.lacks[cell]
        if 0 < lacks < unknown:
            board.idle[cell] = 1
            if not board.stale[cell]:
                board.stale[cell] = 1
                push(board.changed, cell)
        elif unknown:
            for near in around(board, cell):
                if board.kinds[near] == UNKNOWN:
                    decide(board, near, 1 if lacks else 0)
