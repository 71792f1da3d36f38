"""The public API of Minesweeper Arena: the names in `__all__`. Everything else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.analysis import Analysis, ImpossiblePosition, analyze
    from arena.client import (
        Client,
        Disconnected,
        create_room,
        join_room,
        play,
        ranked_game,
        solo_game,
    )
    from arena.contest import run_tournament
    from arena.evaluation import (
        Evaluation,
        Position,
        evaluate,
        fifty_fifties,
        living_cells,
        load_engine,
        play_out,
        search_endgame,
        unbeatable_cells,
    )
    from arena.game import Cell, Unavailable, View
    from arena.protocol import Refused
    from arena.reviewing import review
    from arena.simulation import Simulation
    from arena.tournament import compare, sweep

__all__ = [
    "Analysis",
    "Cell",
    "Client",
    "Disconnected",
    "Evaluation",
    "ImpossiblePosition",
    "Position",
    "Refused",
    "Simulation",
    "Unavailable",
    "View",
    "analyze",
    "compare",
    "create_room",
    "evaluate",
    "fifty_fifties",
    "join_room",
    "living_cells",
    "load_engine",
    "play",
    "play_out",
    "ranked_game",
    "review",
    "run_tournament",
    "search_endgame",
    "solo_game",
    "sweep",
    "unbeatable_cells",
]

# Loaded on first use, so that neither `arena --help` nor a bot's start-up pays for trio.
_HOMES = {
    "Analysis": "arena.analysis",
    "Cell": "arena.game",
    "Client": "arena.client",
    "Disconnected": "arena.client",
    "Evaluation": "arena.evaluation",
    "ImpossiblePosition": "arena.analysis",
    "Position": "arena.evaluation",
    "Refused": "arena.protocol",
    "Simulation": "arena.simulation",
    "Unavailable": "arena.game",
    "View": "arena.game",
    "analyze": "arena.analysis",
    "compare": "arena.tournament",
    "create_room": "arena.client",
    "evaluate": "arena.evaluation",
    "fifty_fifties": "arena.evaluation",
    "join_room": "arena.client",
    "living_cells": "arena.evaluation",
    "load_engine": "arena.evaluation",
    "play": "arena.client",
    "play_out": "arena.evaluation",
    "ranked_game": "arena.client",
    "review": "arena.reviewing",
    "run_tournament": "arena.contest",
    "search_endgame": "arena.evaluation",
    "unbeatable_cells": "arena.evaluation",
    "solo_game": "arena.client",
    "sweep": "arena.tournament",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
