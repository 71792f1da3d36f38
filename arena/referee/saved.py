"""The facts that a room is rebuilt from.

They are a stored format. A new field needs a default, and any other change needs a migration in
`server/schema.py`.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from arena.game import Cell, Level, Mark, Move, Record, Rules, name_key
from arena.referee.race import Race


class RoomKind(StrEnum):
    """What a room is for."""

    SHARED = auto()
    SOLO = auto()
    RANKED = auto()


class PasswordHash(Struct, frozen=True):
    """A password's salted hash, which is stored instead of the password."""

    salt: bytes
    digest: bytes


class Member(Struct, eq=False):
    """Someone with a place in a room, connected or not."""

    name: str
    bot: bool
    wants_seat: bool
    password: PasswordHash | None = None
    tokens: list[str] = []  # SHA-256 hashes, one for each device.
    seated: bool = False
    race: int = 0  # The last race in which they were given a board.
    away_since: float | None = None


class Totals(Struct):
    """One name's totals in a room."""

    name: str
    points: float = 0.0
    wins: int = 0
    races: int = 0
    race: int = 0  # The last race in which the name was given a board.


class Stopwatch(Struct):
    """A race's clock. Its times, like all of a room's, skip the server's downtime."""

    zero: float | None = None
    stopped: float | None = None

    def read(self, now: float) -> float | None:
        if self.zero is None:
            return None
        return round((now if self.stopped is None else self.stopped) - self.zero, 6)

    def stop(self, now: float) -> None:
        if self.zero is not None and self.stopped is None:
            self.stopped = now

    def resume(self, now: float) -> None:
        if self.zero is not None and self.stopped is not None:
            self.zero, self.stopped = self.zero + now - self.stopped, None


class SavedRace(Struct, frozen=True):
    """A race without its moves, which are saved one by one."""

    number: int
    rules: Rules
    secret: bytes
    players: list[str]
    start: Cell | None
    mines: tuple[Cell, ...]
    begun: bool
    over: bool
    clock: Stopwatch

    @classmethod
    def of(cls, race: Race, clock: Stopwatch) -> "SavedRace":
        start, mines = (race.layout.start, race.layout.mines) if race.layout else (None, ())
        return cls(
            number=race.number,
            rules=race.rules,
            secret=race.secret,
            players=list(race.boards),
            start=start,
            mines=mines,
            begun=race.begun,
            over=race.over,
            clock=clock,
        )


class SavedRoom(Struct, frozen=True):
    """A room without its moves and marks."""

    kind: RoomKind
    rules: Rules
    members: list[Member]
    host: str | None
    hostless_since: float | None
    race: SavedRace | None
    owner: str | None = None
    absent: list[Member] = []
    banned: list[str] = []
    scores: list[Totals] = []
    previous_winner: str | None = None

    @property
    def names(self) -> int:
        """How many names the room remembers in its table and its bans."""
        return len(self.scores) + len(self.banned)

    @property
    def dormant_since(self) -> float | None:
        """When the player left, if nothing but expiry can happen in this room until they return."""
        clock_runs = self.kind is RoomKind.RANKED and self.race and not self.race.over
        return None if self.kind is RoomKind.SHARED or clock_runs else self.members[0].away_since


class LadderGames(Struct, frozen=True):
    """One name's games on one ladder."""

    room: str | None = None
    total: int = 0
    outcomes: bytes = b""  # A bit for each of the latest games, the last one lowest: 1 is cleared.
    played_at: float = 0


class Claim(Struct, frozen=True):
    """A name on the ladders, how its holder proves it, and its games."""

    name: str
    bot: bool
    password: PasswordHash | None
    tokens: list[str]  # SHA-256 hashes, one for each device.
    seen_at: float
    games: dict[str, LadderGames] = {}  # By level, as `WxH/M`.

    @property
    def key(self) -> str:
        return name_key(self.name)

    def on(self, level: Level) -> LadderGames:
        return self.games.get(str(level)) or LadderGames()


class SavedMark(NamedTuple):
    """One player's mark on one cell."""

    player: str
    cell: Cell
    mark: Mark


class WholeRoom(NamedTuple):
    """All that is saved of a room."""

    room: SavedRoom
    play: list[Move | SavedMark]  # The moves in order, then the marks.


class RaceEnded(NamedTuple):
    """A record to keep. A room holds no moves in memory, so the store adds those that it saved."""

    record: Record


class NewRace:
    """Delete the moves and marks of the room's previous race."""


class RoomClosed:
    """Delete everything of the room except its records."""


Save = SavedRoom | Move | SavedMark | RaceEnded | NewRace | RoomClosed | Claim
