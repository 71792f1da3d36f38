"""The engine proves what the analysis proves, and gives the same risks."""

import numpy as np
import pytest
from hypothesis import given

from arena import View, analyze
from arena.engine import TooWide
from tests.analysis.positions import lattice, scattered, seeded, small_views, uncover
from tests.engine.positions import root_of
from tests.evaluation.positions import real_views


def assert_agrees(view):
    risks, exact = root_of(view).risks, np.array(analyze(view).probabilities, float)
    assert np.array_equal(risks == 0, exact == 0), view
    assert np.array_equal(risks == 1, exact == 1), view
    np.testing.assert_allclose(risks, exact, rtol=0, atol=1e-9)
    return risks


def test_on_every_position_of_one_game():
    risks = [assert_agrees(view) for view in real_views("expert", [1])]
    assert len(risks) > 10


@pytest.mark.parametrize(
    ("level", "boards"), [("expert", 15), ("easy", 20), ("12x12/45", 40), ("60x50/600", 1)]
)
def test_on_every_position_of_real_games(level, boards):
    for view in real_views(level, range(boards)):
        assert_agrees(view)


@pytest.mark.slow
@seeded
@given(small_views())
def test_on_small_positions_of_any_shape(view):
    assert_agrees(view)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_on_wide_frontiers(seed):
    assert_agrees(lattice(seed, 16, 50))
    assert_agrees(scattered(seed, 30, 16, 99, 120))


@pytest.mark.slow
def test_where_the_count_of_layouts_overflows_a_float():
    view = scattered(1, 200, 200, 8250, 150)
    assert analyze(view).layouts > 10**1000
    assert_agrees(view)


@pytest.mark.slow
def test_a_risk_that_a_float_would_round_to_1_is_no_proof():
    corner = "HHHHHHHH 3H3HHH43 HH3HHH3H HHHHH5HH H55HHH4H HHH54H4H 24HHHHHH"
    rows = [row.ljust(200, "H") for row in corner.split()] + ["H" * 200] * 193
    assert 1 - 1e-15 < assert_agrees(View(rows, 36))[5, 2] < 1


@pytest.mark.slow
def test_a_position_that_is_too_wide_is_refused():
    with pytest.raises(TooWide):
        root_of(lattice(1, 60, 1100))


@pytest.mark.slow
def test_a_position_with_nothing_left_to_guess_has_no_guess():
    assert root_of(uncover(3, 3, {(0, 0)}, {(1, 1), (2, 2), (1, 0), (0, 1)})).guess is None
