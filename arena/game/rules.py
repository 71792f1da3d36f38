"""The rules that a host sets, and the checks on a change to them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from arena.game.errors import BadInput, validation_problem
from arena.game.level import Level, parse_level
from arena.game.text import clean_name

DEFAULT_SEATS = 10
MAX_SEATS = 100
MAX_COUNTDOWN = 60
MAX_TIME_LIMIT = 86_400
MAX_PACE = 1_000_000
PERSONS_PACE = 1  # Opens a second, for a bot that races people.
DEFAULT_TIME_LIMIT = 1800


class Rules(Struct, frozen=True):
    """A room's board size, the terms of its races, and who may enter it."""

    width: int = 9
    height: int = 9
    mines: int = 10
    countdown: Annotated[float, Meta(ge=0, le=MAX_COUNTDOWN)] = 5
    safe_start: bool = False
    play_on: bool = True
    watchers: Literal["anyone", "nobody"] | Annotated[tuple[str, ...], Meta(max_length=200)] = (
        "anyone"
    )
    time_limit: Annotated[float, Meta(gt=0, le=MAX_TIME_LIMIT)] | None = DEFAULT_TIME_LIMIT
    no_guess: bool = False
    pace: Annotated[float, Meta(ge=1, le=MAX_PACE)] | None = None  # Opens a second.
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = DEFAULT_SEATS
    locked: bool = False

    @property
    def level(self) -> Level:
        return Level(self.width, self.height, self.mines)

    def merged(self, changes: Mapping[str, Any]) -> "Rules":
        """Return these rules with `changes`, which may name a `level`. Raises `BadInput`."""
        fields = msgspec.structs.asdict(self) | _without_level(changes)
        try:
            rules = msgspec.convert(fields, Rules)
        except msgspec.ValidationError as error:
            raise BadInput(validation_problem(error)) from None
        level = rules.level
        if rules.no_guess and level.mines > (most := most_mines_without_guessing(level)):
            raise BadInput(
                f"no_guess would take too long to deal on {level}; use at most {most} mines"
            )
        if isinstance(rules.watchers, str):
            return rules
        try:
            return msgspec.structs.replace(rules, watchers=tuple(map(clean_name, rules.watchers)))
        except BadInput as error:
            raise BadInput(f"watchers: each {error}") from None


def most_mines_without_guessing(level: Level) -> int:
    """Return the most mines for which a `no_guess` board of this size is dealt in about a second.

    Every cell is another chance of a forced guess, and an edge cell more so, so the density must
    fall as a board grows or narrows. The curve is fitted to timed deals. `verify` applies it to old
    records too, so a later release may raise the limit but never lower it.
    """
    cells = level.width * level.height
    short, long = sorted([level.width, level.height])
    density = min(0.28, 0.61 * cells**-0.16) * min(1, 2 * short / long) ** 0.22
    return int(cells * density)


def _without_level(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Refuse unknown keys, and replace a `level` with its width, height and mines."""
    known = ("level", *Rules.__struct_fields__)
    for key in changes.keys() - known:
        shown = key if key.isascii() and key.isidentifier() and len(key) < 40 else "that"
        raise BadInput(f"{shown} is not a rule; the rules are {', '.join(known)}")
    fields = dict(changes)
    if "level" in fields:
        text = fields.pop("level")
        level = parse_level(text if isinstance(text, str) else "")
        for key in "width", "height", "mines":
            if fields.setdefault(key, getattr(level, key)) != getattr(level, key):
                raise BadInput(f"level and {key} disagree; give only one of them")
    return fields
