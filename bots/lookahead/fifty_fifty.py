"""A fifty-fifty that no other cell can ever settle is guessed first."""

from arena import Cell
from bots.lookahead.position import Position
from bots.lookahead.traps import traps_at, wall_chance


def unavoidable(position: Position) -> Cell | None:
    """A cell of a walled-in pair that is a fifty-fifty unless both are safe.

    Waiting cannot improve its odds, and its number may spare another guess, so it goes first.
    """
    traps = traps_at(position, position.frontier)
    walled_in = (min(t.cells) for t in traps if t.is_pair and wall_chance(position, t) == 1)
    for cell in sorted(walled_in):
        # Each number that touches one of such a pair touches both, so this rules out two mines.
        if any(position.lacks(number) == 1 for number in position.numbers_around(cell)):
            return cell
    return None
