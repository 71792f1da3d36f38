"""A network computes what its file of weights says."""

import json
from math import exp

import pytest

from bots.lookahead import network

WEIGHTS = {
    "inputs": {
        "b": {"range": [0, 10], "direct": 0.5, "hidden": [1, -1]},
        "a": {"range": [-1, 1], "direct": -1, "hidden": [2, 3]},
    },
    "biases": [-1, 0.5],
    "outputs": [0.1, -0.2],
}


@pytest.fixture
def small(tmp_path, monkeypatch):
    (tmp_path / "small.json").write_text(json.dumps(WEIGHTS))
    monkeypatch.setattr(network, "WEIGHTS", tmp_path)
    return network.Network("small", ["a", "b"])


def test_only_the_hidden_units_above_zero_count(small):
    assert small([1, 2]) == pytest.approx(exp(-1 + 1 + 0.1 * 3 - 0.2 * 1.5))
    assert small([0, 4]) == pytest.approx(exp(2 + 0.1 * 3))


def test_an_input_is_held_to_the_range_that_it_was_fitted_on(small):
    assert small([-7, 99]) == small([-1, 10])
