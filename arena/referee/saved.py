"""The facts that a room is rebuilt from. These are a stored format: add, but never change."""

from typing import NamedTuple

from msgspec import Struct

from arena.game import Cell, Level, Mark, Move, Record, Rules, name_key
from arena.referee.race import Race


class PasswordHash(Struct, frozen=True):
    """What is kept in a password's place."""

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
    wins: int = 0
    race: int = 0  # The last race in which they were given a board.
    away_since: float | None = None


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

    solo: bool
    rules: Rules
    members: list[Member]
    host: str | None
    hostless_since: float | None
    race: SavedRace | None
    ranked: bool = False

    @property
    def dormant_since(self) -> float | None:
        """When the player left, if this is a solo game in which only expiry can now happen."""
        clock_runs = self.ranked and self.race and not self.race.over
        return self.members[0].away_since if self.solo and not clock_runs else None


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
    """The moves and marks of the room's last race can go."""


class RoomClosed:
    """All of the room can go but its records."""


Save = SavedRoom | Move | SavedMark | RaceEnded | NewRace | RoomClosed | Claim
