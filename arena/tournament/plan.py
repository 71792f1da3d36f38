"""What a tournament plays: its bots, its boards and their keys. A plan is a stored format."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from inspect import signature

from msgspec import Struct, json

from arena.game import Allowance, FirstClick, Rules
from arena.players import BotSpec, identify
from arena.referee import Layout
from arena.simulation import Fixture, Start, board_secret, tournament_rules

# The fields that each has gained since keys were first stored, with their defaults. They go last.
_LATER_FIELDS = {
    part: {field.name: field.default for field in [*signature(part).parameters.values()][first:]}
    for part, first in [(Fixture, 5), (Rules, 9), (Allowance, 3)]
}


class Entrant(Struct, frozen=True):
    bot: BotSpec
    identity: str


class Plan(Struct, frozen=True):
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

    def fixture(self, number: int) -> Fixture:
        secret = board_secret(self.seed, number)
        if self.layouts is None:
            return Fixture(number, self.rules, secret, self.start, None, self.first_click)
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
