"""The time, the memory and the reach that a bot is allowed."""

from typing import NamedTuple

MOVE_SECONDS = 5.0
STARTUP_SECONDS = 10.0
MEMORY_MB = 2048


class Allowance(NamedTuple):
    """A bot that takes more than this has a fault. A plan stores it, so fields are only added."""

    move_seconds: float = MOVE_SECONDS
    startup_seconds: float = STARTUP_SECONDS
    memory_mb: int = MEMORY_MB
    game_seconds: float | None = None  # For all the turns of one game.
    sandbox: bool = False
