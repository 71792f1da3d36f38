"""Count one component's layouts, and each box's share of them, by mine total.

The sweep fills one box at a time. Partial layouts that leave every number the same need have
the same futures, so they merge into one *state*: the cost follows the frontier's width and not
its length. A state packs the needs into one integer, five bits each. Its value packs a polynomial
into another: slot k holds how many of those partial layouts have k mines.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from arena.analysis.frontier import Shape
from arena.analysis.order import sweep_order
from arena.analysis.work import Work

_LANE = 5
_GUARD = 16  # Set in every lane; a need that falls below zero borrows it.
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_CACHED_BOXES = 100  # Larger components seldom recur, and would fill the memory.


class Tally(NamedTuple):
    """Counts for each mine total, from `fewest` up. `layouts` is empty if none fits."""

    fewest: int
    layouts: list[int]
    shares: list[list[int]]  # For each box, its mines summed over those layouts.
    work: int


class _Layer(NamedTuple):
    """The states before a box is filled, without the `dropped` low slots that all left empty."""

    box: int
    step: int  # What one mine in the box takes from a state.
    states: dict[int, int]
    dropped: int


def count(shape: Shape) -> Tally | None:
    """The component's tally, or None if it alone is past the work limit."""
    return _count_cached(shape) if len(shape.sizes) <= _CACHED_BOXES else _count(shape)


def _count(shape: Shape) -> Tally | None:
    slot = sum(shape.sizes) + 4  # Room for 2**cells layouts, times eight mines in a box.
    guards = sum(_GUARD << _LANE * number for number in range(len(shape.needs)))
    work = Work()
    layers, states, fewest = _forward(shape, slot, guards, work)
    if work.exhausted:
        return None
    if not states:
        return Tally(0, [], [], work.done)

    whole, mask = states[guards], (1 << slot) - 1
    offsets = range(0, whole.bit_length(), slot)
    shares = _backward(shape, slot, guards, layers, fewest)
    return Tally(
        fewest,
        [whole >> offset & mask for offset in offsets],
        [[share >> offset & mask for offset in offsets] for share in shares],
        work.done,
    )


_count_cached = lru_cache(maxsize=1024)(_count)


def _forward(
    shape: Shape, slot: int, guards: int, work: Work
) -> tuple[list[_Layer], dict[int, int], int]:
    """Every layer, then the states after the last box and the slots dropped from them."""
    steps = [sum(1 << _LANE * number for number in numbers) for numbers in shape.touches]
    # `room - state` keeps its guards only while each need still fits in the cells to come.
    room = 2 * guards + sum(size * step for size, step in zip(shape.sizes, steps, strict=True))
    states = {guards + sum(need << _LANE * n for n, need in enumerate(shape.needs)): 1}
    layers, dropped = [], 0
    for box in sweep_order(shape):
        step, choices = steps[box], _WAYS[shape.sizes[box]]
        work.add(len(states) * len(choices), max(states.values()).bit_length())
        if work.exhausted:
            break
        layers.append(_Layer(box, step, states, dropped))
        room -= shape.sizes[box] * step
        after: dict[int, int] = {}
        for state, counts in states.items():
            for ways in choices:
                if (room - state) & state & guards == guards:
                    after[state] = after.get(state, 0) + counts * ways
                state -= step
                counts <<= slot
        if not after:
            return layers, after, 0
        states, empty = _drop_empty_slots(after, slot)
        dropped += empty
    return layers, states, dropped


def _backward(shape: Shape, slot: int, guards: int, layers: list[_Layer], fewest: int) -> list[int]:
    """Each box's share: the ways to reach a state, times its mines in the ways to finish."""
    shares = [0] * len(layers)
    endings, dropped = {guards: 1}, 0
    for layer in reversed(layers):
        choices, step = _WAYS[shape.sizes[layer.box]], layer.step
        before, share = {}, 0
        for state, counts in layer.states.items():
            finishes = weighted = 0
            for mines, ways in enumerate(choices):
                if ending := endings.get(state - mines * step):
                    ending = ending * ways << mines * slot
                    finishes += ending
                    weighted += ending * mines
            if finishes:
                before[state] = finishes
                share += counts * weighted
        shares[layer.box] = share >> (fewest - layer.dropped - dropped) * slot
        endings, empty = _drop_empty_slots(before, slot)
        dropped += empty
    return shares


def _drop_empty_slots(states: dict[int, int], slot: int) -> tuple[dict[int, int], int]:
    """Shift out the low slots that no state uses, which would make long frontiers quadratic."""
    used = 0
    for counts in states.values():
        used |= counts
    empty = ((used & -used).bit_length() - 1) // slot
    if empty:
        states = {state: counts >> empty * slot for state, counts in states.items()}
    return states, empty
