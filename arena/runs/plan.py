"""What a run plays: its bots, its boards and their keys. A plan is a stored format."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache
from hashlib import sha256
from inspect import signature
from typing import Any

from msgspec import Struct, json

from arena.game import Allowance, BadInput, FirstClick, Rules, harmless, name_key
from arena.players import BotSpec, NotStarted
from arena.referee import Layout
from arena.simulation import BOT_STARTS, Fixture, Start, board_secret, tournament_rules


class RunKind(StrEnum):
    """What a run is for."""

    TOURNAMENT = auto()
    CONTEST = auto()
    SWEEP = auto()
    COMPARE = auto()  # Of the first entrant with the second.
    REVIEW = auto()  # Of the first entrant, with the second as its reference.

    @property
    def command(self) -> str:
        return RunKind.TOURNAMENT if self is RunKind.CONTEST else self

    @property
    def fewest_bots(self) -> int:
        """The run ends once fewer than this many of its bots are still playing."""
        return 2 if self in (RunKind.COMPARE, RunKind.REVIEW) else 1


class Score(StrEnum):
    """What a game is worth."""

    CLEARED = auto()  # 1 if the board was cleared, and otherwise 0.
    EXPECTED = auto()  # From 0 to 1, by the odds of its guesses.


class Memory(StrEnum):
    """Whether a bot carries anything from one game to the next, as far as a check could tell."""

    NONE = auto()
    FOUND = auto()  # So it plays plain games even under the expected score.
    UNREPEATABLE = auto()  # It does not repeat its moves, so there is no telling.
    UNTESTED = auto()  # Too few of its games followed a loss, or too many had faults.


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A bot, and the key under which its games are saved."""

    bot: BotSpec
    identity: str = ""  # It has none until the run has settled whose saved games are its own.
    memory: Memory = Memory.NONE
    stopped_after: int | None = None  # Its number of games, if a version before 3.0.0 stopped it.

    def plays_under(self, score: Score) -> Score:
        """Return the score by which its games are really played, in a run with that `score`."""
        return Score.CLEARED if self.memory is Memory.FOUND else score


class Plan(Struct, frozen=True):
    """Everything that decides which games a run plays, and how they are counted."""

    entrants: list[Entrant]
    boards: int
    seed: str
    rules: Rules
    start: Start
    allowance: Allowance
    source: str | None = None  # The file that `layouts` came from.
    layouts: list[Layout] | None = None
    first_click: FirstClick = FirstClick.ZERO
    score: Score = Score.CLEARED
    order: list[int] | None = None  # Which of `layouts` are played, if not the first in turn.
    not_started: list[NotStarted] = []  # msgspec copies an empty default.
    levels: list[str] = []  # If the run has a plan for each of several levels, all of those.
    kind: RunKind = RunKind.TOURNAMENT
    details: dict[str, Any] = {}  # What is particular to that kind. Only its own code reads this.

    @property
    def numbers(self) -> Sequence[int]:
        """The boards, in the order in which they are counted."""
        return range(self.boards) if self.order is None else self.order

    @property
    def deal(self) -> tuple[object, ...]:
        """Plans for which this is equal deal the same boards, unless a file of layouts differs."""
        return self.seed, self.rules, self.start, self.first_click, self.layouts is None

    def names_of(self, typed: list[str] | str | None) -> set[str]:
        """Return the exact names of the entrants that an option such as `reuse` names."""
        names = [typed] if isinstance(typed, str) else typed or []
        return {self.entrant_named(name).bot.name for name in names}

    def name_of(self, typed: str) -> str:
        """Return the exact name of an entrant, or of a bot that could not be started."""
        absent = {name_key(entry.bot): entry.bot for entry in self.not_started}
        return absent.get(name_key(typed)) or self.entrant_named(typed).bot.name

    def entrant_named(self, name: str) -> Entrant:
        """Find an entrant by its name, or by its BOT as that was typed. Raises `BadInput`."""
        known = {name_key(entrant.bot.lasting): entrant for entrant in self.entrants}
        known |= {name_key(entrant.bot.typed): entrant for entrant in self.entrants}
        known |= {name_key(entrant.bot.name): entrant for entrant in self.entrants}
        if name_key(name) not in known:
            names = ", ".join(entrant.bot.name for entrant in self.entrants)
            raise BadInput(f"{harmless(name)}: no such bot; the bots are {names}")
        return known[name_key(name)]

    def fixture(self, number: int) -> Fixture:
        secret = board_secret(self.seed, number)
        if self.layouts is None:
            return Fixture(number, self.rules, secret, self.start, first_click=self.first_click)
        layout = self.layouts[number]
        bot_starts = self.start == BOT_STARTS
        rules = tournament_rules(layout.level, safe_start=not bot_starts)
        start = self.start if bot_starts else layout.start
        return Fixture(number, rules, secret, start, layout.mines, self.first_click)

    def key(self, number: int) -> bytes:
        """Return a hash of everything but the bot that can change how that board's game goes.

        Every field of the fixture, its rules and the allowance counts by name, unless it is at its
        default. So a new field joins the key by itself, and leaves the stored keys as they are.
        """
        facts = _set_fields(fixture := self.fixture(number)) | _set_fields(self.allowance)
        facts["rules"] = _set_fields(fixture.rules)
        return sha256(json.encode(facts, order="sorted")).digest()[:16]


def _set_fields(value: Fixture | Rules | Allowance) -> dict[str, object]:
    """Return the fields that are not at their defaults. A limit of 5.0 is the same as one of 5."""
    kind: type = type(value)
    fields = ((name, getattr(value, name), default) for name, default in _defaults(kind))
    return {
        name: int(given) if isinstance(given, float) and given.is_integer() else given
        for name, given, default in fields
        if given != default
    }


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    return [(name, field.default) for name, field in signature(kind).parameters.items()]
