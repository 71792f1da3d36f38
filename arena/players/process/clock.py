"""A bot's clock, which stands still while the bot waits for a core."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from arena.players.process.usage import Usage

_FRESH = 0.05  # A reading serves for this share of a limit, so that quick turns need none.
_AUDIT_SECONDS = 0.1, 0.3  # A strict clock reads this often, at moments that a bot cannot foresee.
_DICE = random.SystemRandom()


def ceiling(seconds: float) -> float:
    """Return the wall-clock time after which a limit is spent, however busy the machine was."""
    return 10 * seconds + 10


def move_timeout(seconds: float) -> str:
    return f"no answer in {seconds:g} s"


def game_timeout(seconds: float) -> str:
    return f"it used up its {seconds:g} s for the game"


@dataclass
class _Budget:
    """One limit on time, and how much of it is spent."""

    seconds: float
    reason: str
    before: Usage
    age: float  # The age of that reading when the budget began.
    earlier: float = 0  # The wall-clock time of its finished turns.
    forgiven: float = 0  # How much of its wall-clock time is known to be waiting.


class Clock:
    """Times one process's turns, each against its own limit and all against the game's.

    A turn is charged its wall-clock time less its waiting, and never less than its CPU time: a
    bot that starts more threads than there are cores gains nothing by it. A `strict` clock also
    charges CPU time beyond the wall's, which a bot gets from several cores or between its turns.
    """

    def __init__(
        self,
        read: Callable[..., Usage],
        now: Callable[[], float] = time.monotonic,
        *,
        strict: bool = False,
    ) -> None:
        self._read = read
        self._strict = strict
        self._audit_at = now() if strict else inf
        self._now = now
        self._usage = Usage()
        self._read_at = self._began = now()
        self._game: _Budget | None = None
        self._budgets: list[_Budget] = []

    def begin_game(self, seconds: float) -> None:
        self._game = self._budget(seconds, game_timeout(seconds))

    def settle(self) -> None:
        """Mark the end of start-up, so that the next turn is not charged for any of it."""
        self._take_reading(thorough=True)

    def begin_turn(self, seconds: float) -> None:
        turn = self._budget(seconds, move_timeout(seconds))
        self._budgets = [turn, self._game] if self._game else [turn]
        self._began = self._now()

    def end_turn(self) -> None:
        if self._game:
            self._game.earlier += self._now() - self._began

    def seconds_left(self) -> float:
        """Return the least time that the turn has left. At zero or below, ask `overrun`."""
        spent = self._now() - self._began
        return min(b.seconds + b.forgiven - b.earlier - spent for b in self._budgets)

    def overrun(self, *, answered: bool) -> str | None:
        """Return the reason for a fault, if a limit has been passed."""
        if self.seconds_left() >= 0 and self._now() < self._audit_at:
            return None
        self._take_reading(thorough=True)
        usage, spent = self._usage, self._read_at - self._began
        for budget in self._budgets:
            wall = budget.earlier + spent
            ran = min(usage.ran - budget.before.ran - budget.age, inf if self._strict else wall)
            unforgiven = wall - (usage.waited - budget.before.waited)
            if max(ran, unforgiven - (0 if answered else usage.waiting)) > budget.seconds:
                return budget.reason
            if wall > ceiling(budget.seconds):
                return f"{budget.reason} (the machine was busy, and {wall:.0f} s passed)"
            excused = wall - max(ran, unforgiven)
            budget.forgiven = min(excused, ceiling(budget.seconds) - budget.seconds)
        return None

    def _budget(self, seconds: float, reason: str) -> _Budget:
        if self._now() > self._read_at + _FRESH * seconds:
            self._take_reading(thorough=False)
        return _Budget(seconds, reason, self._usage, age=self._now() - self._read_at)

    def _take_reading(self, *, thorough: bool) -> None:
        self._read_at = self._now()
        self._usage = self._read(thorough=thorough)
        if self._strict and thorough:
            self._audit_at = self._now() + _DICE.uniform(*_AUDIT_SECONDS)
