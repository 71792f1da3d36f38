"""The weights of version 1.0.0, a sample of format 1, score a position as they did then.

This pins the networks' inputs: a refactoring that changed one would spoil every file of weights.
"""

import pytest

from arena_bots.lookahead import arrays, shortlist, two_step
from arena_bots.lookahead.network import read_networks
from tests.bots.lookahead.positions import RELEASED
from tests.evaluation.positions import position_of

# Pairs, lines and squares are all at stake here, and the look ahead overrules the glance.
PICTURE = """
    001H21100001HH12H32H2H4H3H11H1
    22212H1011223212HH2122HH421111
    HH1011102H3H211122100134H11110
    332000002H312H211111001H211H10
    3H3221001110112H11H10012322221
    HH5HH3110000002332110112HH11H1
    HHH4H4H11110001HH11111H2221111
    H4234H421H100023311H1111012210
    H212HHH21110012H1011100012HH10
    24H434H2001111H2100000112H4310
    HHHH1111001H22210000112H23H200
    HHH3111100123H1001222H2113H410
    HHH422H11122H21123HH422112HH20
    HHHHH2112H4H3113HH5HH22H113H20
    HHHH41002H5H301HHHHH4HH2101110
    HHHH2000113H20123HHHHHH1000000
"""
PREDICTIONS_AND_SCORES = {
    (21, 14): (1.20101, 0.61987),
    (22, 15): (1.19816, 0.62421),
    (19, 14): (1.18881, 0.59124),
    (2, 14): (1.17826, 0.57893),
    (1, 13): (1.17265, 0.58822),
    (2, 15): (1.16691, 0.55663),
}


def test_released_weights_give_the_predictions_and_scores_that_they_always_gave(monkeypatch):
    compared = []

    def rounded(figures):
        compared.append(figures)
        return arrays.rounded(figures)

    monkeypatch.setattr(shortlist, "rounded", rounded)
    monkeypatch.setattr(two_step, "rounded", rounded)
    assert two_step.best_guess(position_of(PICTURE, 99), read_networks(RELEASED)) == (22, 15)

    predictions, scores = compared
    expected_predictions, expected_scores = zip(*PREDICTIONS_AND_SCORES.values(), strict=True)
    assert sorted(predictions, reverse=True)[:6] == pytest.approx(expected_predictions, abs=1e-5)
    assert scores == pytest.approx(expected_scores, abs=1e-5)
