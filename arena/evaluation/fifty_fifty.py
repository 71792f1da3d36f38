"""Find the fifty-fifties that no other cell can ever settle, and which half of each to guess.

Waiting cannot improve the odds of one, and the numbers of the half that is opened may spare another
guess. So no move beats guessing a half at once, if it reveals all that the other half would. The
cells of a pair always reveal the same. The halves of a chain may not, and if each reveals something
of its own, it can even pay to wait and see which is needed.
"""

from collections.abc import Iterator
from itertools import chain

from arena.evaluation.position import Position
from arena.game import Cell

Halves = tuple[set[Cell], set[Cell]]  # The mines are all in one half, or all in the other.


def fifty_fifties(position: Position) -> list[list[Cell]]:
    """Return the cells of each pair, or chain of pairs, whose halves nothing can tell apart."""
    found = dict.fromkeys(tuple(sorted(one | other)) for one, other in _unavoidable(position))
    return list(map(list, found))


def unbeatable_cells(position: Position) -> list[Cell]:
    """Return the cells that are proven, with no search, to be as good as any other.

    They are the safe cells, and then each half of a fifty-fifty that reveals all that the other
    half would.
    """
    cells = list(position.analysis.safe)
    for one, other in _unavoidable(position):
        first = one if _reveals_as_much(position, one, other) else set()
        second = other if _reveals_as_much(position, other, one) else set()
        cells += sorted(first | second)
    return list(dict.fromkeys(cells))


def _unavoidable(position: Position) -> Iterator[Halves]:
    candidates = chain(_pairs(position), _chains(position))
    return (halves for halves in candidates if _is_walled_in(position, *halves))


def _reveals_as_much(position: Position, half: set[Cell], other: set[Cell]) -> bool:
    """Return whether each number that `other` would show is a sum of those that `half` would.

    Either guess settles both halves, so only the undecided cells outside them matter.
    """
    own = {position.undecided_around(cell) - half - other for cell in half}
    for cell in other:
        counted = position.undecided_around(cell) - half - other
        parts = [part for part in own if part <= counted]
        if counted not in own and sorted(chain.from_iterable(parts)) != sorted(counted):
            return False
    return True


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
