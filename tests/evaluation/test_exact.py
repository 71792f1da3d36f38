"""Where a full search ends, `evaluate` is exact. None of this loads the engine."""

import pytest

from arena import ImpossiblePosition, View, analyze, evaluate
from arena.evaluation import evaluating
from arena.game import kept_clear
from tests.analysis.positions import brute_force, lattice, scattered, view_of
from tests.evaluation.positions import split_by_number, wins_by_first_cell


def test_the_published_answer_for_a_blank_board():
    evaluation = evaluate(View(["HHHH"] * 4, 4, first_click="safe"))
    edges = {(x, y) for x in range(4) for y in range(4) if (x in (0, 3)) != (y in (0, 3))}
    assert (evaluation.exact, set(evaluation.leaders)) == (True, edges)
    assert (evaluation.guesses[0].win, evaluation.guesses[0].risk) == (961 / 1365, 0)


def test_the_published_answer_for_two_numbers():
    evaluation = evaluate(view_of("HHHHH H1HHH H3HHH HHHHH", 5))
    assert (evaluation.leaders, evaluation.guess((2, 0)).win) == ([(2, 0)], 285 / 360)


def test_it_agrees_with_a_plain_solver_on_every_cell_of_small_positions():
    kinds = set()
    for seed in range(60):
        view = scattered(seed, 4, 3, mines=2 + seed % 3, opened=3 + seed % 4)
        if analyze(view).safest is None or len(view.closed()) == 12:
            continue
        layouts, wins = brute_force(view), wins_by_first_cell(view)
        evaluation = evaluate(view, view.closed())
        assert wins[evaluation.best] == wins[evaluate(view).best] == max(wins.values())
        for guess in evaluation.guesses:
            assert guess.win == wins[guess.cell] / len(layouts)
            assert guess.cost == evaluation.guesses[0].win - guess.win
            assert (guess.win_interval, guess.cost_interval) == (
                (guess.win,) * 2,
                (guess.cost,) * 2,
            )
            assert guess.dead == (len(split_by_number(view, layouts, guess.cell)) == 1)
            kinds.add((guess.risk in (0, 1) and guess.risk + 1, guess.dead))
        costs = [guess.cost for guess in evaluation.guesses]
        assert costs == sorted(costs)
    assert len(kinds) == 5  # Safe cells and guesses, each dead and alive, and proven mines.


@pytest.mark.parametrize("first_click", ["zero", "safe"])
def test_a_blank_board_follows_its_first_click_rule(first_click):
    view = View(["HHHH"] * 3, 2, first_click=first_click)
    for guess in evaluate(view, [(0, 0), (1, 0), (1, 1)]).guesses:
        allowed = [mines for mines in brute_force(view) if not mines & kept_clear(view, guess.cell)]
        assert guess.win == wins_by_first_cell(view, allowed)[guess.cell] / len(allowed)


def test_a_blank_board_with_a_start_cell_promises_nothing_of_any_other():
    view = View(["HHHH"] * 3, 2, start=(3, 2))
    assert [guess.cell for guess in evaluate(view).guesses] == [(3, 2)]
    with pytest.raises(ValueError, match="only the start cell"):
        evaluate(view, [(0, 0)])


def test_fifty_fifties_are_marked_and_flags_are_ignored():
    evaluation = evaluate(view_of("F1H", 1))
    assert evaluation.fifty_fifties == [[(0, 0), (2, 0)]]
    assert evaluation == evaluate(view_of("H1H", 1))


def test_cells_that_are_asked_for_are_costed_against_the_best_of_them():
    view = view_of("HHHHH H1HHH H3HHH HHHHH", 5)
    evaluation = evaluate(view, [(0, 3), (0, 0), (0, 3)])
    assert [(guess.cell, guess.cost > 0) for guess in evaluation.guesses] == [
        ((0, 0), False),
        ((0, 3), True),
    ]
    assert evaluate(view, (0, 3)).guess((0, 3)).win == evaluation.guess((0, 3)).win


def test_a_search_that_runs_out_after_the_best_cell_is_known_is_still_exact(monkeypatch):
    view = view_of("HHHHH H1HHH H3HHH HHHHH", 5)
    monkeypatch.setattr(evaluating, "SEARCH_BUDGETS", {2000: 20_000})
    evaluation = evaluate(view)
    assert (evaluation.exact, evaluation.best) == (True, (2, 0))
    assert len(evaluation.guesses) < len(view.closed())


@pytest.mark.parametrize(
    ("view", "options", "said"),
    [
        (view_of("1H", 1), {}, "finished"),
        (view_of("00", 0), {}, "finished"),
        (view_of("H1H", 1), {"cells": [(1, 0)]}, "open already"),
        (view_of("H1H", 1), {"cells": [(-1, 0)]}, "off the 3x1 board"),
        (view_of("H1H", 1), {"also": [(3, 0)]}, "off the 3x1 board"),
        (view_of("H1H", 1), {"cells": []}, "at least one cell"),
        (view_of("H1H", 1), {"cells": "0,0"}, "not a cell"),
        (view_of("H1H", 1), {"play_outs": 0}, "whole number"),
        (view_of("H1H", 1), {"play_outs": 1e3}, "whole number"),
        (view_of("HHH", 1), {}, "room for at most 0 mines"),
        (View(["HHH"], 1, first_click="kind"), {}, "zero, or safe"),
        pytest.param(lattice(1, 30, 270), {}, "too large", marks=pytest.mark.slow),
    ],
)
def test_what_cannot_be_evaluated_is_refused(view, options, said):
    with pytest.raises(ValueError, match=said):
        evaluate(view, **options)


def test_an_impossible_position_is_refused():
    with pytest.raises(ImpossiblePosition):
        evaluate(view_of("H3H", 2))
