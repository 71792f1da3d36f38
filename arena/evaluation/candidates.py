"""Choose the cells to evaluate: those that were asked for, or else a shortlist."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, product

from arena.evaluation.dead import living_cells
from arena.evaluation.fifty_fifty import fifty_fifties, unbeatable_cells
from arena.evaluation.position import Position
from arena.game import BadInput, Cell, NotCells, as_cells

MOST_FRONTIER, MOST_INLAND = 9, 4
WINDOW = 0.75  # A candidate needs at least this share of the highest appeal.
# The bonuses, as shares of a guess's safety, for a certain zero and for proving a number's mines.
ZERO_BONUS = SETTLING_BONUS = 0.08
_FIRST_CELLS = 4  # On a blank board, the side of the square of candidates in one corner.


def asked_for(position: Position, cells: Cell | Iterable[Cell]) -> list[Cell]:
    """Return `cells` as a list with no repeats. Raises `BadInput` unless each can be opened."""
    view = position.view
    try:
        asked = list(dict.fromkeys(as_cells(cells)))
    except NotCells as error:
        raise BadInput(f"the cells are {error}") from None
    for x, y in asked:
        if not (0 <= x < view.width and 0 <= y < view.height):
            raise BadInput(f"({x}, {y}) is off the {view.width}x{view.height} board")
        if (x, y) in position.opened:
            raise BadInput(f"({x}, {y}) is open already")
        if not position.opened and view.start and (x, y) != tuple(view.start):
            raise BadInput(f"on this blank board only the start cell, {view.start}, is evaluated")
    return asked


def shortlist(position: Position) -> list[Cell]:
    """Return the few cells that are worth playing out. The safest cell is always among them."""
    if not position.opened:
        return _first_cells(position)
    if position.analysis.safe:
        return position.analysis.safe[:1]

    appeal = partial(_appeal, position)
    frontier = sorted(living_cells(position, position.frontier), key=appeal, reverse=True)
    inland = sorted(living_cells(position, sorted(position.inland)), key=appeal, reverse=True)
    promising = frontier[:MOST_FRONTIER] + inland[:MOST_INLAND]
    floor = WINDOW * max(map(appeal, promising), default=0)
    cells = [cell for cell in promising if appeal(cell) >= floor]
    safest = next(position.analysis.guesses())[0]
    unavoidable = unbeatable_cells(position)[:1] or chain.from_iterable(fifty_fifties(position))
    return list(dict.fromkeys([*unavoidable, *cells, safest]))


def _appeal(position: Position, cell: Cell) -> float:
    """Return the cell's safety, with a bonus if opening it is likely to prove other cells."""
    settles = any(
        len(position.undecided_around(number)) == position.lacks(number) + 1
        for number in position.numbers_around(cell)
    )
    bonus = ZERO_BONUS * position.zero_chance(cell) + SETTLING_BONUS * settles
    # Round, so that floating-point error, which depends on the factors' order, breaks no tie.
    return round((1 - position.risk(cell)) * (1 + bonus), 9)


def _first_cells(position: Position) -> list[Cell]:
    """Return cells near one corner, without those that are mirror images of others."""
    view = position.view
    if view.start:
        return asked_for(position, view.start)
    columns = range(min(_FIRST_CELLS, (view.width + 1) // 2))
    rows = range(min(_FIRST_CELLS, (view.height + 1) // 2))
    return [(x, y) for y, x in product(rows, columns) if x >= y or view.width != view.height]
