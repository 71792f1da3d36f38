"""The formulas against scipy, and the sequential test by simulation."""

import numpy
import pytest
from scipy.stats import binomtest

from arena.tournament.statistics.fixed_sample import holm, mcnemar, wilson
from arena.tournament.statistics.sequential import Difference, Verdict


@pytest.mark.parametrize(
    ("cleared", "played"), [(0, 1), (0, 50), (7, 50), (50, 50), (54_321, 100_000)]
)
def test_wilson_agrees_with_scipy(cleared, played):
    expected = binomtest(cleared, played).proportion_ci(method="wilson")
    assert wilson(cleared, played) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize(("one", "other"), [(0, 1), (0, 9), (5, 5), (12, 3), (10_200, 9_900)])
def test_mcnemar_agrees_with_scipy(one, other):
    assert mcnemar(one, other) == pytest.approx(binomtest(one, one + other).pvalue, rel=1e-8)


def test_bots_that_never_differ_show_no_gap():
    assert mcnemar(0, 0) == 1


def test_holm_steps_down_and_never_falls():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def compare(dice, better, worse, margin, boards):
    """Look after every board, as `arena compare` does."""
    counts = [0, 0, 0]
    for result in dice.choice(3, boards, p=[better, 1 - better - worse, worse]).tolist():
        counts[result] += 1
        if (verdict := Difference(*counts).verdict(margin)) is not Verdict.UNDECIDED:
            return verdict
    return Verdict.UNDECIDED


@pytest.mark.parametrize(
    ("runs", "boards"), [(100, 1000), pytest.param(400, 20_000, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("better", "worse", "margin"),
    [(0.2, 0.2, 0), (0, 0.02, 0.01), (0, 0.01, 0.01)],
    ids=["equal", "two points worse on rare boards", "exactly at the margin"],
)
def test_false_passes_stay_under_five_percent(better, worse, margin, runs, boards):
    dice = numpy.random.default_rng(1)
    verdicts = [compare(dice, better, worse, margin, boards) for _ in range(runs)]
    assert verdicts.count(Verdict.PASS) <= 0.05 * runs


def test_real_gaps_are_found_in_both_directions():
    dice = numpy.random.default_rng(2)
    assert {compare(dice, 0.09, 0.06, 0, 20_000) for _ in range(10)} == {Verdict.PASS}
    assert {compare(dice, 0, 0.02, 0.01, 20_000) for _ in range(10)} == {Verdict.FAIL}


def test_identical_bots_pass_a_margin_within_a_thousand_boards():
    assert Difference(0, 1000, 0).verdict(0.01) is Verdict.PASS
    assert Difference(0, 20_000, 0).verdict(0) is Verdict.UNDECIDED


def test_the_interval_narrows_when_the_bots_seldom_differ():
    (noisy, _), (quiet, _) = (
        Difference(2000, 6000, 2000).interval(),
        Difference(20, 9960, 20).interval(),
    )
    assert noisy < 5 * quiet < 0


@pytest.mark.parametrize("counts", [(0, 0, 0), (9, 0, 0), (0, 0, 30), (60, 900, 30), (3, 5000, 90)])
@pytest.mark.parametrize("margin", [0, 0.01, 0.5])
def test_the_verdict_is_where_the_interval_lies(counts, margin):
    low, high = Difference(*counts).interval()
    expected = "pass" if low > -margin else "fail" if high < -margin else "undecided"
    assert Difference(*counts).verdict(margin) == expected
    assert -1 <= low <= Difference(*counts).mean <= high <= 1
