"""List the layouts one by one, for a position that has few."""

from collections.abc import Sequence
from itertools import chain, combinations, product

from arena.analysis.exact import Counted
from arena.analysis.sweep import fillings

Mines = tuple[int, ...]


def list_layouts(counted: Counted, rest: Sequence[int], mines: int) -> list[Mines]:
    """Return every way to put `mines` mines in the components and the `rest` cells.

    Only mine totals that the other parts can complete are tried, so no intermediate list is longer
    than the result.
    """
    # A set of mine totals is an integer, with bit k set if k is in it.
    possible = [
        [total for total, layouts in enumerate(counts.layouts, counts.fewest) if layouts]
        for _, counts in counted
    ]
    beyond = [(2 << len(rest)) - 1]
    for totals in reversed(possible):
        beyond.append(_sums(beyond[-1], totals))
    beyond.pop()

    partial: dict[int, list[Mines]] = {mines: [()]}  # Keyed by the mines left to place.
    for (component, _), totals in zip(counted, possible, strict=True):
        later = beyond.pop()
        fits = [
            (left, total)
            for left in partial
            for total in totals
            if total <= left and later >> left - total & 1
        ]
        own = {
            total: [cells for filled in ways for cells in _placings(component.boxes, filled)]
            for total, ways in fillings(component.shape, {total for _, total in fits}).items()
        }
        extended: dict[int, list[Mines]] = {}
        for left, total in fits:
            layouts = extended.setdefault(left - total, [])
            layouts += [start + cells for start in partial[left] for cells in own[total]]
        partial = extended
    return [
        start + cells
        for left, starts in partial.items()
        for cells in combinations(rest, left)
        for start in starts
    ]


def _sums(totals: int, addends: list[int]) -> int:
    sums = 0
    for addend in addends:
        sums |= totals << addend
    return sums


def _placings(boxes: list[list[int]], filled: dict[int, int]) -> list[Mines]:
    """Return every choice of cells that gives each box its number of mines."""
    choices = [combinations(boxes[box], mines) for box, mines in filled.items()]
    return [tuple(chain.from_iterable(chosen)) for chosen in product(*choices)]
