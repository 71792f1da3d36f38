"""The bot as a whole."""

import numpy as np
import pytest

from arena import View, analyze, fifty_fifties
from arena.analysis import sweep
from arena.evaluation import position
from arena.game.level import parse_level
from arena.game.status import Status
from arena.referee.board import Board
from arena.referee.layout import layouts
from arena_bots import lookahead
from arena_bots.lookahead import shortlist, traps, two_step
from tests.analysis.positions import view_of
from tests.bots.lookahead.positions import NETWORKS, candidates_in
from tests.evaluation.positions import stuck_positions, wins_by_first_cell


def play(level_name, number):
    """Play a game, and yield each view with the move that the bot made."""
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
        errors += wins[two_step.best_guess(stuck, NETWORKS)] < max(wins.values())
    assert errors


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
    monkeypatch.setattr(lookahead, "analyze_enough", lambda view: analyze(view, work_limit=0))
    assert lookahead.move(view_of("1HHHH", 2)) == (2, 0)


@pytest.fixture(scope="module")
def open_games():
    """Return positions in which the networks choose the guess."""
    stuck = stuck_positions(30, 9, 9, mines=20, opened=6)
    return [position for position in stuck if not fifty_fifties(position)]


def moves(positions, **parameters):
    return [lookahead.move(position.view, **parameters) for position in positions]


def test_without_its_networks_it_takes_the_safest_living_cell_and_reads_no_weights(open_games):
    safest = [candidates_in(position)[0] for position in open_games]
    assert moves(open_games, networks=False, weights="nowhere") == safest != moves(open_games)


def test_without_the_look_ahead_it_takes_the_head_of_the_shortlist(open_games):
    lists = [shortlist.make_shortlist(p, traps.Traps(p), NETWORKS.glance) for p in open_games]
    heads = [next(iter(cells)) for cells in lists]
    assert moves(open_games, look_ahead=False) == heads != moves(open_games)


def test_the_search_takes_positions_up_to_the_layouts_that_it_is_given():
    endgames = list(stuck_positions(40, 4, 3, mines=3, opened=4))
    unsearched = [two_step.best_guess(position, NETWORKS) for position in endgames]
    assert moves(endgames, fifty_fifties=False, endgame=0) == unsearched
    assert moves(endgames, fifty_fifties=False, endgame=500) != unsearched


def test_other_weights_make_other_moves(open_games, tmp_path):
    for name, network in NETWORKS._asdict().items():
        flat = {key: 0 * network.arrays[key] for key in ("direct", "output")}
        np.savez(tmp_path / name, **network.arrays | flat)
    guesses = moves(open_games, weights=str(tmp_path))
    assert guesses != moves(open_games)
    for stuck, guess in zip(open_games, guesses, strict=True):
        assert stuck.risk(guess) == pytest.approx(stuck.risk(candidates_in(stuck)[0]))


@pytest.mark.parametrize(
    "parameter", [{"networks": "False"}, {"look_ahead": 0}, {"endgame": "60"}, {"endgame": 10**6}]
)
def test_a_bad_parameter_is_named(parameter):
    with pytest.raises(ValueError, match=next(iter(parameter))):
        lookahead.move(view_of("1HHHH", 2), **parameter)
