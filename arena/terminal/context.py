"""What every page is given: the window, the player's profile, and the layers above."""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from arena.client import SoloServer
from arena.game import Record
from arena.players import BotSpec
from arena.terminal.player_profile import Profile
from arena.terminal.viewer import Replayed
from arena.terminal.window import Window


class Services(Protocol):
    """The servers, bots and replays that the terminal client needs, but may not import."""

    def solo_server(self) -> AbstractAsyncContextManager[SoloServer]:
        """Run the private server that saves the player's games or, failing that, one that can't."""

    def temporary_server(self) -> AbstractAsyncContextManager[str]:
        """Run a private server that saves nothing."""

    def seat_bots(
        self, address: str, bots: Sequence[BotSpec], pace: float, report: Callable[[str], None]
    ) -> AbstractAsyncContextManager[None]:
        """Keep `bots` playing in a room. `report` hears of any that breaks."""

    def replay(self, record: Record, player: str) -> Replayed:
        """Prepare one player's finished game for the viewer. Raises `BadInput`."""

    def saved_games(
        self, name: str, report: Callable[[str], None]
    ) -> Generator[tuple[Record, str]]:
        """Yield each saved game and who the player was in it. `report` hears of damaged ones."""


@dataclass(frozen=True)
class Context:
    """What lasts for one run of the client."""

    window: Window
    profile: Profile
    services: Services
