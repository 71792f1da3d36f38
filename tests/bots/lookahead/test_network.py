"""A network computes what its file of weights says."""

from math import exp

import numpy as np
import pytest

from arena_bots.lookahead.network import Network

WEIGHTS = {
    "low": [-1, 0],
    "high": [1, 10],
    "mean": [0, 2],
    "spread": [1, 2],
    "direct": [-1, 0.5],
    "first_weights": [[2, 3], [1, -1]],
    "first_biases": [-1, 0.5],
    "second_weights": [[1, -1], [0, 2]],
    "second_biases": [0.5, 0],
    "output": [0.1, -0.2],
}


@pytest.fixture
def small(tmp_path):
    np.savez(tmp_path / "small.npz", **WEIGHTS)
    return Network.read(tmp_path / "small.npz")


def test_only_the_hidden_units_above_zero_count(small):
    # Scaled, the rows are (1, 0) and (0, 4). The first layer makes them (1, 3.5) and (3, 0).
    expected = [exp(-1 + 0.1 * 1.5 - 0.2 * 6), exp(2 + 0.1 * 3.5)]
    assert small(np.array([[1, 2], [0, 10]])) == pytest.approx(expected)


def test_an_input_is_held_to_the_range_that_it_was_fitted_on(small):
    assert small(np.array([[-7, 99]])) == small(np.array([[-1, 10]]))


def test_a_file_that_is_missing_or_holds_no_weights_is_named(tmp_path):
    np.savez(tmp_path / "other.npz", low=[1])
    (tmp_path / "text.npz").write_text("no weights")
    for name in "missing.npz", "other.npz", "text.npz":
        with pytest.raises(ValueError, match=name):
            Network.read(tmp_path / name)
