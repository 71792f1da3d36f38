"""What has been promised to programs. Names may be added here, but none may go or change."""

import inspect
import subprocess
import sys
from pathlib import Path

import arena
from arena import View
from arena.analysis.work import WORK_LIMIT
from arena.client.state import RoomState
from arena.contest.options import ContestOptions
from arena.evaluation.endgame import BUDGET
from arena.evaluation.evaluating import PLAY_OUTS
from arena.tournament.run import ComparisonOptions


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def parameters(function):
    signature = inspect.signature(function)
    bare = [part.replace(annotation=part.empty) for part in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def test_the_public_names_are_pinned():
    assert [name for name in arena.__all__ if getattr(arena, name)] == [
        *["Analysis", "Cell", "Client", "Disconnected", "Evaluation", "ImpossiblePosition"],
        *["Position", "Proof", "Refused", "Simulation", "Unavailable", "View"],
        *[
            "analyze",
            "choose_guess",
            "compare",
            "create_room",
            "evaluate",
            "explain",
            "fifty_fifties",
        ],
        *["join_room", "living_cells", "load_engine", "play", "play_out", "ranked_game"],
        *["review", "run_tournament", "search_endgame", "solo_game", "sweep", "unbeatable_cells"],
    ]


def test_the_signatures_are_pinned():
    entry = "password=None, bot=False, remember=False)"
    functions = "View", "analyze", "create_room", "join_room", "solo_game", "play", "Simulation"
    assert [parameters(getattr(arena, name)) for name in functions] == [
        "(rows, mines, start=None, seed=0, turn=1, opened=(), first_click='zero')",
        f"(view, *, work_limit={WORK_LIMIT}, trust_flags=False)",
        f"(server, name, rules=None, *, role='racer', {entry}",
        f"(address, name, *, role='racer', token=None, {entry}",
        "(server, name, rules=None)",
        "(client, bot, *, pace=0, races=None)",
        "(level='expert', *, seed=None, board=0, start=None, no_guess=False, first_click='zero')",
    ]


def test_what_values_a_move_is_pinned():
    functions = "evaluate", "choose_guess", "play_out", "load_engine", "Position"
    functions += "living_cells", "fifty_fifties", "unbeatable_cells", "search_endgame"
    assert [parameters(getattr(arena, name)) for name in functions] == [
        f"(view, cells=None, *, also=(), play_outs={PLAY_OUTS}, seed=0, search=True, note=None)",
        "(view, hunches, *, work=60, seed=0)",
        "(view, cells, layouts, *, seed=0)",
        "(note=None)",
        "(analysis)",
        "(position, cells)",
        "(position)",
        "(position)",
        f"(position, *, width=None, budget={BUDGET})",
    ]
    view = View(["H1H"], 1)
    evaluation, position = arena.evaluate(view), arena.Position(arena.analyze(view))
    assert public(evaluation) == {
        *["best", "exact", "best_is_clear", "leaders", "fifty_fifties", "guesses", "guess"],
    }
    assert public(evaluation.guesses[0]) == {
        *["cell", "risk", "win", "win_interval", "cost", "cost_interval", "dead"],
    }
    assert public(position) == {
        *["view", "analysis", "layouts", "opened", "undecided", "frontier", "inland"],
        *["inland_risk", "risk", "zero_chance", "lacks", "showing"],
        *["neighbours", "around", "undecided_around", "numbers_around"],
    }
    assert arena.search_endgame(position)._fields == ("cell", "wins")


def test_the_options_of_a_run_are_pinned():
    assert parameters(arena.run_tournament) == "(bots, **options)"
    assert parameters(arena.compare) == "(new, old, **options)"
    assert (
        parameters(arena.review) == "(bot, against='lookahead', *, limit=10, save=None, **options)"
    )
    assert parameters(arena.sweep) == "(bots, levels, **options)"
    assert {*ContestOptions.__struct_fields__, *ComparisonOptions.__struct_fields__} >= {
        *["level", "boards", "seed", "start", "first_click", "no_guess", "boards_from", "score"],
        *["no_worse_than", "move_time", "startup_time", "memory", "jobs", "scheduler", "out"],
        *["afresh", "csv", "markdown", "svg", "html", "progress"],
        *["game_time", "sandbox", "entries", "reuse", "resume", "new_round", "games"],
        *["from_", "adapter", "no_analysis", "grades", "feedback", "pseudonyms"],
    }


def test_the_signature_of_a_ranked_game_is_pinned():
    assert parameters(arena.ranked_game) == (
        "(server, name, level=None, *, token=None, password=None, bot=False, remember=True)"
    )


def test_the_members_are_pinned():
    assert public(View) == {
        *["rows", "mines", "start", "seed", "turn", "opened", "first_click"],
        *["width", "height", "number", "closed", "neighbours", "array", "from_array"],
    }
    assert parameters(View.array) == "(self, *, one_hot=False)"
    assert public(arena.analyze(View(["H"], 0))) == {
        *["view", "safe", "mines", "probability", "probabilities", "safest", "guesses"],
        *["layouts", "list_layouts", "too_large", "work", "frontier", "inland_risk", "sample"],
    }
    assert public(arena.Simulation) == {
        *["from_view", "view", "status", "mines", "open", "record", "copy"],
    }
    assert public(arena.Client) == {
        *["state", "address", "changed", "wait_until", "configure", "start", "end", "kick"],
        *["unban", "invitation"],
        *["open", "mark", "resign", "analyze", "explain", "record", "leave"],
    }


def test_the_documented_members_of_a_clients_state_are_pinned():
    assert public(RoomState()) >= {
        *["code", "token", "name", "role", "connected", "phase", "host", "members", "rules"],
        *["race", "current", "over", "view", "marks", "status", "can_move", "result", "table"],
    }


def test_no_module_is_named_after_one_in_the_standard_library():
    root = Path(__file__).parents[1]
    names = {path.stem for package in ("arena", "bots") for path in (root / package).rglob("*.py")}
    assert "view" in names
    assert names & sys.stdlib_module_names == set()


def test_a_view_answers_about_its_cells():
    view = View(["1F", "HH"], 1)
    assert (view.number((0, 0)), view.number((1, 0))) == (1, None)
    assert view.closed() == list(view.neighbours((0, 0))) == [(1, 0), (0, 1), (1, 1)]


def test_a_game_and_its_analysis_import_nothing_heavy():
    code = """
import random, sys
from arena import Simulation, View, analyze, explain
game = Simulation.from_view(Simulation(seed=1).view, random.Random(1))
game.open(analyze(game.view).safest)
explain(game.view)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "arena.simulation" in loaded
    assert not {"trio", "rich", "numpy", "arena.evaluation", "arena.engine"} & set(loaded)
