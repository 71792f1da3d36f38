"""A guess is chosen by where it leads."""

import numpy as np
import pytest

from arena import Position
from arena_bots.lookahead import two_step
from arena_bots.lookahead.outcomes import Budget, imagine, likely_numbers
from arena_bots.lookahead.shortlist import make_shortlist
from arena_bots.lookahead.traps import Traps
from tests.analysis.positions import brute_force
from tests.bots.lookahead.positions import NETWORKS, imagined
from tests.evaluation.positions import position_of, split_by_number, stuck_positions


def choices(position):
    return list(make_shortlist(position, Traps(position), NETWORKS.glance))


def best_guess(position, value=NETWORKS.value):
    return two_step.best_guess(position, NETWORKS._replace(value=value))


def all_alike(features):
    return np.ones(len(features))


def test_the_imagined_positions_share_out_the_layouts_in_which_a_cell_is_safe():
    for position in stuck_positions(20, 4, 3, mines=3, opened=4):
        layouts = brute_force(position.view)
        for cell in position.undecided:
            groups = split_by_number(position.view, layouts, cell)
            assert sorted(p.layouts for p in imagined(position, cell)) == sorted(map(len, groups))


def test_an_imagined_position_is_the_same_as_a_real_one():
    for position in stuck_positions(40, 5, 4, mines=5, opened=6):
        for after in (p for cell in position.undecided for p in imagined(position, cell)):
            real = Position(after.analysis)
            assert (after.opened, after.inland) == (real.opened, real.inland)


def test_analysing_an_outcome_spends_the_budget():
    (position,) = stuck_positions(1, 9, 9, mines=20, opened=1)
    budget, cell = Budget(10**6), position.analysis.safest
    after = imagine(position, cell, likely_numbers(position, cell)[0], budget)
    assert budget.left == 10**6 - after.analysis.work


def test_the_guess_is_the_one_with_the_best_mean_value(monkeypatch):
    def values(position, traps, features, futures):
        return np.array([1 + len(p.analysis.safe) for afters in futures.values() for p in afters])

    monkeypatch.setattr(two_step, "outcome_inputs", values)
    monkeypatch.setattr(two_step, "NEGLIGIBLE", 1e-9)
    for position in stuck_positions(40, 9, 9, mines=20, opened=6):
        scores = {
            cell: sum(p.layouts * (1 + len(p.analysis.safe)) for p in imagined(position, cell))
            for cell in choices(position)
        }
        assert scores[best_guess(position, lambda values: values)] == max(scores.values())


def test_outcomes_that_are_not_analysed_count_as_the_mean_of_the_others(monkeypatch):
    monkeypatch.setattr(two_step, "NEGLIGIBLE", 0.5)
    for position in stuck_positions(20, 9, 9, mines=20, opened=6):
        lowest = min(map(position.risk, choices(position)))
        assert position.risk(best_guess(position, all_alike)) == pytest.approx(lowest)


def test_the_last_bits_of_a_value_break_no_tie():
    position = position_of("HHHHHH " * 6, 8)
    chosen = best_guess(position, lambda features: 1 + np.arange(len(features)) * 1e-14)
    assert chosen == choices(position)[0]


def test_a_frontier_that_is_too_long_to_describe_twice_is_not_analysed(monkeypatch):
    monkeypatch.setattr(two_step, "STEPS_PER_FRONTIER_CELL", two_step.BUDGET)
    monkeypatch.setattr(Position, "showing", lambda *_: pytest.fail("an outcome was analysed"))
    position = position_of("1HHHHH" + " HHHHHH" * 5, 8)
    assert len(choices(position)) > 1
    assert best_guess(position) == choices(position)[0]


def test_a_cell_that_turns_out_to_be_dead_is_passed_over():
    passed_over = 0
    for position in stuck_positions(200, 4, 3, mines=4, opened=4):
        alive = [cell for cell in choices(position) if len(imagined(position, cell)) > 1]
        if alive:
            assert best_guess(position, all_alike) in alive
            passed_over += choices(position)[0] not in alive
    assert passed_over


def chance_of_a_safe_move_after(position, cell):
    return sum(p.layouts for p in imagined(position, cell) if p.analysis.safe) / position.layouts


def test_a_riskier_cell_is_taken_for_a_better_chance_of_progress():
    gains = []
    for position in stuck_positions(100, 9, 9, mines=20, opened=6):
        chosen, safest = best_guess(position), position.analysis.safest
        if position.risk(chosen) > position.risk(safest):
            chances = [chance_of_a_safe_move_after(position, cell) for cell in (chosen, safest)]
            gains.append(chances[0] - chances[1])
    assert sum(gain > 0 for gain in gains) > 0.75 * len(gains)


@pytest.mark.parametrize(
    "limits",
    [
        {"BUDGET": 0},
        {"BUDGET": 50, "STEPS_PER_FRONTIER_CELL": 0},
        {"STEPS_PER_FRONTIER_CELL": two_step.BUDGET},
    ],
)
def test_without_the_budget_to_look_ahead_the_most_promising_cell_is_taken(monkeypatch, limits):
    positions = list(stuck_positions(30, 9, 9, mines=20, opened=6))
    firsts = [choices(position)[0] for position in positions]
    assert list(map(best_guess, positions)) != firsts
    for name, limit in limits.items():
        monkeypatch.setattr(two_step, name, limit)
    assert list(map(best_guess, positions)) == firsts
