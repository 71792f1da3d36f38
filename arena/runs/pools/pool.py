"""The interface between a tournament and whatever plays its batches: local cores or a cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from arena.runs.game import Batch, Game
from arena.runs.memory_check import MemoryCheck
from arena.runs.plan import Memory


class Delivery(Struct, array_like=True, gc=False):
    """Some of one entrant's games, back from a pool."""

    entrant_index: int
    games: list[Game]
    unplayed: list[int]  # Boards of a batch that ended early, to be handed out again.
    outage: str | None = None  # The text of the `Outage` that ended the batch.


@dataclass
class Failure:
    """Why a worker cannot go on."""

    text: str
    is_outage: bool


class Pool(Protocol):
    """Plays batches, several at once."""

    batch_seconds: float  # How long a batch should be, for its overhead not to matter.

    @property
    def size(self) -> int:
        """How many batches it plays at once."""

    @property
    def has_space(self) -> bool: ...

    def ask(self, checks: Sequence[MemoryCheck]) -> list[Memory]:
        """Return the answer to each check. No batch may be out. Raises `Unavailable`."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[Delivery]:
        """Wait for news. Every board comes back exactly once. Raises `Unavailable`.

        With an outage come all the games that have been finished, since the run then ends.
        """
