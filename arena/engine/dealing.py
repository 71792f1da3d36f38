"""Draw a layout uniformly from those that fit a position."""

import numpy as np
from numpy.typing import NDArray

from arena.engine.board import MINES_LEFT, FlatBoard, around
from arena.engine.cell_order import LENGTH
from arena.engine.compiling import Ints, compiled, inlined
from arena.engine.diagram import ROOT
from arena.engine.proving import Counter
from arena.engine.weighing import density, place_of

RngState = NDArray[np.uint64]
"""The state of a SplitMix64 generator, as a one-item array. Unlike NumPy's, it is cheap to seed."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)


@inlined
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIXER
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIXER
    return bits ^ bits >> np.uint64(31)


@inlined
def seed_rng(rng: RngState, seed: int, stream: int) -> None:
    """Start one of the independent streams that follow from `seed`."""
    rng[0] = _mix(np.uint64(seed) + np.uint64(stream) * _STEP)


@inlined
def _uniform(rng: RngState) -> float:
    rng[0] += _STEP
    return float(_mix(rng[0]) >> np.uint64(11)) * 2.0**-53


@compiled
def deal(board: FlatBoard, counter: Counter, inland: Ints, rng: RngState) -> None:
    """Lay random mines on `board`, which has none yet.

    `counter` must already hold the diagram and the weights of the board's position.
    """
    diagram, weights, mine_chance = counter.diagram, counter.weights, density(board)
    node, used = ROOT, 0
    for layer in range(counter.order.totals[LENGTH]):
        without, beneath = diagram.children[node, 0], diagram.children[node, 1]
        safe = weights.after[place_of(weights, without, used)] if without else 0.0
        mine = weights.after[place_of(weights, beneath, used + 1)] if beneath else 0.0
        safe, mine = safe * (1 - mine_chance), mine * mine_chance
        node = without
        if _uniform(rng) < mine / (safe + mine):
            _set_mine(board, counter.order.cells[layer], 1)
            node, used = beneath, used + 1
    for _ in range(board.left[MINES_LEFT] - used):
        _set_mine(board, _free_cell(board, inland, rng), 1)


@compiled
def move_mines_away(board: FlatBoard, cell: int, reach: int, inland: Ints, rng: RngState) -> None:
    """On a blank board, move each mine within `reach` steps of `cell` to a cell further away.

    The new cells are chosen uniformly, so the layout stays uniform among those that the first-click
    rule allows.
    """
    for down in range(-reach, reach + 1):
        middle = cell + down * board.stride
        for near in range(middle - reach, middle + reach + 1):
            if board.mined[near]:
                target = _free_cell(board, inland, rng)
                while _distance(board, target, cell) <= reach:
                    target = _free_cell(board, inland, rng)
                _set_mine(board, target, 1)
                _set_mine(board, near, 0)


@inlined
def _distance(board: FlatBoard, one: int, other: int) -> int:
    stride = board.stride
    return max(abs(one % stride - other % stride), abs(one // stride - other // stride))


@inlined
def _free_cell(board: FlatBoard, cells: Ints, rng: RngState) -> int:
    while True:
        cell: int = cells[int(_uniform(rng) * len(cells))]
        if not board.mined[cell]:
            return cell


@inlined
def _set_mine(board: FlatBoard, cell: int, mines: int) -> None:
    change = mines - board.mined[cell]
    board.mined[cell] = mines
    for near in around(board, cell):
        board.lacks[near] += change
