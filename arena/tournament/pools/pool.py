"""The seam between a tournament and whatever plays its batches: local cores or a cluster."""

from typing import Protocol

from msgspec import Struct

from arena.tournament.game import Batch, Game


class Delivery(Struct, array_like=True, gc=False):
    lane: int
    games: list[Game]
    unplayed: list[int]  # Boards of a batch that ended early, to be handed out again.


class Pool(Protocol):
    batch_seconds: float  # How long a batch should be, for its overhead not to matter.

    @property
    def size(self) -> int:
        """How many batches it plays at once."""

    @property
    def has_room(self) -> bool: ...

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[Delivery]:
        """Wait for news. Every board comes back exactly once. Raises `Unavailable`."""
