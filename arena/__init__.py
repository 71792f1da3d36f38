"""The public API of Minesweeper Arena: the names in `__all__`. Everything else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.analysis import Analysis, ImpossiblePosition, analyze
    from arena.game.view import Cell, View

__all__ = [
    "Analysis",
    "Cell",
    "ImpossiblePosition",
    "View",
    "analyze",
]

# Loaded on first use, so that neither `arena --help` nor a bot's start-up pays for trio.
_HOMES = {
    "Analysis": "arena.analysis",
    "Cell": "arena.game.view",
    "ImpossiblePosition": "arena.analysis",
    "View": "arena.game.view",
    "analyze": "arena.analysis",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
