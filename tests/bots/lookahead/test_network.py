"""A network computes what its weights say, and a file of weights for other inputs is refused."""

from math import exp

import numpy as np
import pytest

from arena_bots.lookahead.network import INPUTS, Network, read_networks
from tests.bots.lookahead.positions import NETWORKS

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
def small():
    return Network(WEIGHTS)


def test_only_the_hidden_units_above_zero_count(small):
    # Scaled, the rows are (1, 0) and (0, 4). The first layer makes them (1, 3.5) and (3, 0).
    expected = [exp(-1 + 0.1 * 1.5 - 0.2 * 6), exp(2 + 0.1 * 3.5)]
    assert small(np.array([[1, 2], [0, 10]])) == pytest.approx(expected)


def test_an_input_is_held_to_the_range_that_it_was_fitted_on(small):
    assert small(np.array([[-7, 99]])) == small(np.array([[-1, 10]]))


def saved(folder, **glance_fields):
    """Save the shipped weights in format 1, with more fields for `glance`."""
    np.savez(folder / "glance.npz", **NETWORKS.glance.arrays | glance_fields)
    np.savez(folder / "value.npz", **NETWORKS.value.arrays)
    return str(folder)


@pytest.mark.parametrize("fields", [{}, {"format": 2, "inputs": INPUTS["glance"]}])
def test_weights_of_either_format_are_read(tmp_path, fields):
    glance = read_networks(saved(tmp_path, **fields)).glance
    assert glance(np.ones((1, 34))) == NETWORKS.glance(np.ones((1, 34)))


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"format": 2, "inputs": INPUTS["glance"][::-1]}, "was fitted to other inputs"),
        (NETWORKS.value.arrays, "was fitted to other inputs"),
        ({"format": 3}, "is from a newer release"),
        ({"format": "two"}, "is not a file of weights"),
    ],
)
def test_weights_that_do_not_match_are_refused(tmp_path, fields, said):
    with pytest.raises(ValueError, match=f"glance.npz {said}"):
        read_networks(saved(tmp_path, **fields))


def test_weights_that_name_no_inputs_are_refused_once_the_inputs_change(tmp_path, monkeypatch):
    monkeypatch.setitem(INPUTS, "value", ["another", *INPUTS["value"][1:]])
    with pytest.raises(ValueError, match=r"value\.npz was fitted to other inputs"):
        read_networks(saved(tmp_path))


def test_a_file_that_is_missing_or_holds_no_weights_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"cannot read the weights .*glance\.npz"):
        read_networks(str(tmp_path))
    (tmp_path / "glance.npz").write_text("no weights")
    with pytest.raises(ValueError, match=r"glance\.npz is not a file of weights"):
        read_networks(str(tmp_path))
    np.savez(tmp_path / "glance.npz", low=[1])
    with pytest.raises(ValueError, match=r"glance\.npz is not a file of weights"):
        read_networks(str(tmp_path))
