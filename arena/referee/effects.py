"""What the referee asks of the server: messages to send, facts to save, and slow work to do."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from arena.game import Cell, Level, Revealed, Status, View
from arena.protocol import Message, Opened
from arena.referee.board import Board
from arena.referee.layout import Layout
from arena.referee.saved import Claim, PasswordHash, Save

Peer = int
"""A connection, as the server numbers it."""

Entropy = Callable[[int], bytes]
"""Gives that many unpredictable bytes."""


class HashPassword(NamedTuple):
    """A request to hash a password. The server hands back a `PasswordHash`."""

    password: str
    salt: bytes


class Deal(NamedTuple):
    """A request for a `no_guess` deal. The server hands back a `DealtLayout`."""

    secret: bytes
    level: Level
    start: Cell


class AnalyzeView(NamedTuple):
    """A request that the server reply with an analysis. It holds a view, and so no mines."""

    view: View


class ExplainView(NamedTuple):
    """A request that the server reply with a proof of `cell`, or of any safe cell."""

    view: View
    cell: Cell | None


class FetchRecord(NamedTuple):
    """A request that the server reply with a saved record."""

    code: str
    race: int


class DealtLayout(NamedTuple):
    """A layout, and the secret that it follows from."""

    secret: bytes
    layout: Layout


class PacedOpen(NamedTuple):
    """An `open` that must wait. At `until` the server hands it in again, with this."""

    until: float
    race: int
    board: Board
    cells: deque[Cell]  # Still to be opened.
    revealed: list[Revealed]  # These are already saved, so the player must be told of them.

    def cut_short(self, status: Status) -> Opened | None:
        """Return a reply with the cells opened so far, if there are any.

        It is sent instead of a refusal, which would wrongly say that nothing had changed.
        """
        return Opened(self.race, self.revealed, status) if self.revealed else None


Job = HashPassword | Deal | AnalyzeView | ExplainView | FetchRecord | PacedOpen
JobResult = PasswordHash | DealtLayout | PacedOpen


class JobNeeded(Exception):
    """The request must wait for a job. Like `Refused`, it is raised before anything changes."""

    def __init__(self, job: Job) -> None:
        self.job = job


@dataclass(slots=True)
class Event:
    """One thing that happens to a room, and all that follows from it.

    The server must store `saves` before it sends `reply` and then `pushes`.
    """

    now: float
    done: JobResult | None = None
    code: str | None = None  # The room, if one was involved.
    saves: list[Save] = field(default_factory=list)
    reply: Message | None = None
    pushes: list[tuple[list[Peer], Message]] = field(default_factory=list)
    job: Job | None = None
    wake_at: float = inf  # When that room next needs waking.
    # The previous claims, for rollback.
    claims_before: dict[str, Claim | None] = field(default_factory=dict)
