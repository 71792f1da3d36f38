"""A guess is chosen by where it leads."""

import pytest

from bots.lookahead import two_step
from bots.lookahead.budget import Budget
from bots.lookahead.candidates import WINDOW, candidates
from bots.lookahead.value import value
from tests.analysis.positions import brute_force
from tests.bots.lookahead.positions import position_of, split_by_number, stuck_positions


def test_the_imagined_positions_share_out_the_layouts_in_which_a_cell_is_safe():
    for position in stuck_positions(20, 4, 3, mines=3, opened=4):
        layouts = brute_force(position.view)
        for cell in position.undecided:
            numbers = position.likely_numbers(cell)
            imagined = [position.showing(cell, number, Budget(10**6)) for number in numbers]
            groups = split_by_number(position.view, layouts, cell)
            assert sorted(p.layouts for p in imagined if p) == sorted(map(len, groups))


def test_candidates_are_nearly_the_safest():
    for position in stuck_positions(20, 9, 9, mines=20, opened=6):
        safeties = [candidate.safety for candidate in candidates(position)]
        assert safeties == sorted(safeties, reverse=True)
        assert safeties[-1] >= WINDOW * safeties[0]


def test_the_inland_candidates_are_those_likeliest_to_show_a_zero():
    chosen = candidates(position_of("HHHHHHHH " * 8, 10))
    assert [candidate.cell for candidate in chosen] == [(0, 0), (7, 0)]


def test_many_safe_moves_are_worth_one():
    assert value(position_of("HHHHHHH " * 3 + "HHH0HHH " + "HHHHHHH " * 3, 8)) == 1


def test_riskier_next_moves_are_worth_less():
    assert value(position_of("HHHHH " * 5, 8)) < value(position_of("HHHHH " * 5, 4)) < 1


def test_a_dead_safe_cell_is_worth_nothing():
    with_dead_cell, without = position_of("H01HHHHH", 3), position_of("001HHHHH", 3)
    assert with_dead_cell.analysis.safe == [(0, 0)]
    assert value(with_dead_cell) == value(without)


def test_a_lone_safe_cell_is_worth_more_among_few_undecided_cells(monkeypatch):
    monkeypatch.setattr("bots.lookahead.value.RISK_WEIGHTS", (0,))
    among_few, among_many = position_of("0HHHH", 1), position_of("0HHHH HHHHH HHHHH", 3)
    assert value(among_few) > value(among_many)


def chance_of_a_safe_move_after(position, cell):
    imagined = (position.showing(cell, n, Budget(10**6)) for n in position.likely_numbers(cell))
    return sum(p.layouts for p in imagined if p and p.analysis.safe) / position.layouts


def test_a_riskier_cell_is_taken_for_a_better_chance_of_progress():
    gains = []
    for position in stuck_positions(100, 9, 9, mines=20, opened=6):
        chosen, safest = two_step.best_guess(position), position.analysis.safest
        if position.analysis.probability(chosen) > position.analysis.probability(safest):
            chances = [chance_of_a_safe_move_after(position, cell) for cell in (chosen, safest)]
            gains.append(chances[0] - chances[1])
    assert sum(gain > 0 for gain in gains) > 0.75 * len(gains)


@pytest.mark.parametrize("budget", [0, 50])
def test_without_the_budget_to_look_ahead_the_safest_candidate_is_taken(monkeypatch, budget):
    positions = list(stuck_positions(30, 9, 9, mines=20, opened=6))
    safest = [candidates(position)[0].cell for position in positions]
    assert list(map(two_step.best_guess, positions)) != safest
    monkeypatch.setattr(two_step, "BUDGET", budget)
    assert list(map(two_step.best_guess, positions)) == safest
