"""Fifty-fifties: two ways to place some mines that no other cell can tell apart.

Two cells side by side can be told apart only from the three cells beyond each end. The two
diagonals of a square can be told apart only from the four cells beyond its corners. If all of
those are mines or off the board, the player must guess sooner or later.
"""

from collections.abc import Iterable, Iterator
from math import prod

from arena import Cell
from bots.lookahead.position import Position


def unavoidable(position: Position) -> Cell | None:
    """A cell of a pair that is a fifty-fifty unless both are safe.

    Waiting cannot improve its odds, and its number may spare another guess, so it goes first.
    """
    for cell in sorted(filter(position.numbers_around, position.undecided)):
        walled_in = any(
            position.undecided.isdisjoint(witnesses) and _all_mines(position, witnesses) == 1
            for _, witnesses in _pairs(position, cell)
        )
        # Each number that touches one of such a pair touches both, so this rules out two mines.
        if walled_in and any(_lacks(position, near) == 1 for near in position.numbers_around(cell)):
            return cell
    return None


def pair_threat(position: Position, cell: Cell) -> float:
    """Roughly, the chance that `cell` is the mine of a pair that ends as a fifty-fifty."""
    return sum(
        _all_mines(position, witnesses)
        * min(_all_mines(position, [cell]), _all_mines(position, [other]))
        for other, witnesses in _pairs(position, cell)
    )


def square_threat(position: Position, cell: Cell) -> float:
    """Roughly, the chance that `cell` is a mine of a square that ends as a fifty-fifty."""
    x, y = cell
    threat = 0.0
    for dx, dy in (1, 1), (1, -1), (-1, 1), (-1, -1):
        own, other = [cell, (x + dx, y + dy)], [(x + dx, y), (x, y + dy)]
        if position.undecided.issuperset(own + other):
            witnesses = [(x + i * dx, y + j * dy) for i in (-1, 2) for j in (-1, 2)]
            diagonal = min(_all_mines(position, own), _all_mines(position, other))
            threat += _all_mines(position, witnesses) * diagonal
    return threat


def _pairs(position: Position, cell: Cell) -> Iterator[tuple[Cell, list[Cell]]]:
    """Each undecided cell beside `cell`, and the six cells that could tell the two apart."""
    x, y = cell
    for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
        if (other := (x + dx, y + dy)) in position.undecided:
            yield (
                other,
                [
                    (x + along * dx + across * dy, y + along * dy + across * dx)
                    for along in (-1, 2)
                    for across in (-1, 0, 1)
                ],
            )


def _all_mines(position: Position, cells: Iterable[Cell]) -> float:
    """The chance that those of `cells` that are on the board are all mines, if independent."""
    width, height = position.view.width, position.view.height
    return prod(
        position.analysis.probability((x, y)) or 0
        for x, y in cells
        if 0 <= x < width and 0 <= y < height
    )


def _lacks(position: Position, number: Cell) -> int:
    """How many of an open number's mines are not yet proven."""
    risks = list(map(position.analysis.probability, position.neighbours(number)))
    return (position.view.number(number) or 0) - risks.count(1)
