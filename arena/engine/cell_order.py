"""Put the unknown cells that touch a number in the order in which they will be counted.

A number is *active* from the first of its cells in the order to the last. An active number has a
*slot* of three bits in one integer, in which `diagram.py` keeps how many mines it still lacks. The
order keeps few numbers active, by always finishing the one that has the fewest cells left.
"""

from typing import NamedTuple

import numpy as np

from arena.engine.board import OPEN, UNKNOWN, FlatBoard, around
from arena.engine.compiling import Ints, compiled, inlined

SLOTS = 21
SLOT_BITS = 3
LENGTH, _STAMP, _BUSY = range(3)


class CellOrder(NamedTuple):
    """The cells of some components in counting order, and the numbers that each cell touches."""

    # These have an item for each place in the order. All but `cells` are packed into slots.
    cells: Ints
    touched: Ints  # A 1 for each number that the cell touches.
    entering: Ints  # The mines that each of those numbers lacks, if this is its first cell.
    room: Ints  # How many cells each of those numbers has left, including this one.
    # These have an item for each cell of the board.
    stamps: Ints  # The stamp of the last order that reached the cell. A new stamp clears them all.
    slot_of: Ints
    # These have an item for each slot.
    numbers: Ints
    waiting: Ints  # How many cells the slot's number has left.
    # The length of the order, this order's stamp, and a bit for each slot that is in use.
    totals: Ints


def new_order(size: int) -> CellOrder:
    return CellOrder(*(np.zeros(length, np.int64) for length in [size] * 6 + [SLOTS, SLOTS, 3]))


@inlined
def clear(order: CellOrder) -> None:
    order.totals[LENGTH] = order.totals[_BUSY] = 0
    order.totals[_STAMP] += 1


@inlined
def has_reached(order: CellOrder, cell: int) -> bool:
    reached: bool = order.stamps[cell] == order.totals[_STAMP]
    return reached


@compiled
def add_component(board: FlatBoard, order: CellOrder, number: int) -> bool:
    """Add the component of `number`. Return False if it needs more slots than there are."""
    while number:
        for cell in around(board, number):
            is_new = board.kinds[cell] == UNKNOWN and not has_reached(order, cell)
            if is_new and not _add_cell(board, order, cell):
                return False
        number = _nearest_to_finished(order)
    return True


@inlined
def _add_cell(board: FlatBoard, order: CellOrder, cell: int) -> bool:
    order.stamps[cell] = order.totals[_STAMP]
    touched = entering = room = finished = 0
    for number in around(board, cell):
        if board.kinds[number] != OPEN:
            continue
        if not has_reached(order, number):
            if not _activate(board, order, number):
                return False
            entering |= board.lacks[number] << SLOT_BITS * order.slot_of[number]
        slot = order.slot_of[number]
        touched |= 1 << SLOT_BITS * slot
        # Three bits store a room of 8 as 0. That is safe: `room` is only compared with what the
        # number lacks, which cannot be 0 or 8 before its first cell.
        room |= (order.waiting[slot] & 7) << SLOT_BITS * slot
        order.waiting[slot] -= 1
        finished |= (order.waiting[slot] == 0) << slot
    order.totals[_BUSY] ^= finished
    place = order.totals[LENGTH]
    order.cells[place], order.touched[place] = cell, touched
    order.entering[place], order.room[place] = entering, room
    order.totals[LENGTH] += 1
    return True


@inlined
def _activate(board: FlatBoard, order: CellOrder, number: int) -> bool:
    slot = 0
    while order.totals[_BUSY] >> slot & 1:
        slot += 1
    if slot == SLOTS:
        return False
    order.totals[_BUSY] |= 1 << slot
    order.stamps[number], order.slot_of[number] = order.totals[_STAMP], slot
    order.numbers[slot], order.waiting[slot] = number, board.unknown[number]
    board.stale[number] = 0
    return True


@inlined
def _nearest_to_finished(order: CellOrder) -> int:
    """Return the active number with the fewest cells left, or 0 if none is active."""
    busy, slot = order.totals[_BUSY], 0
    number, fewest = 0, 9
    while busy >> slot:
        if busy >> slot & 1 and order.waiting[slot] < fewest:
            number, fewest = order.numbers[slot], order.waiting[slot]
        slot += 1
    return number
