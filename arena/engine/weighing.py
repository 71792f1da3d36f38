"""Work out each cell's risk from the diagram of the whole frontier and the mine total.

This is the forward-backward algorithm. Each node has two weights for each count of mines that may
come before it. `before` weighs the paths from the root to the node, and `after` weighs all the ways
to finish from it, including the inland cells.

Counts of layouts would overflow a float, so the weights are scaled in two ways that change no
ratio. Each cell is weighted as if it were independently a mine, at the board's density, and each
layer is divided by its largest weight. A weight that is not zero is never allowed to underflow to
zero, so a risk is exactly 0 or 1 only where that is proven.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np

from arena.engine.board import CELLS_LEFT, MINES_LEFT, UNKNOWN, FlatBoard
from arena.engine.cell_order import LENGTH, CellOrder, has_reached
from arena.engine.compiling import Floats, Ints, compiled, inlined
from arena.engine.diagram import ROOT, Diagram

_SMALLEST = 1e-140  # The product of two such weights and a density is still a normal float.
_ALMOST_MINE = float(np.nextafter(1, 0))
_UNREACHED = 1 << 40


class NodeWeights(NamedTuple):
    """The weights of a diagram's nodes. Each node's are contiguous, in order of mine count."""

    # These have an item for each node.
    fewest: Ints  # The fewest mines on a path from the root to the node.
    most: Ints
    begins: Ints  # Where its weights begin.
    # These have an item for each node and each number of mines before it.
    before: Floats
    after: Floats
    # This has an item for each cell, which is 0 unless the cell is unknown.
    risks: Floats


def new_weights(size: int, most_nodes: int, most_weights: int) -> NodeWeights:
    fewest, most, begins = np.zeros((3, most_nodes + 1), np.int64)
    before, after = np.zeros((2, most_weights))
    return NodeWeights(fewest, most, begins, before, after, np.zeros(size))


@inlined
def density(board: FlatBoard) -> float:
    share: float = board.left[MINES_LEFT] / board.left[CELLS_LEFT]
    return share


@inlined
def place_of(weights: NodeWeights, node: int, mines: int) -> int:
    place: int = weights.begins[node] + mines - weights.fewest[node]
    return place


@compiled
def weigh(board: FlatBoard, order: CellOrder, diagram: Diagram, weights: NodeWeights) -> bool:
    """Fill in the risks of a board that is not yet won.

    Return False if the arrays are too small for its weights.
    """
    layers = order.totals[LENGTH]
    last = diagram.firsts[layers]
    if not _lay_out(diagram, weights, last):
        return False
    weights.before[0] = 1.0
    for layer in range(layers):
        _forward(diagram, weights, layer, density(board))
    inland_risk = _weigh_inland(board, weights, last, board.left[CELLS_LEFT] - layers)
    for cell in range(len(board.kinds)):
        is_inland = board.kinds[cell] == UNKNOWN and not has_reached(order, cell)
        weights.risks[cell] = inland_risk if is_inland else 0.0
    for layer in range(layers - 1, -1, -1):
        weights.risks[order.cells[layer]] = _backward(diagram, weights, layer, density(board))
    return True


@compiled
def _lay_out(diagram: Diagram, weights: NodeWeights, last: int) -> bool:
    """Give each node room for the numbers of mines that can come before it, and clear that room."""
    fewest, most, begins = weights.fewest, weights.most, weights.begins
    for node in range(last + 1):
        fewest[node], most[node] = _UNREACHED, -_UNREACHED
    fewest[ROOT] = most[ROOT] = begins[ROOT] = 0
    for node in range(ROOT, last):
        for mines in range(2):
            child = diagram.children[node, mines]
            fewest[child] = min(fewest[child], fewest[node] + mines)
            most[child] = max(most[child], most[node] + mines)
    for node in range(ROOT, last + 1):
        begins[node + 1] = begins[node] + max(most[node] - fewest[node] + 1, 0)
    used = begins[last + 1]
    if used > len(weights.before):
        return False
    diagram.work[0] += used // 2
    for place in range(used):
        weights.before[place] = weights.after[place] = 0.0
    return True


@inlined
def _forward(diagram: Diagram, weights: NodeWeights, layer: int, mine_chance: float) -> None:
    firsts, begins, before = diagram.firsts, weights.begins, weights.before
    for node in range(firsts[layer], firsts[layer + 1]):
        for mines in range(2):
            child = diagram.children[node, mines]
            if child:
                chance = mine_chance if mines else 1 - mine_chance
                shift = place_of(weights, child, weights.fewest[node] + mines) - begins[node]
                for place in range(begins[node], begins[node + 1]):
                    before[place + shift] += chance * before[place]
    _rescale(before, begins[firsts[layer + 1]], begins[firsts[layer + 2]])


@inlined
def _backward(diagram: Diagram, weights: NodeWeights, layer: int, mine_chance: float) -> float:
    """Fill in `after` for the nodes of `layer`, and return the risk of its cell."""
    firsts, begins = diagram.firsts, weights.begins
    safe = mine = 0.0
    for node in range(firsts[layer], firsts[layer + 1]):
        safe += _pull(weights, node, diagram.children[node, 0], 0, 1 - mine_chance)
        mine += _pull(weights, node, diagram.children[node, 1], 1, mine_chance)
    _rescale(weights.after, begins[firsts[layer]], begins[firsts[layer + 1]])
    return _risk(safe, mine)


@inlined
def _pull(weights: NodeWeights, node: int, child: int, mines: int, chance: float) -> float:
    """Add one edge to the node's `after`, and return the weight of the layouts that take it."""
    total = 0.0
    if child:
        shift = place_of(weights, child, weights.fewest[node] + mines) - weights.begins[node]
        for place in range(weights.begins[node], weights.begins[node + 1]):
            weight = chance * weights.after[place + shift]
            weights.after[place] += weight
            total += weights.before[place] * weight
    return total


@compiled
def _weigh_inland(board: FlatBoard, weights: NodeWeights, last: int, inland: int) -> float:
    """Weigh the last node by the ways to put the remaining mines inland. Return the inland risk."""
    mines, odds = board.left[MINES_LEFT], density(board) / (1 - density(board))
    fewest, most = max(weights.fewest[last], mines - inland), min(weights.most[last], mines)
    # The binomial coefficients are built up as logarithms, each from the one before.
    logarithm = largest = 0.0
    for used in range(fewest, most + 1):
        if used > fewest:
            logarithm += log((mines - used + 1) / (inland - mines + used) / odds)
        weights.after[place_of(weights, last, used)] = logarithm
        largest = max(largest, logarithm)
    safe = mine = 0.0
    for used in range(fewest, most + 1):
        place = place_of(weights, last, used)
        weights.after[place] = max(exp(weights.after[place] - largest), _SMALLEST)
        mine += weights.before[place] * weights.after[place] * (mines - used)
        safe += weights.before[place] * weights.after[place] * (inland - mines + used)
    return _risk(safe, mine)


@inlined
def _rescale(weights: Floats, begin: int, end: int) -> None:
    largest = _SMALLEST
    for place in range(begin, end):
        largest = max(largest, weights[place])
    scale = 1 / largest
    for place in range(begin, end):
        weights[place] = max(weights[place] * scale, _SMALLEST) if weights[place] else 0.0


@inlined
def _risk(safe: float, mine: float) -> float:
    return min(mine / (safe + mine), _ALMOST_MINE) if safe else 1.0
