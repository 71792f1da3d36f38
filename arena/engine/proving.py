"""Prove all that can be proven, with the cheapest method that still finds something."""

from typing import NamedTuple

from arena.engine.board import (
    MINES_LEFT,
    UNKNOWN,
    FlatBoard,
    decide,
    is_won,
    pop,
    settle,
)
from arena.engine.cell_order import LENGTH, CellOrder, add_component, clear, has_reached, new_order
from arena.engine.compiling import Floats, compiled, inlined
from arena.engine.diagram import Diagram, build, can_hold, new_diagram
from arena.engine.weighing import NodeWeights, new_weights, weigh

_WEIGHTS_PER_NODE = 16


class Counter(NamedTuple):
    """The preallocated arrays for counting layouts. Their size bounds the work of one count."""

    order: CellOrder
    diagram: Diagram
    weights: NodeWeights


def new_counter(size: int, most_nodes: int) -> Counter:
    weights = new_weights(size, most_nodes, _WEIGHTS_PER_NODE * most_nodes)
    return Counter(new_order(size), new_diagram(size, most_nodes), weights)


@compiled
def prove(board: FlatBoard, counter: Counter, work_limit: int) -> bool:
    """Decide every cell that the numbers and the mine total prove, and open those that are safe.

    Return True if the board is then won, or the counter holds its exact risks. Return False if it
    is too large to count, or the diagram's work has reached `work_limit`.
    """
    while True:
        settle(board)
        if is_won(board):
            _decide_the_rest(board)
            return True
        if counter.diagram.work[0] >= work_limit:
            return False
        if board.changed[0]:
            _count_component(board, counter.order, counter.diagram, pop(board.changed))
        elif not _count_everything(board, counter):
            return False
        elif not _decide_by_risk(board, counter.weights.risks):
            return True


@inlined
def _count_component(board: FlatBoard, order: CellOrder, diagram: Diagram, number: int) -> None:
    """Decide what a stale number's component proves by itself, without the mine total."""
    if not (board.stale[number] and board.unknown[number]):
        return
    clear(order)
    if not (add_component(board, order, number) and build(order, diagram)):
        return
    for layer in range(order.totals[LENGTH]):
        can_be_safe = can_hold(diagram, layer, 0)
        if not (can_be_safe and can_hold(diagram, layer, 1)):
            decide(board, order.cells[layer], 0 if can_be_safe else 1)


@inlined
def _count_everything(board: FlatBoard, counter: Counter) -> bool:
    order = counter.order
    clear(order)
    counter.diagram.work[0] += len(board.kinds) // 2  # For this pass over the board, and others.
    for cell in range(len(board.kinds)):
        is_new = board.idle[cell] and not has_reached(order, cell)
        if is_new and not add_component(board, order, cell):
            return False
    return build(order, counter.diagram) and weigh(board, order, counter.diagram, counter.weights)


@compiled
def _decide_by_risk(board: FlatBoard, risks: Floats) -> bool:
    """Decide each cell whose risk is 0 or 1, and return whether there was one."""
    found = False
    for cell in range(len(risks)):
        if board.kinds[cell] == UNKNOWN and not 0 < risks[cell] < 1:
            decide(board, cell, 1 if risks[cell] else 0)
            found = True
    return found


@compiled
def _decide_the_rest(board: FlatBoard) -> None:
    mines = 1 if board.left[MINES_LEFT] else 0
    for cell in range(len(board.kinds)):
        if board.kinds[cell] == UNKNOWN:
            decide(board, cell, mines)
