"""A fifty-fifty that no other cell can ever settle is guessed first.

Waiting cannot improve its odds, and its number may spare another guess.
"""

from collections.abc import Iterator
from itertools import chain

from arena import Cell
from arena_bots.lookahead.position import Position

Halves = tuple[set[Cell], set[Cell]]  # The mines are in one or in the other.


def unavoidable(position: Position) -> Cell | None:
    """A cell of a walled-in pair or chain, if there is one."""
    for one, other in chain(_pairs(position), _chains(position)):
        if _is_walled_in(position, one, other):
            return min(one | other)
    return None


def _is_walled_in(position: Position, one: set[Cell], other: set[Cell]) -> bool:
    """Whether the mine total, and every cell that might ever show a number, sees both alike."""
    both, neighbours = one | other, position.neighbours
    return len(one) == len(other) and all(
        len(neighbours(near) & one) == len(neighbours(near) & other) or position.risk(near) == 1
        for near in position.around(both) - both
    )


def _pairs(position: Position) -> Iterator[Halves]:
    """Cells side by side, as risky as each other, that hold one mine or none."""
    for (x, y), risk in position.frontier.items():
        for beside in (x + 1, y), (x, y + 1):
            if position.frontier.get(beside) == risk:
                numbers = position.numbers_around((x, y)) & position.neighbours(beside)
                if 1 in map(position.lacks, numbers):
                    yield {(x, y)}, {beside}


def _chains(position: Position) -> Iterator[Halves]:
    """Cells at even odds, linked by numbers that see just two, so that every other is a mine."""
    even = {cell for cell, risk in position.frontier.items() if risk == 0.5}
    while even:
        ends = {min(even)}
        one, other = set(ends), set[Cell]()
        while linked := _linked(position, ends) - other:
            ends = _linked(position, linked) - one
            other |= linked
            one |= ends
        even -= one | other
        yield one, other


def _linked(position: Position, cells: set[Cell]) -> set[Cell]:
    sights = map(position.undecided_around, position.opened & position.around(cells))
    return {cell for sight in sights if len(sight) == 2 for cell in sight - cells}
