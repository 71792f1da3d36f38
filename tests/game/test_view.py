"""A view as an array, from the arena's class and from the stand-in that a bot may get."""

import subprocess
import sys

import numpy as np
import pytest

from arena import View
from arena.players.runner import views

ROWS = ("0123H", "45678", "FHHH1")
NUMBERS = [[0, 1, 2, 3, -1], [4, 5, 6, 7, 8], [-1, -1, -1, -1, 1]]
both_classes = pytest.mark.parametrize("kind", [View, views.View], ids=["arena", "stand-in"])


@both_classes
def test_the_array_has_each_number_and_minus_one_for_closed_and_flagged_cells(kind):
    array = kind(ROWS, 3).array()
    assert (array.dtype, array.tolist()) == (np.int8, NUMBERS)


@both_classes
def test_one_hot_planes_come_first_and_start_with_the_closed_cells(kind):
    planes = kind(ROWS, 3).array(one_hot=True)
    assert (planes.dtype, planes.shape) == (np.float32, (10, 3, 5))
    assert (planes.sum(axis=0) == 1).all()
    assert (planes.argmax(axis=0) - 1).tolist() == NUMBERS


@both_classes
def test_a_caller_may_write_to_the_array_without_changing_the_view(kind):
    view = kind(ROWS, 3)
    view.array()[:] = 7
    assert view.array().tolist() == NUMBERS


@pytest.mark.parametrize("one_hot", [False, True])
def test_from_array_is_the_inverse_of_array(one_hot):
    view = View(("0123H", "45678", "HHHH1"), 3, first_click="safe")
    assert View.from_array(view.array(one_hot=one_hot), 3, first_click="safe") == view


@pytest.mark.parametrize(
    ("array", "problem"),
    [
        ([[0, -2]], "not -2"),
        ([[0.5, 1]], r"not 0\.5"),
        ([["H", "1"]], "not 'H'"),
        ([1, -1], r"shape .* not \(2,\)"),
        ([[]], r"shape .* not \(1, 0\)"),
        (np.zeros((4, 2, 2)), r"shape .* not \(4, 2, 2\)"),
        (np.zeros((10, 2, 2)), "1 in one of the ten planes"),
    ],
)
def test_an_array_that_no_view_gives_is_refused(array, problem):
    with pytest.raises(ValueError, match=problem):
        View.from_array(array, 1)


@pytest.mark.parametrize("rows", [NUMBERS, np.array(NUMBERS)])
def test_numbers_given_as_rows_are_pointed_to_from_array(rows):
    with pytest.raises(ValueError, match=r"View\.from_array"):
        View(rows, 3)


def test_numpy_is_imported_only_when_an_array_is_asked_for():
    code = """
import sys
import arena.players.runner.views
from arena import Simulation
view = Simulation(seed=1).view
print("numpy" in sys.modules, view.array().shape)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (16, 30)\n"
