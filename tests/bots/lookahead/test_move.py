"""The bot as a whole."""

import os
import subprocess
import sys

import pytest

from arena import View, analyze
from arena.analysis import sweep
from arena.game.level import parse_level
from arena.game.status import Status
from arena.referee.board import Board
from arena.referee.layout import layouts
from bots import lookahead
from bots.lookahead import position, traps, two_step
from tests.analysis.positions import view_of
from tests.bots.lookahead.positions import stuck_positions, wins_by_first_cell


def play(level_name, number):
    """Each view of a game, with the move that the bot made."""
    level = parse_level(level_name)
    board = Board(level, next(layouts(bytes([number]), level, (1, 1))))
    board.open([(1, 1)])
    while board.status is Status.PLAYING:
        view = View(board.rows(), level.mines)
        chosen = lookahead.move(view)
        yield view, chosen
        assert board.open(chosen if isinstance(chosen, list) else [chosen]).played


@pytest.mark.parametrize("level", ["expert", "4x60/50", "6x6/24"])
def test_the_bot_guesses_only_when_it_must_and_never_on_a_proven_mine(level):
    turns = [turn for number in range(6) for turn in play(level, number)]
    assert any(isinstance(chosen, tuple) for _, chosen in turns)
    for view, chosen in turns:
        analysis = analyze(view)
        if analysis.safe:
            assert set(chosen) <= set(analysis.safe)
        else:
            assert analysis.probability(chosen) < 1


def test_endgames_are_played_perfectly_even_where_the_look_ahead_errs():
    errors = 0
    for stuck in stuck_positions(120, 4, 3, mines=3, opened=4):
        wins = wins_by_first_cell(stuck.view)
        assert wins[lookahead.move(stuck.view)] == max(wins.values())
        errors += wins[two_step.best_guess(stuck)] < max(wins.values())
    assert errors


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="threads are counted in /proc")
def test_numpy_starts_no_threads_for_the_bot():
    code = "import os, bots.lookahead; print(len(os.listdir('/proc/self/task')))"
    assert subprocess.check_output([sys.executable, "-c", code], env={}, text=True) == "1\n"


def test_moves_are_the_same_whatever_is_cached():
    for view, chosen in [turn for number in range(4) for turn in play("expert", number)]:
        sweep.cache.clear()
        position._cached_neighbours.cache_clear()
        traps.every_trap.cache_clear()
        assert lookahead.move(view) == chosen


@pytest.mark.parametrize(("picture", "mines"), [("HH", 1), ("H " * 150, 1), ("H" * 150, 149)])
def test_the_bot_moves_on_a_board_of_one_line(picture, mines):
    view = view_of(picture, mines)
    assert lookahead.move(view) in view.closed()


def test_the_bot_moves_on_the_largest_board():
    rows = ["1" + "H" * 199] + ["H" * 200] * 199
    assert analyze(View(rows, 400)).probability(lookahead.move(View(rows, 400))) < 0.02


def test_the_bot_avoids_proven_mines_when_the_analysis_is_too_large(monkeypatch):
    monkeypatch.setattr(lookahead, "analyze", lambda view, **_: analyze(view, work_limit=0))
    assert lookahead.move(view_of("1HHHH", 2)) == (2, 0)
