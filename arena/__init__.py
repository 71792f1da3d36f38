"""The public API of Minesweeper Arena: the names in `__all__`. Everything else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.analysis import Analysis, ImpossiblePosition, analyze
    from arena.client.client import Client
    from arena.client.dial import Disconnected
    from arena.client.entry import create_room, join_room, solo_game
    from arena.client.seat import play
    from arena.game.view import Cell, View
    from arena.protocol.errors import Refused

__all__ = [
    "Analysis",
    "Cell",
    "Client",
    "Disconnected",
    "ImpossiblePosition",
    "Refused",
    "View",
    "analyze",
    "create_room",
    "join_room",
    "play",
    "solo_game",
]

# Loaded on first use, so that neither `arena --help` nor a bot's start-up pays for trio.
_HOMES = {
    "Analysis": "arena.analysis",
    "Cell": "arena.game.view",
    "Client": "arena.client.client",
    "Disconnected": "arena.client.dial",
    "ImpossiblePosition": "arena.analysis",
    "Refused": "arena.protocol.errors",
    "View": "arena.game.view",
    "analyze": "arena.analysis",
    "create_room": "arena.client.entry",
    "join_room": "arena.client.entry",
    "play": "arena.client.seat",
    "solo_game": "arena.client.entry",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
