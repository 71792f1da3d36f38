"""How large a room is, in the counts that decide its time, memory and disk."""

from typing import NamedTuple

from arena.referee.race import Race


class RoomSize(NamedTuple):
    """A room's counts. None of them depends on where the mines are."""

    members: int
    names: int = 0  # In the table of points and the list of bans.
    cells: int = 0  # On one board.
    mines: int = 0
    boards: int = 0
    marks: int = 0


def size_of(race: Race | None, members: int, names: int) -> RoomSize:
    if race is None:
        return RoomSize(members, names)
    rules, boards = race.rules, race.boards.values()
    marks = sum([len(board.marks) for board in boards])
    return RoomSize(members, names, rules.width * rules.height, rules.mines, len(boards), marks)
