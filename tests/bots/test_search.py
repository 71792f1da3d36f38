"""The `search` bot."""

from itertools import islice

import pytest

from arena_bots import lookahead, search
from tests.evaluation.positions import real_guesses, real_views, stuck_positions, wins_by_first_cell


def test_it_opens_what_is_proven_and_weighs_nothing_there():
    view = next(real_views("expert", [0]))
    assert (lookahead.hunches(view), search.move(view)) == ({}, lookahead.move(view))


def test_it_plays_an_endgame_perfectly():
    positions = [one for one in stuck_positions(400, 4, 4, 4, 3) if one.layouts <= 60]
    assert len(positions) > 10
    for position in positions:
        wins = wins_by_first_cell(position.view)
        assert wins[search.move(position.view)] == max(wins.values())


@pytest.mark.slow
def test_it_sometimes_overrules_lookahead_and_always_repeats_itself():
    guesses = (one for one in real_guesses("expert", range(40)) if one.layouts > search.ENDGAME)
    views = [position.view for position in islice(guesses, 15)]
    moves = [search.move(view, work=20) for view in views]
    assert moves == [search.move(view, work=20) for view in views]
    assert moves != list(map(lookahead.move, views))


def test_a_bad_budget_is_refused_before_any_game(programs):
    said = programs.run("tournament", "search work=lots", code=2)[1]
    assert "`work` is a number above zero" in said


@pytest.mark.slow
def test_the_engine_is_compiled_before_any_clock_runs(programs, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(programs.folder / "empty"))
    flags = "--level", "9x9/25", "--boards", 4, "--seed", 1, "--startup-time", 1, "--move-time", 2
    (row,) = programs.json("tournament", "search work=1", *flags)["standings"]
    assert (row["played"], row["faults"]) == (4, 0)
    assert list((programs.folder / "empty").rglob("checksum"))
