"""Count one component's layouts, and the mines that each box holds in them, by mine total.

This is dynamic programming: the sweep fills one box at a time. A number's *need* is how many mines
it still lacks. Partial layouts with the same needs can be completed in the same ways, so they merge
into one *state*, and the cost depends on the frontier's width and not its length.

A state packs the needs into one integer, in a *lane* of five bits each. Its counts are a polynomial
that is packed into another integer: *slot* k holds how many of the state's partial layouts have k
mines.
"""

from collections.abc import Iterator
from math import comb, inf
from operator import mul
from typing import NamedTuple

from arena.analysis.frontier import Shape
from arena.analysis.work import Work

_LANE = 5
_GUARD = 16  # This bit is set in every lane, and is cleared by the borrow if a need goes negative.
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_STEPS_PER_BOX = 12  # For its place in the order, and a layer in each direction.

_CACHED_SHAPES = 1024
_CACHED_BOXES = 100  # Larger components seldom recur, and would fill the memory.


class ComponentCounts(NamedTuple):
    """A component's counts by mine total, from `fewest` up. `layouts` is empty if none fits."""

    fewest: int
    layouts: list[int]
    shares: list[list[int]]  # For each box, its mines summed over those layouts.


class _Layer(NamedTuple):
    """The states before a box is filled. Their lowest `dropped` slots, all empty, are removed."""

    box: int
    size: int
    step: int  # What is subtracted from a state for each mine in the box.
    states: dict[int, int]
    dropped: int
    bits: int  # The length of the longest polynomial.

    def ways_back(self, state: int, total: int, slot: int) -> list[int]:
        """Count the partial layouts that reach `state` with `total` mines.

        Item k of the result counts those with k mines in this box. Only states that the sweep
        reached are counted, so a walk back never meets a dead end.
        """
        mask, spare = (1 << slot) - 1, total - self.dropped
        return [
            ways * (self.states.get(state + mines * self.step, 0) >> (spare - mines) * slot & mask)
            for mines, ways in enumerate(_WAYS[self.size][: spare + 1])
        ]


class Sweep(NamedTuple):
    """All the states of a forward sweep over a component, kept for walking back through it."""

    slot: int  # The bits in a slot.
    layers: list[_Layer]
    end: int  # The state in which every number has its mines.
    counts: int  # The polynomial of that state, without its `fewest` empty slots.
    fewest: int


cache: dict[Shape, tuple[ComponentCounts, int]] = {}


def count(shape: Shape, work: Work) -> ComponentCounts:
    """Return the component's counts.

    A cached result is charged its full work, so that the cache never changes an answer.
    """
    if cached := cache.get(shape):
        work.add(cached[1])
        return cached[0]
    before = work.done
    totals = _totals(shape, work)
    if len(shape.sizes) <= _CACHED_BOXES:
        if len(cache) >= _CACHED_SHAPES:
            cache.clear()
        cache[shape] = totals, work.done - before
    return totals


def swept(shape: Shape) -> Sweep:
    """Sweep a component with no work limit. Use it only for one that has already been counted."""
    return _forward(shape, Work(inf))


def fillings(shape: Shape, totals: set[int]) -> dict[int, list[dict[int, int]]]:
    """Return, for each of these mine totals, every way to share the mines among the boxes."""
    sweep, found = swept(shape), {}
    for total in totals:
        paths: list[tuple[int, int, dict[int, int]]] = [(sweep.end, total, {})]
        for layer in reversed(sweep.layers):
            box, step = layer.box, layer.step
            paths = [
                (state + mines * step, left - mines, {**filled, box: mines} if mines else filled)
                for state, left, filled in paths
                for mines, ways in enumerate(layer.ways_back(state, left, sweep.slot))
                if ways
            ]
        found[total] = [filled for _, _, filled in paths]
    return found


