"""The analysis is exact."""

from math import comb

import pytest
from hypothesis import given

from arena import ImpossiblePosition, View, analyze
from arena.game.errors import BadInput
from tests.analysis.positions import (
    brute_force,
    damaged_views,
    scattered,
    seeded,
    small_views,
    view_of,
)


def assert_agrees(view, layouts):
    analysis = analyze(view)
    risks = {cell: sum(cell in mines for mines in layouts) / len(layouts) for cell in view.closed()}
    assert analysis.layouts == len(layouts)
    assert analysis.probabilities == [
        [risks.get((x, y)) for x in range(view.width)] for y in range(view.height)
    ]
    assert analysis.safe == [cell for cell in risks if risks[cell] == 0]
    assert analysis.mines == [cell for cell in risks if risks[cell] == 1]
    ranked = sorted(risks.items(), key=lambda pair: pair[1])
    assert list(analysis.guesses()) == [(cell, risk) for cell, risk in ranked if 0 < risk < 1]
    assert analysis.safest == next((cell for cell, risk in ranked if risk < 1), None)
    unproven = {cell: risk for cell, risk in risks.items() if 0 < risk < 1}
    inland = {cell for cell in unproven if risks.keys() >= set(view.neighbours(cell))}
    assert list(analysis.frontier.items()) == [p for p in unproven.items() if p[0] not in inland]
    assert {analysis.inland_risk} == ({risks[cell] for cell in inland} or {None})


@seeded
@given(small_views())
def test_analysis_equals_brute_force(view):
    assert_agrees(view, brute_force(view))


@seeded
@given(damaged_views())
def test_a_position_is_impossible_exactly_when_brute_force_finds_no_layout(view):
    if layouts := brute_force(view):
        assert_agrees(view, layouts)
    else:
        with pytest.raises(ImpossiblePosition):
            analyze(view)


@pytest.mark.parametrize("seed", range(10))
def test_many_components_are_weighed_as_brute_force_weighs_them(seed):
    view = scattered(seed, 22, 1, mines=5, opened=7)
    assert_agrees(view, brute_force(view))


@seeded
@given(small_views())
def test_flags_are_ignored(view):
    flagged = View([row.replace("H", "F", 2) for row in view.rows], view.mines)
    assert analyze(flagged).probabilities == analyze(view).probabilities


def test_the_mine_total_alone_can_prove_a_cell():
    assert analyze(view_of("H1HH", 1)).safe == [(3, 0)]
    assert analyze(view_of("H1HH", 2)).mines == [(3, 0)]


def test_proofs_are_never_roundings():
    corner = "HHHHHHHH 3H3HHH43 HH3HHH3H HHHHH5HH H55HHH4H HHH54H4H 24HHHHHH"
    rows = [row.ljust(200, "H") for row in corner.split()] + ["H" * 200] * 193
    analysis = analyze(View(rows, 36))
    x, y = cell = (2, 5)
    rows[y] = rows[y][:x] + "4" + rows[y][x + 1 :]
    where_safe = analyze(View(rows, 36)).layouts
    assert where_safe > 0
    assert (analysis.layouts - where_safe) / analysis.layouts == 1
    assert analysis.probability(cell) < 1
    assert cell not in analysis.mines


def test_the_largest_board_does_not_overflow():
    rows = ["1" + "H" * 199] + ["H" * 200] * 199
    analysis = analyze(View(rows, 20_000))
    assert analysis.layouts == 3 * comb(39_996, 19_999)
    assert analysis.probability((1, 1)) == 1 / 3
    assert analysis.probability((199, 199)) == 19_999 / 39_996


def test_an_impossible_number_is_named():
    with pytest.raises(ImpossiblePosition, match="around cell 1,1"):
        analyze(view_of("HH H4", 3))


def test_an_impossible_mine_total_is_told_with_the_range_that_fits():
    with pytest.raises(ImpossiblePosition, match=r"has 3 mines.* at least 1 and at most 2"):
        analyze(view_of("H1HH", 3))


@pytest.mark.parametrize("rows", [[], [""], ["HH", "H"], ["H9"], ["Hé"], ["H\nH"], "HH"])
def test_malformed_rows_are_refused(rows):
    with pytest.raises(BadInput, match="a view's rows"):
        analyze(View(rows, 1))


@pytest.mark.parametrize("cell", [(-1, 0), (4, 0), (0, 1)])
def test_a_cell_off_the_board_has_no_probability(cell):
    with pytest.raises(IndexError, match="off the board"):
        analyze(view_of("H1HH", 1)).probability(cell)
