"""The player's profile on disk: settings, best times and the seat of the solo game."""

import getpass
from collections.abc import Callable
from enum import StrEnum, auto
from hashlib import sha256
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from arena.client import parse_room
from arena.game import BadInput, Role, Rules, clean_name, parse_level
from arena.storage import FORMAT, JsonFile, Versioned, config_directory, data_directory


class Assist(StrEnum):
    """The levels of help. Each includes the one before it."""

    OFF = auto()
    GUARD = auto()
    CANDIDATES = auto()
    BEST = auto()

    @property
    def marks_cells(self) -> bool:
        return self in (Assist.CANDIDATES, Assist.BEST)

    @property
    def next(self) -> "Assist":
        order = list(Assist)
        return order[(order.index(self) + 1) % len(order)]


class RoomSeat(Struct, frozen=True):
    """A seat that the player stepped out of, and may return to."""

    address: str
    name: str
    role: Role

    def __post_init__(self) -> None:
        parse_room(self.address)


class Settings(Versioned, frozen=True):
    """The player's choices, as `settings.json` holds them."""

    name: str | None = None
    level: str = "easy"
    assist: Assist = Assist.OFF
    question_marks: bool = True
    safe_start: bool = False
    no_guess: bool = False
    server: str | None = None  # The shared one that was last used.
    seen_help: bool = False
    room: RoomSeat | None = None
    click_chords: bool = False

    def __post_init__(self) -> None:
        parse_level(self.level)
        if self.name is not None:
            clean_name(self.name)


class Games(Struct, frozen=True):
    """How many solo games of a level were played and won."""

    played: int = 0
    won: int = 0


class BestTimes(Versioned, frozen=True):
    """Best times by `game_kind`. Assisted ones are kept apart, and never replace unaided ones."""

    unaided: dict[str, float] = {}  # noqa: RUF012  # msgspec copies an empty default.
    assisted: dict[str, float] = {}  # noqa: RUF012
    games: dict[str, Games] = {}  # noqa: RUF012


class SoloSeat(Versioned, frozen=True):
    """The way back to the player's solo game."""

    code: str = ""
    token: str = ""
    unfinished: str | None = None  # The level of the game that can be continued.
    assisted: bool = False
    clicks: int | None = None  # Of the game that can be continued, if it was left in good order.

    def __post_init__(self) -> None:
        if self.unfinished is not None:
            parse_level(self.unfinished)


class Profile:
    """The player's stored settings and times.

    A `name` that is given holds for this run only. `report` is told of a file that cannot be used.
    """

    def __init__(self, report: Callable[[str], None], name: str | None = None) -> None:
        self._report = report
        self._settings = JsonFile(config_directory() / "settings.json", Settings(FORMAT), report)
        self._times = JsonFile(data_directory() / "best-times.json", BestTimes(FORMAT), report)
        self._chosen_name = name or self.settings.name

    @property
    def name(self) -> str:
        return self._chosen_name or _login_name()

    @property
    def has_chosen_name(self) -> bool:
        return bool(self._chosen_name)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @property
    def best_times(self) -> BestTimes:
        self._times.change(lambda times: times)  # Another window may have set one.
        return self._times.value

    def set(self, **changes: Any) -> None:
        self._settings.change(lambda settings: replace(settings, **changes))

    def rename(self, name: str) -> None:
        if name != self.name:
            self._chosen_name = name
            self.set(name=name)

    def note_time(self, rules: Rules, seconds: float, *, assisted: bool) -> float:
        """Keep the time if it is the best of its kind, and return the best before it."""
        table, kind = "assisted" if assisted else "unaided", game_kind(rules)
        before = inf

        def improve(times: BestTimes) -> BestTimes:
            nonlocal before
            known = getattr(times, table)
            before = known.get(kind, inf)
            return replace(times, **{table: known | {kind: min(before, seconds)}})

        self._times.change(improve)
        return before

    def note_game(self, rules: Rules, *, won: bool) -> Games:
        """Count a game, and return the count of its kind with it."""
        kind = game_kind(rules)

        def count(times: BestTimes) -> BestTimes:
            before = times.games.get(kind, Games())
            after = Games(before.played + 1, before.won + int(won))
            return replace(times, games=times.games | {kind: after})

        self._times.change(count)
        return self._times.value.games[kind]

    def solo_seat(self, server: str | None, *, saved: bool = True) -> JsonFile[SoloSeat]:
        """Return the seat on `server`. None means the private one, whose address may change."""
        stem = sha256(server.encode()).hexdigest()[:32] if server else "private"
        path = data_directory() / "solo-seats" / f"{stem}.json"
        return JsonFile(path if saved else None, SoloSeat(FORMAT), self._report)


def game_kind(rules: Rules) -> str:
    """Name the games whose times compare: `9x9/10` for the classic one, or `9x9/10, safe start`."""
    aids = {"safe start": rules.safe_start, "no guessing": rules.no_guess}
    return ", ".join([str(rules.level), *(aid for aid, given in aids.items() if given)])


def solo_rules(level: str, safe_start: bool, no_guess: bool) -> dict[str, Any]:
    """Return the rules to ask for. Raises `BadInput` if they do not go together."""
    rules = {"level": level.strip().lower(), "safe_start": safe_start, "no_guess": no_guess}
    Rules().merged(rules)
    return rules


def _login_name() -> str:
    try:
        return clean_name(getpass.getuser())
    except (BadInput, KeyError, OSError):
        return "player"
