"""Build what may be said of a room and its race. Only the two results read the mines."""

from msgspec.structs import asdict, replace

from arena.game import FLAGGED, Mark, name_key, race_points
from arena.protocol import (
    BoardInfo,
    MemberInfo,
    PageResult,
    PageStanding,
    RaceInfo,
    RacerInfo,
    Result,
    RoomPage,
)
from arena.referee.board import Board
from arena.referee.layout import commitment
from arena.referee.points_table import PointsTable
from arena.referee.race import Race
from arena.referee.roster import Roster, role


def members(roster: Roster, table: PointsTable) -> list[MemberInfo]:
    return [
        MemberInfo(
            name=member.name,
            role=role(member),
            connected=member.away_since is None,
            wins=table.wins_of(member.name) if member.race else 0,
            bot=member.bot,
            waiting=member.wants_seat and not member.seated,
        )
        for member in roster.members
    ]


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


def page_result(race: Race) -> PageResult:
    assert race.over, "the mines stay secret until the race is over"
    standings = race.standings()
    points = race_points(standings)
    rows = [
        PageStanding(**asdict(row), points=points[row.name], hit=race.boards[row.name].hit)
        for row in standings
    ]
    return PageResult(race.winner, rows, race.boards[standings[0].name].solution())


def without_names(page: RoomPage, banned: set[str]) -> RoomPage:
    """Take banned names out of the page's races. `banned` holds their keys."""

    def shown(name: str | None) -> str | None:
        return name if name and name_key(name) not in banned else None

    if ended := page.result:
        standings = [row for row in ended.standings if shown(row.name)]
        ended = replace(ended, winner=shown(ended.winner), standings=standings)
    return replace(
        page,
        racers=[racer for racer in page.racers if shown(racer.name)],
        places={name: place for name, place in page.places.items() if shown(name)},
        previous_winner=shown(page.previous_winner),
        result=ended,
    )
