"""Which board a game is played on, and how that follows from a seed and some options."""

import hmac
import re
import secrets
from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct

from arena.game import BadOption, Cell, FirstClick, Level, NotCells, Rules, as_cells, parse_level
from arena.referee import Layout, deal, start_cell

BOT_STARTS: Final = "bot"
Start = Cell | Literal["bot"] | None
"""A start cell, or "bot" to let the bot choose one, or None to derive one from the secret."""


class Fixture(Struct, frozen=True, array_like=True):
    """One board, with all that is needed to deal it anywhere."""

    number: int
    rules: Rules
    secret: bytes  # With `mines` given, it only seeds the bots.
    start: Start
    mines: tuple[Cell, ...] | None = None
    first_click: FirstClick = FirstClick.ZERO

    def layout(self, start: Cell | None) -> Layout:
        """Return the layout for a game that begins at `start`, or at the secret's cell if None."""
        level = self.rules.level
        start = start or start_cell(self.secret, level)
        if self.mines:
            return Layout(level, start, self.mines)
        no_guess = self.rules.no_guess
        return deal(self.secret, level, start, no_guess=no_guess, first_click=self.first_click)


def board_secret(seed: str, number: int) -> bytes:
    return hmac.digest(seed.encode(errors="replace"), b"board %d" % number, "sha256")


def tournament_rules(level: Level, *, no_guess: bool = False, safe_start: bool = True) -> Rules:
    size = level.width, level.height, level.mines
    return Rules(*size, countdown=0, safe_start=safe_start, time_limit=None, no_guess=no_guess)


@lru_cache(maxsize=64)
def read_rules(level_name: str, start: Start, *, no_guess: bool) -> Rules:
    """Return the rules for these options. Raises `BadInput` if the options conflict."""
    level = parse_level(level_name if isinstance(level_name, str) else "")
    Rules().merged({"level": str(level), "no_guess": no_guess})
    if isinstance(start, tuple) and start not in level:
        size = f"{level.width}x{level.height}"
        raise BadOption(f"`start` {start[0]},{start[1]} is off the {size} board")
    return tournament_rules(level, no_guess=no_guess, safe_start=start != BOT_STARTS)


def read_seed(seed: str | int | None) -> str:
    """Return `seed` as text or, if it is None, a new seed that cannot be guessed."""
    text = secrets.token_hex(8) if seed is None else str(seed)
    if not text.isprintable():
        raise BadOption("`seed` must be plain text")
    return text


def read_start(start: object) -> Start:
    """Check the `start` option and return it as a `Start`. A cell may also be written `X,Y`."""
    if start is None:
        return None
    if isinstance(start, str):
        if start.strip().lower() == BOT_STARTS:
            return BOT_STARTS
        if match := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", start):
            return int(match[1]), int(match[2])
    try:
        return as_cells([start])[0]
    except NotCells:
        raise BadOption(
            '`start` is a cell such as 3,3, counted from 0 at the top left; `start="bot"` lets '
            "the bot choose"
        ) from None


def read_first_click(first_click: str) -> FirstClick:
    try:
        return FirstClick(first_click)
    except ValueError:
        raise BadOption("`first_click` is zero, or safe for the classic rule") from None
