"""The record of a game: the facts from which it can be replayed and verified."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Literal

from msgspec import Struct, json, to_builtins

from arena.game.rules import Rules
from arena.game.status import Status
from arena.game.view import Cell, FirstClick

RECORD_FORMAT = 1
RecordKind = Literal["race", "solo", "tournament"]
_LATER_RULES = "pace", "seats", "locked"


class Move(Struct, frozen=True, gc=False):
    """The cells that one request opened, in order. A move with no cells is a resignation."""

    player: str
    seconds: float
    cells: list[Cell]


class Standing(Struct, frozen=True):
    """How one racer ended a race."""

    name: str
    status: Status
    place: int | None
    seconds: float | None
    opened: int


class Record(Struct, frozen=True, omit_defaults=True):
    """A finished game. It is a stored format, so fields are only added."""

    format: int
    kind: RecordKind
    race: int
    rules: Rules
    start: Cell
    start_chosen: bool  # True if a player or an organiser chose it, and not the secret.
    commitment: str | None
    secret: str | None  # None for a layout that came from a file.
    mines: list[Cell]
    players: list[str]
    moves: list[Move]
    winner: str | None
    standings: list[Standing]
    first_click: FirstClick = FirstClick.ZERO


def record_json(record: Record) -> bytes:
    """Return the content of a record's file.

    A rule that was added after the first release is left out while it has its default, so that
    the same game gives the same file in every release.
    """
    fields, defaults = to_builtins(record), Rules()
    for rule in _LATER_RULES:
        if getattr(record.rules, rule) == getattr(defaults, rule):
            del fields["rules"][rule]
    return json.encode(fields) + b"\n"


def race_points(standings: Sequence[Standing]) -> dict[str, float]:
    """Give each racer a point for everyone behind them, and half a point for each tie."""

    def result(standing: Standing) -> tuple[float, int]:
        return standing.place or inf, -standing.opened

    points: dict[str, float] = {}
    behind = len(standings)
    for _, group in groupby(sorted(standings, key=result), result):
        tied = list(group)
        behind -= len(tied)
        points |= {standing.name: behind + (len(tied) - 1) / 2 for standing in tied}
    return points
