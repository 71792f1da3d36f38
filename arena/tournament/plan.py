"""What a tournament plays: its bots, its boards and their keys. A plan is a stored format."""

import hmac
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct, json

from arena.game import Allowance, Cell, Rules
from arena.players import BotSpec, identify
from arena.referee import Layout


class Fixture(Struct, frozen=True, array_like=True):
    """One board, with all that is needed to deal it anywhere."""

    number: int
    rules: Rules
    secret: bytes  # With `mines` given, it only seeds the bots.
    start: Cell | None
    mines: tuple[Cell, ...] | None


class Entrant(Struct, frozen=True):
    bot: BotSpec
    identity: str


class Plan(Struct, frozen=True):
    entrants: list[Entrant]
    boards: int
    seed: str
    rules: Rules
    start: Cell | None
    allowance: Allowance
    source: str | None = None  # The file that `layouts` came from.
    layouts: list[Layout] | None = None
    margin: float | None = None  # Makes it a comparison of the first entrant with the second.

    def fixture(self, number: int) -> Fixture:
        secret = hmac.digest(self.seed.encode(errors="replace"), b"board %d" % number, "sha256")
        if self.layouts is None:
            return Fixture(number, self.rules, secret, self.start, None)
        layout = self.layouts[number]
        level = layout.level
        rules = tournament_rules(level.width, level.height, level.mines, no_guess=False)
        return Fixture(number, rules, secret, layout.start, layout.mines)

    def key(self, number: int) -> bytes:
        """A hash of everything but the bot that can change how that board's game goes."""
        fixture = self.fixture(number)
        rules, allowance = fixture.rules, self.allowance
        facts = (
            (rules.width, rules.height, rules.mines, rules.no_guess),
            (fixture.secret, fixture.start, fixture.mines),
            (float(allowance.move_seconds), float(allowance.startup_seconds), allowance.memory_mb),
        )
        return sha256(json.encode(facts)).digest()[:16]


def tournament_rules(width: int, height: int, mines: int, *, no_guess: bool) -> Rules:
    return Rules(
        width, height, mines, countdown=0, safe_start=True, time_limit=None, no_guess=no_guess
    )


def enter(bots: Sequence[BotSpec]) -> list[Entrant]:
    """A bot that is entered twice keeps two sets of results, since it may not be deterministic."""
    seen: Counter[str] = Counter()
    entrants = []
    for bot in bots:
        code = identify(bot)
        seen[code] += 1
        entrants.append(Entrant(bot, code if seen[code] == 1 else f"{code}-{seen[code]}"))
    return entrants
