"""Group the unknown cells that touch a number into boxes, and the boxes into components."""

from typing import NamedTuple

from arena.analysis.settle import UNKNOWN, Settled


class Shape(NamedTuple):
    """All that counting needs to know of a component, wherever on the board it lies."""

    needs: tuple[int, ...]  # For each number, the mines that it lacks.
    sizes: tuple[int, ...]  # For each box, how many cells it has.
    touches: tuple[tuple[int, ...], ...]  # For each box, its numbers, as indexes into `needs`.


class Component(NamedTuple):
    """Boxes that are linked by shared numbers. A box is all the cells with the same numbers."""

    shape: Shape
    boxes: list[list[int]]
    first_number: int


def split(settled: Settled) -> list[Component]:
    return linked(settled.needs, _touched(settled))


def linked(lacking: dict[int, int], touched: dict[int, tuple[int, ...]]) -> list[Component]:
    """Return the components, given the mines that each number lacks and each cell's numbers."""
    boxes: dict[tuple[int, ...], list[int]] = {}
    for cell, numbers in touched.items():
        boxes.setdefault(numbers, []).append(cell)
    boxes_of: dict[int, list[tuple[int, ...]]] = {number: [] for number in lacking}
    for numbers in boxes:
        for number in numbers:
            boxes_of[number].append(numbers)

    components = []
    for first in lacking:
        if boxes_of[first][0] not in boxes:
            continue
        rank = {first: 0}
        reached = [first]
        cells, touches = [], []
        for number in reached:
            for numbers in boxes_of[number]:
                if numbers in boxes:
                    cells.append(boxes.pop(numbers))
                    for other in numbers:
                        if other not in rank:
                            rank[other] = len(reached)
                            reached.append(other)
                    touches.append(tuple(map(rank.__getitem__, numbers)))
        needs = tuple(map(lacking.__getitem__, reached))
        shape = Shape(needs, tuple(map(len, cells)), tuple(touches))
        components.append(Component(shape, cells, first))
    return components


def _touched(settled: Settled) -> dict[int, tuple[int, ...]]:
    """Return the numbers beside each unknown cell that has any."""
    down, cells = settled.stride, settled.cells
    steps = (-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1)
    touched: dict[int, tuple[int, ...]] = {}
    for number in settled.needs:
        for step in steps:
            if cells[number + step] == UNKNOWN:
                cell = number + step
                touched[cell] = (*touched.get(cell, ()), number)
    return touched