def _totals(shape: Shape, work: Work) -> ComponentCounts:
    sweep = _forward(shape, work)
    if not sweep.counts:
        return ComponentCounts(0, [], [])
    shares = _backward(sweep, work)
    mask, bits = (1 << sweep.slot) - 1, sweep.counts.bit_length()
    offsets = range(0, bits, sweep.slot)
    work.add(len(shares) * len(offsets), bits // 8)
    return ComponentCounts(
        sweep.fewest,
        [sweep.counts >> offset & mask for offset in offsets],
        [[share >> offset & mask for offset in offsets] for share in shares],
    )


def _forward(shape: Shape, work: Work) -> Sweep:
    slot = sum(shape.sizes) + 4  # Room for 2**cells layouts, times eight mines in a box.
    state_bits = _LANE * len(shape.needs)
    work.add(_STEPS_PER_BOX * len(shape.sizes), state_bits // 4)
    lanes = [1 << shift for shift in range(0, state_bits, _LANE)]
    steps = [sum(map(lanes.__getitem__, numbers)) for numbers in shape.touches]
    guards = _GUARD * sum(lanes)
    # `room - state` keeps its guards only while each need still fits in the cells to come.
    room = 2 * guards + sum(map(mul, shape.sizes, steps))
    states = {guards + sum(map(mul, shape.needs, lanes)): 1}
    layers, dropped = [], 0
    for box in _sweep_order(shape):
        step, choices = steps[box], _WAYS[shape.sizes[box]]
        bits = max(states.values()).bit_length()
        work.add(len(states) * len(choices), bits + state_bits)
        layers.append(_Layer(box, shape.sizes[box], step, states, dropped, bits))
        room -= shape.sizes[box] * step
        after: dict[int, int] = {}
        for state, counts in states.items():
            for ways in choices:
                if (room - state) & state & guards == guards:
                    after[state] = after.get(state, 0) + counts * ways
                state -= step
                counts <<= slot
        if not after:
            return Sweep(slot, layers, guards, 0, 0)
        states, empty = _drop_empty_slots(after, slot)
        dropped += empty
    return Sweep(slot, layers, guards, states[guards], dropped)


def _backward(sweep: Sweep, work: Work) -> list[int]:
    """Return each box's mines, summed over all the layouts, as a packed polynomial.

    Each state adds the ways to reach it, times the box's mines over all the ways to finish from it.
    """
    slot, shares = sweep.slot, [0] * len(sweep.layers)
    endings, dropped = {sweep.end: 1}, 0
    for box, size, step, states, dropped_before, bits in reversed(sweep.layers):
        choices = _WAYS[size]
        work.multiply(len(states), bits, max(endings.values()).bit_length())
        before, share = {}, 0
        for state, counts in states.items():
            finishes = weighted = 0
            for mines, ways in enumerate(choices):
                if ending := endings.get(state - mines * step):
                    ending = ending * ways << mines * slot
                    finishes += ending
                    weighted += ending * mines
            if finishes:
                before[state] = finishes
                share += counts * weighted
        shares[box] = share >> (sweep.fewest - dropped_before - dropped) * slot
        endings, empty = _drop_empty_slots(before, slot)
        dropped += empty
    return shares


def _drop_empty_slots(states: dict[int, int], slot: int) -> tuple[dict[int, int], int]:
    """Shift out the low slots that no state uses. Keeping them would take quadratic time."""
    used = 0
    for counts in states.values():
        used |= counts
    empty = ((used & -used).bit_length() - 1) // slot
    if empty:
        states = {state: counts >> empty * slot for state, counts in states.items()}
    return states, empty


def _sweep_order(shape: Shape) -> Iterator[int]:
    """Yield the boxes in an order that keeps few numbers half-finished.

    It starts at the far end of the component. Of the numbers that it has started, it always
    finishes the one with the fewest boxes left, or the oldest on a tie.
    """
    waiting: list[list[int]] = [[] for _ in shape.needs]
    for box, numbers in enumerate(shape.touches):
        for number in numbers:
            waiting[number].append(box)

    started = {len(shape.needs) - 1: len(waiting[-1])}
    while started:
        for box in tuple(waiting[min(started, key=started.__getitem__)]):
            yield box
            for number in shape.touches[box]:
                waiting[number].remove(box)
                if waiting[number]:
                    started[number] = len(waiting[number])
                else:
                    started.pop(number, None)
