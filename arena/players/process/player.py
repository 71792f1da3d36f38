"""What every kind of bot looks like to the arena, and the ways in which one can break."""

from enum import StrEnum, auto
from typing import Protocol

from arena.game import CLOSED, Cell, Unavailable, View, harmless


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


class Outage(Unavailable):
    """A bot has said that something it depends on is down. Its game does not count."""


def outage_error(why: str, stopping: str | None) -> Outage | Fault:
    """Return what to raise for a bot that reports an outage.

    `stopping` is the bot's name where play stops for that. Elsewhere it is an ordinary fault.
    """
    why = harmless(why, 500) or "it gave no reason"
    if stopping:
        return Outage(f"{stopping} cannot play for now: {why}")
    return Fault(Outcome.CRASHED, f"it reported an outage: {why}")


class Player(Protocol):
    """A bot that can be asked for moves."""

    def start(self) -> None:
        """Get ready, if not yet ready. Raises `Unavailable` if the bot never could start."""

    def move(self, view: View) -> list[Cell]:
        """Return the cells to open, or none to resign.

        Turn 1 begins a new board. Raises `Fault` or `Outage`.
        """

    def stop(self) -> str:
        """End any process, and return the end of its standard error. A move starts another."""


class LaunchedPlayer(Player, Protocol):
    """A player that the arena launched, and whose output it can therefore read."""

    def printed(self) -> str:
        """Return the end of what it printed during its last move."""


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
