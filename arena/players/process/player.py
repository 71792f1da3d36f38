"""What every kind of bot looks like to the arena, and the ways in which one can break."""

from enum import StrEnum, auto
from typing import Protocol

from arena.game import CLOSED, Cell, View


class Outcome(StrEnum):
    """How a bot's game ended."""

    CLEARED = auto()
    EXPLODED = auto()
    RESIGNED = auto()
    TIMEOUT = auto()
    CRASHED = auto()
    ILLEGAL = auto()


FAULTS = frozenset({Outcome.TIMEOUT, Outcome.CRASHED, Outcome.ILLEGAL})


class Fault(Exception):
    """The bot broke, and loses this game. `stderr` is the end of what it wrote there."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(outcome, reason)
        self.outcome = outcome
        self.reason = reason
        self.stderr = ""


class Player(Protocol):
    """A bot that can be asked for moves."""

    def start(self) -> None:
        """Get ready, if not yet ready. Raises `Unavailable` if the bot never could start."""

    def move(self, view: View) -> list[Cell]:
        """Return the cells to open, or none to resign.

        Turn 1 begins a new board. Raises `Fault`.
        """

    def stop(self) -> str:
        """End any process, and return the end of its standard error. A move starts another."""


class WatchedPlayer(Player, Protocol):
    """A player that the arena launched, and so can watch."""

    def printed(self) -> str:
        """Return the end of what it printed during its last move."""

    def seen(self) -> dict[str, str]:
        """Return the inputs that it has been seen to read since the last call."""


def ask(player: Player, view: View) -> list[Cell]:
    """Return the player's move, if it is legal. After a `Fault` the player starts afresh."""
    try:
        cells = player.move(view)
        if cells:
            _check(cells, view)
    except Fault as fault:
        fault.stderr = fault.stderr or player.stop()
        raise
    return cells


def _check(cells: list[Cell], view: View) -> None:
    rows, width, height = view.rows, view.width, view.height
    for x, y in cells:
        if not (0 <= x < width and 0 <= y < height):
            where = f"[{x}, {y}]" if abs(x) + abs(y) < 2**64 else "a cell"
            raise Fault(Outcome.ILLEGAL, f"{where} is off the {width}x{height} board")
    for x, y in cells:
        if rows[y][x] == CLOSED:
            return
    x, y = cells[0]
    raise Fault(Outcome.ILLEGAL, f"its move opens nothing new: [{x}, {y}] is already open")
