"""Fifty-fifties: two ways to place some mines that no other cell can tell apart.

Two cells side by side can be told apart only from the three cells beyond each end. If all of
those are mines or off the board, the player must guess sooner or later.
"""

from collections.abc import Iterable, Iterator

from arena import Cell
from bots.lookahead.position import Position


def unavoidable(position: Position) -> Cell | None:
    """A cell of a pair that is a fifty-fifty unless both are safe.

    Waiting cannot improve its odds, and its number may spare another guess, so it goes first.
    """
    for cell in sorted(filter(position.numbers_around, position.undecided)):
        walled_in = any(_all_mines(position, cells) for cells in _witnesses(position, cell))
        # Each number that touches one of such a pair touches both, so this rules out two mines.
        if walled_in and any(_lacks(position, near) == 1 for near in position.numbers_around(cell)):
            return cell
    return None


def _witnesses(position: Position, cell: Cell) -> Iterator[list[Cell]]:
    """For each undecided cell beside `cell`, the six cells that could tell the two apart."""
    x, y = cell
    for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
        if (x + dx, y + dy) in position.undecided:
            yield [
                (x + along * dx + across * dy, y + along * dy + across * dx)
                for along in (-1, 2)
                for across in (-1, 0, 1)
            ]


def _all_mines(position: Position, cells: Iterable[Cell]) -> bool:
    """Whether those of `cells` that are on the board are all proven mines."""
    width, height = position.view.width, position.view.height
    on_board = ((x, y) for x, y in cells if 0 <= x < width and 0 <= y < height)
    return all(position.analysis.probability(cell) == 1 for cell in on_board)


def _lacks(position: Position, number: Cell) -> int:
    """How many of an open number's mines are not yet proven."""
    risks = list(map(position.analysis.probability, position.neighbours(number)))
    return (position.view.number(number) or 0) - risks.count(1)
