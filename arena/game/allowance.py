"""The limits on a bot: its time, its memory, and whether it runs in the sandbox."""

from math import inf
from typing import NamedTuple

MOVE_SECONDS = 5.0
STARTUP_SECONDS = 10.0
MEMORY_MB = 2048


class Allowance(NamedTuple):
    """A bot's limits. Exceeding one is a fault.

    Tournament plans store this, so fields may be added but never removed or reordered.
    """

    move_seconds: float = MOVE_SECONDS
    startup_seconds: float = STARTUP_SECONDS
    memory_mb: int = MEMORY_MB
    game_seconds: float | None = None  # For all the turns of one game.
    sandbox: bool = False

    def is_within(self, other: "Allowance") -> bool:
        """Return whether a game that kept to these limits also kept to the `other` ones."""
        return (
            self.sandbox == other.sandbox
            and self.move_seconds <= other.move_seconds
            and self.startup_seconds <= other.startup_seconds
            and self.memory_mb <= other.memory_mb
            and (self.game_seconds or inf) <= (other.game_seconds or inf)
        )
