"""What a server gives as JSON over plain HTTP: a room's live page and invitation, and ladders."""

from msgspec import Struct

from arena.game import Cell, Phase, Standing
from arena.protocol.messages import RacerInfo, TableRow


class PageStanding(Standing, frozen=True):
    """A standing, with the points that it earned and the mine that the racer hit."""

    points: float
    hit: Cell | None


class PageResult(Struct, frozen=True):
    """How a race ended. `board` has a string for each row: the numbers, and `*` for a mine."""

    winner: str | None
    standings: list[PageStanding]
    board: list[str]


class RoomPage(Struct, frozen=True):
    """What `GET /CODE.json` gives. Only `result` can hold mines, and it is None during a race."""

    phase: Phase
    race: int
    racers: list[RacerInfo]
    places: dict[str, int]  # Of the racers who have cleared the board.
    table: list[TableRow]
    level: str
    next_level: str
    safe_cells: int
    clock: float | None  # It is below zero in a countdown, and None between races.
    seats: int
    seated: list[str]
    waiting: list[str]  # For a seat.
    locked: bool
    previous_winner: str | None  # The winner of race number `race - 1`.
    result: PageResult | None


class PageInvitation(Struct, frozen=True):
    """What `GET /invitation.json` gives. `address` is None if no guest can reach the server."""

    address: str | None
    qr: list[str]  # A string for each row, with `1` for black and `0` for white.


class LadderStanding(Struct):
    """One name's row. `played` and `cleared` cover only the latest games, which count."""

    name: str
    rank: int | None
    played: int
    cleared: int
    interval: tuple[float, float]
    bot: bool


class LadderInfo(Struct, frozen=True):
    """One level's ladder."""

    level: str
    standings: list[LadderStanding]


class Ladders(Struct, frozen=True):
    """All of a server's ladders, as `GET /ladder.json` and `arena ladder --json` give them."""

    ladders: list[LadderInfo]
