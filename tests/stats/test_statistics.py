"""The formulas against scipy, and the sequential test by simulation."""

import pickle
import random

import numpy
import pytest
from scipy.stats import binomtest

from arena.stats import sequential
from arena.stats.fixed_sample import holm, mcnemar, mean_interval, paired, wilson
from arena.stats.sequential import Difference, Verdict
from tests.benchmarks import luck
from tests.stats.resampling import sequential_verdict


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


def test_the_interval_of_a_mean_is_agresti_and_coulls_for_plain_scores():
    centre = (30 + 1.92073) / 103.84146
    spread = 1.959964 * (centre * (1 - centre) / 103.84146) ** 0.5
    assert mean_interval(30, 30, 100) == pytest.approx((centre - spread, centre + spread))


@pytest.mark.parametrize("boards", [5, 40, 1000])
@pytest.mark.parametrize("rare", [0.002, 0.05, 0.5])
def test_intervals_and_pairs_keep_their_95_percent_when_large_scores_are_rare(boards, rare):
    dice = numpy.random.default_rng(3)
    scores = numpy.where(dice.random((1000, boards)) < rare, 1, 0.02)
    mean = rare + 0.02 * (1 - rare)
    ends = [mean_interval(row.sum(), row @ row, boards) for row in scores]
    assert sum(low <= mean <= high for low, high in ends) >= 930
    assert sum(paired(row.sum(), row @ row) < 0.05 for row in scores - mean) <= 70


def difference(better, same, worse, margin=0):
    found = Difference(margin)
    for value in [1] * better + [0] * same + [-1] * worse:
        found.add(value)
    return found


def compare(dice, better, worse, margin, boards):
    values = dice.choice([1, 0, -1], boards, p=[better, 1 - better - worse, worse])
    return sequential_verdict(values.tolist(), margin)[0]


def test_sharing_a_difference_between_grid_points_only_widens_the_interval_and_barely(monkeypatch):
    values = numpy.random.default_rng(4).normal(0.01, 0.1, 300).tolist()

    def interval():
        found = Difference(0)
        for value in values:
            found.add(value)
        return found.interval()

    low, high = interval()
    monkeypatch.setattr(sequential, "_GRID", 2**40)
    exact_low, exact_high = interval()
    assert exact_low - 1e-5 < low < exact_low < exact_high < high < exact_high + 1e-5


def test_a_differences_memory_does_not_grow_with_its_boards():
    found = Difference(0)
    for value in numpy.random.default_rng(5).uniform(-1, 1, 5000).tolist():
        found.add(value)
    assert len(pickle.dumps(found)) < 6000


@pytest.mark.parametrize(
    ("runs", "boards"), [(100, 500), pytest.param(200, 10_000, marks=pytest.mark.slow)]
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
    assert difference(0, 1000, 0, 0.01).verdict is Verdict.PASS
    assert difference(0, 20_000, 0, 0).verdict is Verdict.UNDECIDED


def test_the_interval_narrows_when_the_bots_seldom_differ():
    (noisy, _), (quiet, _) = (
        difference(2000, 6000, 2000).interval(),
        difference(20, 9960, 20).interval(),
    )
    assert noisy < 5 * quiet < 0


@pytest.mark.parametrize("counts", [(0, 0, 0), (9, 0, 0), (0, 0, 30), (60, 900, 30), (3, 5000, 90)])
@pytest.mark.parametrize("margin", [0, 0.01, 0.5])
def test_the_verdict_is_where_the_interval_lies(counts, margin):
    low, high = difference(*counts).interval()
    expected = "pass" if low > -margin else "fail" if high < -margin else "undecided"
    assert difference(*counts, margin).verdict == expected
    assert -1 <= low <= difference(*counts).mean <= high <= 1


@pytest.mark.slow
def test_an_equal_bot_seldom_passes_on_differences_resampled_from_real_games():
    games = [[luck.play(name, board).expected for name in luck.PAIRS[0]] for board in range(150)]
    differences, dice = [new - old for new, old in games], random.Random(1)
    runs = (luck.resampled(differences, 0, 3000, dice) for _ in range(200))
    passed = sum(sequential_verdict(run, 0)[0] is Verdict.PASS for run in runs)
    assert binomtest(passed, 200, 0.025, alternative="greater").pvalue > 0.05
    better = (luck.resampled(differences, 0.02, 3000, dice) for _ in range(10))
    assert {sequential_verdict(run, 0)[0] for run in better} == {Verdict.PASS}
