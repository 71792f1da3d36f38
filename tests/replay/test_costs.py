"""Blunders, what each guess cost, and the verdict on a game."""

import msgspec
import pytest

from arena import Simulation, View, analyze, evaluate, explain
from arena.game import Label, Level, Step
from arena.replay import Replay, costs, judge
from arena.replay.costs import with_cost
from arena.replay.judging import judged_step
from arena.replay.verdict import verdict_of
from arena_bots import exact
from tests.evaluation.positions import real_views, wins_by_first_cell
from tests.replay.games import played, small_game
from tests.replay.test_records import record


def with_costs(replay):
    for made in replay.guesses_to_cost:
        replay.add_cost(made)
    return replay


def test_a_guess_far_riskier_than_the_safest_is_needless_and_one_a_little_riskier_is_not():
    analysis = analyze(View(["H" * 8, "HHHHHH4H", *["H" * 8] * 4], 7))
    assert judge(analysis, (7, 0))[0] is Label.NEEDLESS_RISK
    assert judge(analysis, (7, 0))[1:] == (0.5, 3 / 39)
    analysis = analyze(View(["H" * 8, "HHHHHH3H", *["H" * 8] * 4], 6))
    assert judge(analysis, (7, 0)) == (Label.FORCED_GUESS, 3 / 8, 3 / 39)


def test_an_unavoidable_fifty_fifty_is_no_blunder_even_while_a_cell_is_safe():
    mines = [(0, 0), (0, 2), (1, 2), (2, 2), (5, 3)]
    replay = with_costs(played(Level(6, 4, 5), (4, 0), mines, [(1, 0), (1, 1), (0, 0)]))
    step = replay.steps[-1]
    assert analyze(replay.view(2)).safe
    assert (step.label, step.cost, step.best) == ("forced_guess", 0, (0, 0))
    assert str(step) == (
        "forced guess at 50.0% (an unavoidable fifty-fifty), and hit a mine: no move was better"
    )


def test_the_worse_half_of_a_chain_of_fifty_fifties_has_its_cost():
    view = View(["3HH20", "HHH30", "35H20", "2H321", "HH3HH", "12HHH", "01HH2"], 12)
    step = judged_step(analyze(view), (0, 4), 0, exploded=False, safe_on_offer=False)
    step = with_cost(step, view, guesses=1, closed_start=None, note=None)
    assert (step.fifty_fifty, step.best, step.cost) == (True, (1, 4), pytest.approx(1 / 6))


def test_a_guess_costs_what_perfect_play_would_have_won_over_it():
    replay = with_costs(small_game([(3, 2)]))
    (step,) = replay.steps
    wins, layouts = wins_by_first_cell(replay.view(0)), analyze(replay.view(0)).layouts
    assert wins[step.best] == max(wins.values())
    assert step.cost == pytest.approx((wins[step.best] - wins[3, 2]) / layouts)
    assert (step.cost_interval, step.exact) == ((step.cost, step.cost), True)


def test_a_first_cell_away_from_the_start_is_costed_against_the_start():
    replay = Replay(record('0.5, "cells": [[3, 1]]', '0.5, "cells": [[3, 3], [3, 1]]'), "ada")
    first = with_costs(replay).steps[0]
    assert (first.best, first.cost > 0) == ((3, 1), True)


def test_a_safe_move_has_no_cost_and_nor_has_any_until_it_is_asked_for():
    replay = Replay(record(), "bob")
    assert [step.cost for step in replay.steps] == [None, None]
    safe, fatal = msgspec.to_builtins(with_costs(replay).steps)
    assert set(safe) == {"cell", "seconds", "label", "risk", "lowest", "exploded"}
    assert (fatal["cost"], fatal["cost_interval"], fatal["best"]) == (0.5, (0.5, 0.5), (0, 3))


@pytest.mark.parametrize(("level", "costed"), [(Level(30, 16, 99), 100), (Level(200, 200, 9), 1)])
def test_the_budget_goes_to_the_last_guesses(level, costed):
    steps = [Step((0, 0), 0, Label.FORCED_GUESS, 0.1, 0.1, exploded=False)] * 150
    assert costs.affordable(steps, level) == list(range(149, 149 - costed, -1))


def guess(risk=0.2, **fields):
    return Step((1, 2), 0, Label.FORCED_GUESS, risk, 0.1, exploded=False, **fields)


def costed(cost, low, high, best=(21, 14), *, clear=True):
    fields = {"cost_interval": (low, high), "exact": low == high and clear}
    return guess(cost=cost, best=best, best_is_clear=clear, **fields)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (costed(0.31, 0.31, 0.31), "cost 31 points; 21,14 was best"),
        (costed(0.31, 0.29, 0.33), "cost 31 points; 21,14 was best (by play-outs, 29 to 33)"),
        (costed(0.02, 0.01, 0.03, clear=False), "cost 2.0 points; 21,14 was among the best (by"),
        (costed(0.004, 0, 0.012, clear=False), "too close to 21,14 for play-outs to tell, costing"),
        (costed(0, 0, 0, (1, 2)), "no move was better"),
        (costed(0, 0, 0, (1, 2), clear=False), "play-outs found no better move"),
    ],
)
def test_a_cost_is_put_in_words_that_claim_no_more_than_is_known(step, words):
    assert str(step).startswith(f"forced guess at 20.0% (the lowest was 10.0%): {words}")


def test_the_verdict_names_the_move_that_decided_the_game():
    safe = Step((0, 0), 0, Label.PROVEN_SAFE, 0, 0, exploded=False)
    verdicts = [
        Replay(record(), "bob").verdict,
        verdict_of("timeout", [safe]),
        verdict_of("cleared", [safe]),
        verdict_of("cleared", [safe, guess()]),
        verdict_of("cleared", [guess(), guess(0.5), safe]),
        verdict_of("cleared", [costed(0.1, 0.1, 0.1), guess(0.5)]),
    ]
    assert [(words.partition(":")[0], made) for words, made in verdicts] == [
        ("Lost at move 2, by a needless risk at 100.0% (the lowest was 50.0%).", 1),
        ("Ran out of time after 1 move.", 1),
        ("Cleared with no guess.", None),
        ("Cleared with one guess, at move 2", 1),
        ("Cleared with 2 guesses. The riskiest was move 2", 1),
        ("Cleared with 2 guesses. The costliest was move 1", 0),
    ]


@pytest.mark.slow
def test_a_reckless_guess_in_a_real_game_costs_what_evaluate_says():
    game = Simulation(seed="costs")
    while analyze(game.view).safe:
        game.open(exact.move(game.view))
    view, (reckless, risk) = game.view, list(analyze(game.view).guesses())[-1]
    game.open(reckless)
    (*_, step) = with_costs(Replay(game.record(), "bot")).steps
    assert (step.label, step.risk, step.exact) == ("needless_risk", risk, False)
    assert step.cost == evaluate(view, also=[reckless]).guess(reckless).cost > 0.1
    assert step.cost_interval[0] < step.cost < step.cost_interval[1]


def test_the_best_cell_of_a_missed_proof_is_the_one_that_is_explained():
    views = (view for view in real_views("easy", range(20)) if analyze(view).frontier)
    view = next(one for one in views if (p := explain(one)) and p.cell != analyze(one).safe[0])
    guess = next(cell for cell, risk in analyze(view).guesses() if 0 < risk < 1)
    step = judged_step(analyze(view), guess, 0, exploded=False, safe_on_offer=False)
    assert with_cost(step, view, guesses=100, closed_start=None, note=None).best == step.proof.cell
