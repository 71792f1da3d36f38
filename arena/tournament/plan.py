"""What a tournament plays: its bots, its boards and their keys. A plan is a stored format."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from hashlib import sha256
from inspect import signature

from msgspec import Struct, json

from arena.game import Allowance, BadInput, FirstClick, Rules, harmless, name_key
from arena.players import BotSpec, NotStarted, identify
from arena.referee import Layout
from arena.simulation import Fixture, Start, board_secret, tournament_rules

# The fields that each has gained since keys were first stored, with their defaults. They go last.
_LATER_FIELDS = {
    part: {field.name: field.default for field in [*signature(part).parameters.values()][first:]}
    for part, first in [(Fixture, 5), (Rules, 9), (Allowance, 3)]
}


class Score(StrEnum):
    """What a game is worth."""

    CLEARED = auto()  # 1 if the board was cleared, and otherwise 0.
    EXPECTED = auto()  # From 0 to 1, by the odds of its guesses.


class Entrant(Struct, frozen=True):
    """A bot, and the hash under which its games are saved."""

    bot: BotSpec
    identity: str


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
    margin: float | None = None  # Makes it a comparison of the first entrant with the second.
    first_click: FirstClick = FirstClick.ZERO
    score: Score = Score.CLEARED
    order: list[int] | None = None  # Which of `layouts` are played, if not the first in turn.
    not_started: list[NotStarted] = []  # msgspec copies an empty default.

    @property
    def numbers(self) -> Sequence[int]:
        """The boards, in the order in which they are counted."""
        return range(self.boards) if self.order is None else self.order

    def entrant_named(self, name: str) -> Entrant:
        """An entrant is also known by its BOT as that was typed. Raises `BadInput`."""
        known = {name_key(entrant.bot.typed): entrant for entrant in self.entrants}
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
        return Fixture(number, tournament_rules(layout.level), secret, layout.start, layout.mines)

    def key(self, number: int) -> bytes:
        """A hash of everything but the bot that can change how that board's game goes.

        A field that is added to a fixture, the rules or the allowance joins the key by itself, but
        only where it is not at its default, so the keys of stored games stay as they are.
        """
        fixture = self.fixture(number)
        rules, allowance = fixture.rules, self.allowance
        facts: list[object] = [
            (rules.width, rules.height, rules.mines, rules.no_guess),
            (fixture.secret, fixture.start, fixture.mines),
            (float(allowance.move_seconds), float(allowance.startup_seconds), allowance.memory_mb),
        ]
        for part in fixture, rules, allowance:
            for name, default in _LATER_FIELDS[type(part)].items():
                if (value := getattr(part, name)) != default:
                    facts.append((name, value))
        return sha256(json.encode(facts)).digest()[:16]


def enter(bots: Sequence[BotSpec]) -> list[Entrant]:
    """A bot that is entered twice keeps two sets of results, since it may not be deterministic."""
    seen: Counter[str] = Counter()
    entrants = []
    for bot in bots:
        code = identify(bot)
        seen[code] += 1
        entrants.append(Entrant(bot, code if seen[code] == 1 else f"{code}-{seen[code]}"))
    return entrants
