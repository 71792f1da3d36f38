"""Build what may be said of a race. Only `result` reads the mines."""

from arena.game import FLAGGED, Mark
from arena.protocol import BoardInfo, RaceInfo, RacerInfo, Result
from arena.referee.board import Board
from arena.referee.layout import commitment
from arena.referee.race import Race


def racers(race: Race) -> list[RacerInfo]:
    return [RacerInfo(name, board.opened, board.status) for name, board in race.boards.items()]


def race_info(race: Race, clock: float | None) -> RaceInfo:
    start = race.layout.start if race.layout else None
    return RaceInfo(race.rules, start, commitment(race.secret), clock, racers(race))


def board_info(board: Board) -> BoardInfo:
    rows = board.rows()
    for (x, y), mark in board.marks.items():
        if mark is Mark.FLAG:
            rows[y] = rows[y][:x] + FLAGGED + rows[y][x + 1 :]
    marks = [(x, y, mark) for (x, y), mark in sorted(board.marks.items())]
    return BoardInfo(rows, marks, board.status, board.hit)


def result(race: Race) -> Result:
    assert race.over, "the mines stay secret until the race is over"
    mines = list(race.layout.mines) if race.layout else []
    return Result(race.number, race.winner, race.standings(), mines, race.secret.hex())
