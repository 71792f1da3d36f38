"""The record of a game: the facts from which it can be replayed and verified."""

from typing import Literal

from msgspec import Struct, json, to_builtins

from arena.game.rules import Rules
from arena.game.status import Status
from arena.game.view import Cell, FirstClick

RECORD_FORMAT = 1
RecordKind = Literal["race", "solo", "tournament"]


class Move(Struct, frozen=True, gc=False):
    """The cells that one request opened, in order. No cells is a resignation."""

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
    start_chosen: bool  # By a player or an organiser; otherwise it follows from the secret.
    commitment: str | None
    secret: str | None  # None for a layout that came from a file.
    mines: list[Cell]
    players: list[str]
    moves: list[Move]
    winner: str | None
    standings: list[Standing]
    first_click: FirstClick = FirstClick.ZERO


def record_json(record: Record) -> bytes:
    """The content of a record's file. With no `pace` it is just as the first release wrote it."""
    fields = to_builtins(record)
    if record.rules.pace is None:
        del fields["rules"]["pace"]
    return json.encode(fields) + b"\n"
