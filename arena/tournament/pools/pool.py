"""The interface between a tournament and whatever plays its batches: local cores or a cluster."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from arena.tournament.game import Batch, Game
from arena.tournament.probes import Probe


class Delivery(Struct, array_like=True, gc=False):
    """Some of one entrant's games, back from a pool."""

    entrant_index: int
    games: list[Game]
    unplayed: list[int]  # Boards of a batch that ended early, to be handed out again.


class ProbeAnswer(Struct):
    """A worker's answer to a probe."""

    value: Any


class Pool(Protocol):
    """Plays batches, several at once."""

    batch_seconds: float  # How long a batch should be, for its overhead not to matter.

    @property
    def size(self) -> int:
        """How many batches it plays at once."""

    @property
    def has_space(self) -> bool: ...

    def ask(self, probes: Sequence[Probe]) -> list[Any]:
        """Return the answer to each probe, as plain data.

        No batch may be out. Raises `Unavailable`.
        """

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[Delivery]:
        """Wait for news. Every board comes back exactly once. Raises `Unavailable`."""
