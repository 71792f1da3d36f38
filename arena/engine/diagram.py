"""Represent every way to place mines in some frontier cells as a binary decision diagram.

Layer `i` of the diagram decides cell `i` of a `CellOrder`. A node stands for all the ways to fill
the earlier cells that leave each active number lacking the same count of mines. It has one child
for the cell being safe, and one for its being a mine. Each path from the root to the last node is
one way to satisfy all the numbers, so the cost depends on the frontier's width and not on its
number of layouts.
"""

from typing import NamedTuple

import numpy as np

from arena.engine.cell_order import LENGTH, CellOrder
from arena.engine.compiling import Ints, compiled, inlined

NOWHERE, ROOT = 0, 1  # A child is `NOWHERE` if that choice would contradict a number.
_TABLE_BITS = 14
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


class Diagram(NamedTuple):
    """A binary decision diagram, whose nodes are numbered layer by layer."""

    firsts: Ints  # The first node of each layer. The last layer has just one node.
    lacking: Ints  # For each node, what each active number lacks, in that number's slot.
    children: Ints  # For each node, its child without a mine and its child with one.
    table: Ints  # A hash table that holds the latest node for each hash of `lacking`.
    work: Ints  # One item: the steps taken so far, by everything that uses this diagram.


def new_diagram(size: int, most_nodes: int) -> Diagram:
    return Diagram(
        firsts=np.zeros(size + 2, np.int64),
        lacking=np.zeros(most_nodes, np.int64),
        children=np.zeros((most_nodes, 2), np.int64),
        table=np.zeros(1 << _TABLE_BITS, np.int64),
        work=np.zeros(1, np.int64),
    )


@compiled
def build(order: CellOrder, diagram: Diagram) -> bool:
    """Build the diagram of `order`. Return False if it has more nodes than there is room for."""
    layers, firsts = order.totals[LENGTH], diagram.firsts
    firsts[0], firsts[1] = ROOT, ROOT + 1
    diagram.lacking[ROOT] = 0
    for layer in range(layers):
        nodes = firsts[layer + 1] - firsts[layer]
        diagram.work[0] += 4 + nodes
        if firsts[layer + 1] + 2 * nodes > len(diagram.lacking):
            return False
        _add_layer(order, diagram, layer)
    _prune(diagram, firsts[layers])
    return True


@inlined
def _add_layer(order: CellOrder, diagram: Diagram, layer: int) -> None:
    touched, firsts = order.touched[layer], diagram.firsts
    firsts[layer + 2] = firsts[layer + 1]
    for node in range(firsts[layer], firsts[layer + 1]):
        lacking = diagram.lacking[node] | order.entering[layer]
        safe = mine = NOWHERE
        if _none_is_zero(lacking ^ order.room[layer], touched):  # No number needs all its cells.
            safe = _node_for(diagram, layer + 1, lacking)
        if _none_is_zero(lacking, touched):
            mine = _node_for(diagram, layer + 1, lacking - touched)
        diagram.children[node, 0], diagram.children[node, 1] = safe, mine


@inlined
def _none_is_zero(slots: int, touched: int) -> bool:
    return (slots | slots >> 1 | slots >> 2) & touched == touched


@inlined
def _node_for(diagram: Diagram, layer: int, lacking: int) -> int:
    """Find or add the node for `lacking` in the newest layer.

    A hash collision only makes a duplicate node, which is harmless. So the table needs no probing,
    and is never cleared.
    """
    place = np.uint64(lacking) * _GOLDEN_RATIO >> np.uint64(64 - _TABLE_BITS)
    node: int = diagram.table[place]
    end = diagram.firsts[layer + 1]
    if not (diagram.firsts[layer] <= node < end and diagram.lacking[node] == lacking):
        node = diagram.table[place] = end
        diagram.lacking[node] = lacking
        diagram.firsts[layer + 1] += 1
    return node


@inlined
def _prune(diagram: Diagram, last: int) -> None:
    """Cut every edge that does not lead on to the last node."""
    children = diagram.children
    children[last, 0] = children[last, 1] = last
    for node in range(last - 1, NOWHERE, -1):
        for mines in range(2):
            child = children[node, mines]
            leads_on = children[child, 0] | children[child, 1]
            children[node, mines] = child if leads_on else NOWHERE


@inlined
def can_hold(diagram: Diagram, layer: int, mines: int) -> bool:
    """Return whether the cell of `layer` can hold this many mines, ignoring the mine total."""
    children = 0
    for node in range(diagram.firsts[layer], diagram.firsts[layer + 1]):
        children |= diagram.children[node, mines]
    return children != NOWHERE
