"""A layout as a file gives it, and the checks that it must pass to be played."""

from functools import cache
from itertools import product
from typing import NamedTuple

from arena.game import BadInput, Cell, Level, neighbours
from arena.referee import Layout


class Draft(NamedTuple):
    """A layout as it was read, not yet checked."""

    place: str  # Where the layout is in its file, such as "line 3".
    width: int
    height: int
    mines: list[Cell]
    start: Cell | None = None

    def layout(self, start: Cell | None) -> Layout:
        """Check the draft. Play begins at `start`, its own start cell or its first zero."""
        try:
            level = Level(self.width, self.height, len(self.mines))
            mines = _checked(level, self.mines)
            start = start or self.start or _first_zero(level, mines)
            if start not in level or start in mines:
                problem = "is a mine" if start in mines else "is off the board"
                raise BadInput(f"the start cell {start[0]},{start[1]} {problem}")
        except BadInput as error:
            raise BadInput(f"{self.place}: {error}") from None
        return Layout(level, start, tuple(map(_shared, sorted(mines, key=lambda c: c[::-1]))))


def _checked(level: Level, mines: list[Cell]) -> set[Cell]:
    seen: set[Cell] = set()
    for mine in mines:
        if mine not in level or mine in seen:
            problem = "is listed twice" if mine in seen else "is off the board"
            raise BadInput(f"the mine at {mine[0]},{mine[1]} {problem}")
        seen.add(mine)
    return seen


def _first_zero(level: Level, mines: set[Cell]) -> Cell:
    for y, x in product(range(level.height), range(level.width)):
        if mines.isdisjoint([(x, y), *neighbours(x, y, level.width, level.height)]):
            return x, y
    raise BadInput("no cell shows a zero, so choose the start cell with --start")


@cache
def _shared(cell: Cell) -> Cell:
    """Let all layouts share one tuple for each cell, which cuts their memory to an eighth."""
    return cell
