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


def test_numpy_is_imported_only_when_an_array_is_asked_for():
    code = """
import sys
import arena.players.runner.views
from arena import Simulation
view = Simulation(seed=1).view
print("numpy" in sys.modules, view.array().shape)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (16, 30)\n"
