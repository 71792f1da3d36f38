"""What the terminal needs from the layers above it, which it may not import."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from arena.client import SoloServer
from arena.players import BotSpec


class Services(Protocol):
    """The servers and bots that the terminal client needs, but may not import."""

    def solo_server(self) -> AbstractAsyncContextManager[SoloServer]:
        """The private server that keeps the player's games, or failing that one that does not."""

    def passing_server(self) -> AbstractAsyncContextManager[str]:
        """A private server that keeps nothing."""

    def seat_bots(
        self, address: str, bots: Sequence[BotSpec], pace: float, report: Callable[[str], None]
    ) -> AbstractAsyncContextManager[None]:
        """Keep `bots` playing in a room. `report` hears of any that breaks."""
