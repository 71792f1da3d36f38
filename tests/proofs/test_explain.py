"""Proofs are sound, have nothing to spare and are of the lowest grade, by brute force."""

from collections import Counter

import pytest

from arena import ImpossiblePosition, Simulation, View, analyze, explain
from arena.game import ProofGrade
from arena.proofs import explaining
from tests.analysis.positions import lattice, scattered, view_of
from tests.proofs.checker import check_steps, facts_of, follows, lowest_grades

SHAPES = [(4, 4, 4, 7), (6, 2, 3, 5), (5, 3, 4, 6), (9, 1, 3, 4), (4, 3, 3, 4), (7, 2, 4, 6)]
QUICK = pytest.mark.parametrize(
    "seeds", [range(120), pytest.param(range(120, 3000), marks=pytest.mark.slow)]
)


def small_views(seeds):
    return (scattered(seed, *SHAPES[seed % len(SHAPES)]) for seed in seeds)


@QUICK
def test_every_proven_cell_has_a_tight_proof_of_the_lowest_grade(seeds):
    seen = Counter()
    for view in small_views(seeds):
        analysis, lowest = analyze(view), lowest_grades(view)
        assert lowest.keys() == {*analysis.safe, *analysis.mines}
        for cell in view.closed():
            proof = explain(view, cell)
            assert (proof and proof.grade) == lowest.get(cell)
            if proof:
                assert (proof.cell, proof.mine) == (cell, cell in analysis.mines)
                check_steps(view, proof)
                seen[proof.grade] += 1
    assert seen.keys() == set(ProofGrade)


@QUICK
def test_with_no_cell_the_proof_is_of_the_easiest_safe_one(seeds):
    for view in small_views(seeds):
        lowest, proof = lowest_grades(view), explain(view)
        grades = [lowest[cell] for cell in analyze(view).safe]
        assert (proof and proof.grade) == min(grades, key=list(ProofGrade).index, default=None)
        if proof:
            assert not proof.mine
            check_steps(view, proof)


def test_every_proven_cell_of_a_real_game_has_a_proof_that_agrees_with_the_analysis():
    game, proofs = Simulation("intermediate", seed="proofs", board=1), 0
    while game.status == "playing":
        analysis = analyze(game.view)
        proven = dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mines, True)
        for cell in [*analysis.safe, *analysis.mines[:3]]:
            proof = explain(game.view, cell)
            assert facts_of(proof.steps[-1])[cell] is proof.mine
            assert all(facts_of(step).items() <= proven.items() for step in proof.steps)
            proofs += 1
        game.open(analysis.safe or analysis.safest)
    assert proofs > 50


def test_with_no_work_to_spare_a_proof_still_holds_and_has_the_right_grade(monkeypatch):
    monkeypatch.setattr(explaining, "SEARCH_WORK", 0)
    monkeypatch.setattr(explaining, "TRIM_WORK", 0)
    for view in small_views(range(60)):
        for cell, grade in lowest_grades(view).items():
            proof, known = explain(view, cell), {}
            assert proof.grade == grade
            for step in proof.steps:
                assert follows(view, step, known, step.numbers, step.total)
                known |= facts_of(step)


def test_the_shortest_proof_is_chosen_and_not_the_first():
    proof = explain(view_of("1H1H1HHH0H", 2))
    assert [step.numbers for step in proof.steps] == [[(8, 0)]]


def test_the_easy_steps_before_a_count_are_told_as_one():
    view = view_of("1H1" + "01H1" * 4 + "01HH", 6)
    proof = explain(view)
    assert [(len(step.numbers), step.total) for step in proof.steps] == [(6, False), (0, True)]
    check_steps(view, proof)


def test_a_position_that_is_too_large_to_count_still_has_its_easy_proofs():
    view = lattice(1, 41, 340)
    assert analyze(view).too_large
    check_steps(view, explain(view))


def test_flags_are_ignored():
    assert explain(View(["0F", "FH"], 0)) == explain(View(["0H", "HH"], 0))


def test_an_open_cell_has_no_proof():
    assert explain(View(["0H"], 0), (0, 0)) is None


@pytest.mark.parametrize("cell", [(-1, 0), (2, 0), (0, 1)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(ValueError, match="is off the 2x1 board"):
        explain(View(["0H"], 0), cell)


def test_an_impossible_position_is_refused():
    with pytest.raises(ImpossiblePosition):
        explain(View(["0H2"], 1))
