"""How large a room is, in the counts that decide its time, memory and disk."""

from typing import NamedTuple

from arena.referee.race import Race


class RoomSize(NamedTuple):
    """None of these depends on where the mines are."""

    members: int
    cells: int = 0  # Of one board.
    mines: int = 0
    boards: int = 0
    marks: int = 0


def size_of(race: Race | None, members: int) -> RoomSize:
    if race is None:
        return RoomSize(members)
    rules, boards = race.rules, race.boards.values()
    marks = sum([len(board.marks) for board in boards])
    return RoomSize(members, rules.width * rules.height, rules.mines, len(boards), marks)
