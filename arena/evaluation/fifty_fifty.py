"""Find the fifty-fifties that no other cell can ever settle.

No move beats guessing one at once: waiting cannot improve its odds, and its number may spare
another guess.
"""

from collections.abc import Iterator
from itertools import chain

from arena.evaluation.position import Position
from arena.game import Cell

Halves = tuple[set[Cell], set[Cell]]  # The mines are all in one half, or all in the other.


def fifty_fifties(position: Position) -> list[list[Cell]]:
    """Return the cells of each pair, or chain of pairs, whose halves nothing can tell apart."""
    found = {
        tuple(sorted(one | other)): None
        for one, other in chain(_pairs(position), _chains(position))
        if _is_walled_in(position, one, other)
    }
    return list(map(list, found))


def _is_walled_in(position: Position, one: set[Cell], other: set[Cell]) -> bool:
    """Return whether the halves look alike to the mine total and to every cell that may open."""
    both, neighbours = one | other, position.neighbours
    return len(one) == len(other) and all(
        len(neighbours(near) & one) == len(neighbours(near) & other) or position.risk(near) == 1
        for near in position.around(both) - both
    )


def _pairs(position: Position) -> Iterator[Halves]:
    """Yield each pair of adjacent cells that are equally risky and hold at most one mine."""
    for (x, y), risk in position.frontier.items():
        for beside in (x + 1, y), (x, y + 1):
            if position.frontier.get(beside) == risk:
                numbers = position.numbers_around((x, y)) & position.neighbours(beside)
                if 1 in map(position.lacks, numbers):
                    yield {(x, y)}, {beside}


def _chains(position: Position) -> Iterator[Halves]:
    """Yield the two halves of each chain of cells at 50% that alternate between mine and safe.

    Two cells are linked in a chain if they are the only undecided neighbours of some number.
    """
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
