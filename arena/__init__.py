"""The public API of Minesweeper Arena: the names in `__all__`. Everything else is internal.

Type checkers follow the imports below. At run time each one waits until its name is first used, so
that neither `arena --help` nor a bot's start-up pays for trio.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.analysis import Analysis as Analysis
    from arena.analysis import ImpossiblePosition as ImpossiblePosition
    from arena.analysis import analyze as analyze
    from arena.api import run_tournament as run_tournament
    from arena.client import Client as Client
    from arena.client import Disconnected as Disconnected
    from arena.client import create_room as create_room
    from arena.client import join_room as join_room
    from arena.client import play as play
    from arena.client import ranked_game as ranked_game
    from arena.client import solo_game as solo_game
    from arena.evaluation import Evaluation as Evaluation
    from arena.evaluation import Position as Position
    from arena.evaluation import choose_guess as choose_guess
    from arena.evaluation import evaluate as evaluate
    from arena.evaluation import fifty_fifties as fifty_fifties
    from arena.evaluation import living_cells as living_cells
    from arena.evaluation import load_engine as load_engine
    from arena.evaluation import play_out as play_out
    from arena.evaluation import search_endgame as search_endgame
    from arena.evaluation import unbeatable_cells as unbeatable_cells
    from arena.game import Cell as Cell
    from arena.game import Proof as Proof
    from arena.game import Unavailable as Unavailable
    from arena.game import View as View
    from arena.proofs import explain as explain
    from arena.protocol import Refused as Refused
    from arena.reviews import review as review
    from arena.simulation import Simulation as Simulation
    from arena.tournament import compare as compare
    from arena.tournament import sweep as sweep
else:
    _NAMES = {
        "analysis": ["Analysis", "ImpossiblePosition", "analyze"],
        "api": ["run_tournament"],
        "client": [
            "Client",
            "Disconnected",
            "create_room",
            "join_room",
            "play",
            "ranked_game",
            "solo_game",
        ],
        "evaluation": [
            "Evaluation",
            "Position",
            "choose_guess",
            "evaluate",
            "fifty_fifties",
            "living_cells",
            "load_engine",
            "play_out",
            "search_endgame",
            "unbeatable_cells",
        ],
        "game": ["Cell", "Proof", "Unavailable", "View"],
        "proofs": ["explain"],
        "protocol": ["Refused"],
        "reviews": ["review"],
        "simulation": ["Simulation"],
        "tournament": ["compare", "sweep"],
    }
    __all__ = sorted(name for names in _NAMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for package, names in _NAMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"arena.{package}"), name)
                return globals()[name]
        raise AttributeError(f"module 'arena' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
