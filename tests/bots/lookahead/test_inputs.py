"""The networks' inputs keep the meanings that their weights were fitted to."""

from math import comb, log, log1p

import pytest

from arena_bots.lookahead.guess_features import describe_guesses
from arena_bots.lookahead.outcome_features import OutcomeDescriber
from tests.evaluation.positions import position_of

# One mine is among the three cells around the 1, and two are among the eight inland.
CORNER = "1HHH HHHH HHHH", 3


def test_a_guess_is_described_by_its_surroundings():
    (features,) = describe_guesses(position_of(*CORNER), [(1, 0)])
    assert features._asdict() == pytest.approx(
        {
            "uncertainty": log(log(3 * comb(8, 2))),
            "inland_risk": 1 / 4,
            "lowest_risk": 1 / 4,
            "risk": 1 / 3,
            "region_share": 1,
            "crowd": 11,
            "zero_chance": (2 / 3) ** 2 * (3 / 4) ** 2,
            "expected_mines": 2 / 3 + 2 / 4,
            "undecided": 4,
            "inland": 2,
            "peers": 2,
            "numbers": 1,
            "mines": 0,
            "slack": 2,
            "covered": 1,
            "mismatch": 2,
        }
    )


def test_cells_that_do_not_touch_are_in_different_regions():
    left, right = describe_guesses(position_of("H1HHH", 2), [(0, 0), (3, 0)])
    assert (left.region_share, right.region_share) == (1 / 4, 3 / 4)


def outcome(board, cell, number):
    position = position_of(*board)
    return OutcomeDescriber(position).describe(cell, position.showing(cell, number))


def test_an_outcome_that_frees_cells_is_described_by_them():
    # A second 1 frees the two cells to its right, and leaves a pair below and six cells inland.
    expected = {
        "surprise": log(3 * comb(8, 2) / (2 * comb(6, 2))),
        "undecided_around": 2,
        "undecided_share": log(9 / 11),
        "safe": log1p(2),
        "dead_safe": 0,
        "safe_zero_chance": 1 / 2 * (2 / 3) ** 2,
        "safe_neighbours": 3,
        "frontier_reached": log1p(1),
        "inland_reached": log1p(5),
        "first_risk": 0,
        "second_risk": 0,
        "third_risk": 1 / 3,
        "fourth_risk": 1 / 3,
        "sixth_risk": 1 / 3,
        "frontier_risk": 1 / 2,
        "guess_neighbours": 3,
        "more_inland_risk": 1 / 3 - 1 / 4,
        "more_dead": 0,
        "more_variance": -log1p(3 * 2 / 9 - 2 / 4),
        "more_likely_mines": log1p(2 / 8 - 3 / 27),
        "inland": log1p(6),
        "frontier": log1p(2),
        "safe_zeros": log1p(1 / 2 * (2 / 3) ** 2 + 1 / 2 * (2 / 3) ** 5),
        "new_mines": 0,
    }
    assert outcome(CORNER, (1, 0), 1)._asdict() == pytest.approx(expected)


def test_an_outcome_counts_the_mines_that_it_proves():
    assert outcome(CORNER, (1, 0), 3).new_mines == pytest.approx(log1p(2))
