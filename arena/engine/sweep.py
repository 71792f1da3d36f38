"""Put the unknown cells that touch a number in the order in which they will be counted.

A number is *active* from the first of its cells to the last. While it is, it has a slot of three
bits in one integer, which is how `diagram.py` holds what every active number lacks. The order
keeps few numbers active, by always finishing the one that has the fewest cells to come.
"""

from typing import NamedTuple

import numpy as np

from arena.engine.board import OPEN, UNKNOWN, Board, around
from arena.engine.compiling import Ints, compiled, inlined

SLOTS = 21
SLOT_BITS = 3
LENGTH, _STAMP, _BUSY = range(3)


class Sweep(NamedTuple):
    """Some components' cells in order, each with the slots of the numbers that it touches."""

    # An item for each place in the order.
    cells: Ints
    touched: Ints  # A 1 in the slot of each of those numbers.
    entering: Ints  # What each lacks, if this is its first cell.
    room: Ints  # How many cells each has to come, with this one.
    # An item for each cell of the board.
    stamps: Ints  # The stamp of the last sweep that reached it.
    slot_of: Ints
    # An item for each slot.
    numbers: Ints
    waiting: Ints  # How many cells the slot's number has to come.
    # The length of the order, this sweep's stamp, and a bit for each slot that is in use.
    totals: Ints


def new_sweep(size: int) -> Sweep:
    return Sweep(*(np.zeros(length, np.int64) for length in [size] * 6 + [SLOTS, SLOTS, 3]))


@inlined
def clear(sweep: Sweep) -> None:
    sweep.totals[LENGTH] = sweep.totals[_BUSY] = 0
    sweep.totals[_STAMP] += 1


@inlined
def has_reached(sweep: Sweep, cell: int) -> bool:
    reached: bool = sweep.stamps[cell] == sweep.totals[_STAMP]
    return reached


@compiled
def add_component(board: Board, sweep: Sweep, number: int) -> bool:
    """Add the component of `number`. Return False if it needs more slots than there are."""
    while number:
        for cell in around(board, number):
            is_new = board.kinds[cell] == UNKNOWN and not has_reached(sweep, cell)
            if is_new and not _add_cell(board, sweep, cell):
                return False
        number = _nearest_to_finished(sweep)
    return True


@inlined
def _add_cell(board: Board, sweep: Sweep, cell: int) -> bool:
    sweep.stamps[cell] = sweep.totals[_STAMP]
    touched = entering = room = finished = 0
    for number in around(board, cell):
        if board.kinds[number] != OPEN:
            continue
        if not has_reached(sweep, number):
            if not _activate(board, sweep, number):
                return False
            entering |= board.lacks[number] << SLOT_BITS * sweep.slot_of[number]
        slot = sweep.slot_of[number]
        touched |= 1 << SLOT_BITS * slot
        # Room for 8 is stored as 0. Neither can be what a number lacks before its first cell.
        room |= (sweep.waiting[slot] & 7) << SLOT_BITS * slot
        sweep.waiting[slot] -= 1
        finished |= (sweep.waiting[slot] == 0) << slot
    sweep.totals[_BUSY] ^= finished
    place = sweep.totals[LENGTH]
    sweep.cells[place], sweep.touched[place] = cell, touched
    sweep.entering[place], sweep.room[place] = entering, room
    sweep.totals[LENGTH] += 1
    return True


@inlined
def _activate(board: Board, sweep: Sweep, number: int) -> bool:
    slot = 0
    while sweep.totals[_BUSY] >> slot & 1:
        slot += 1
    if slot == SLOTS:
        return False
    sweep.totals[_BUSY] |= 1 << slot
    sweep.stamps[number], sweep.slot_of[number] = sweep.totals[_STAMP], slot
    sweep.numbers[slot], sweep.waiting[slot] = number, board.unknown[number]
    board.stale[number] = 0
    return True


@inlined
def _nearest_to_finished(sweep: Sweep) -> int:
    """Return the active number with the fewest cells to come, or 0 if none is active."""
    busy, slot = sweep.totals[_BUSY], 0
    number, fewest = 0, 9
    while busy >> slot:
        if busy >> slot & 1 and sweep.waiting[slot] < fewest:
            number, fewest = sweep.numbers[slot], sweep.waiting[slot]
        slot += 1
    return number
