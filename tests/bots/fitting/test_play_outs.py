"""Play-outs score a guess without bias, however much work they share."""

from itertools import islice
from random import Random
from statistics import fmean

import pytest

from arena import Position, Simulation, View
from arena_bots.fitting import play_outs
from arena_bots.fitting.play_outs import PlayOuts, next_move, quick_guess
from tests.evaluation.positions import position_of, stuck_positions, wins_by_first_cell


def seeds_of_every_layout(position):
    seeds, seed = {}, 0
    while len(seeds) < position.layouts:
        seeds[tuple(position.analysis.sample(Random(seed)))] = seed
        seed += 1
    return list(seeds.values())


def quick_bot_wins(view, seed, guess):
    game = Simulation.from_view(view, Random(seed))
    game.open(guess)
    while game.status == "playing":
        move = next_move(game.view)
        game.open(quick_guess(move) if isinstance(move, Position) else move)
    return game.status == "cleared"


def test_over_every_layout_the_scores_add_up_to_the_quick_bots_wins(monkeypatch):
    monkeypatch.setattr(play_outs, "ENDGAME", 0)
    position = position_of("1HHH HHHH HHHH", 3)
    seeds = seeds_of_every_layout(position)
    for guess in (1, 1), (3, 2):
        scores = [PlayOuts(position.view, seed).after(guess) or 0 for seed in seeds]
        wins = [quick_bot_wins(position.view, seed, guess) for seed in seeds]
        assert scores != wins
        assert fmean(scores) == pytest.approx(fmean(wins))


def test_an_endgame_scores_the_share_that_perfect_play_wins():
    position = position_of("1HH HHH HHH", 3)
    seeds = seeds_of_every_layout(position)
    for guess, wins in wins_by_first_cell(position.view).items():
        scores = [PlayOuts(position.view, seed).after(guess) or 0 for seed in seeds]
        assert sum(scores) == pytest.approx(wins)


def test_rivals_that_share_their_work_score_as_they_would_alone():
    for seed, position in enumerate(stuck_positions(25, 9, 9, mines=14, opened=3)):
        rivals = [cell for cell, _ in islice(position.analysis.guesses(), 6)]
        shared = PlayOuts(position.view, seed)
        alone = [PlayOuts(position.view, seed).after(cell) for cell in rivals]
        assert list(map(shared.after, rivals)) == alone


def test_a_guess_that_is_a_mine_has_no_score():
    view = View(["H1H"], 1)
    assert [PlayOuts(view, 1).after(cell) for cell in view.closed()].count(None) == 1
