"""The networks' inputs keep the meanings that their weights were fitted to."""

from math import comb, log, log1p

import pytest

from bots.lookahead.budget import Budget
from bots.lookahead.outcome import Outcomes
from bots.lookahead.prospect import prospects
from bots.lookahead.traps import threat, traps_at
from tests.bots.lookahead.positions import position_of

# One mine is among the three cells around the 1, and two are among the eight inland.
CORNER = "1HHH HHHH HHHH", 3


def test_a_guess_is_described_by_its_surroundings():
    (prospect,) = prospects(position_of(*CORNER), [(1, 0)])
    assert prospect._asdict() == pytest.approx(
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
            # A pair with the cell below, and a square with the three below and to the right.
            "pair_walls": log1p(1 / 64),
            "pair_doubts": log1p(1 / 64 * 2 / 3),
            "pair_hints": log1p(1 / 8 * 2 / 3),
            "square_walls": log1p(1 / 16),
            "square_doubts": log1p(1 / 16 * 2 / 4),
        }
    )


def test_cells_that_do_not_touch_are_in_different_regions():
    left, right = prospects(position_of("H1HHH", 2), [(0, 0), (3, 0)])
    assert (left.region_share, right.region_share) == (1 / 4, 3 / 4)


def outcome(board, cell, number):
    position = position_of(*board)
    return Outcomes(position).describe(cell, position.showing(cell, number, Budget(10**6)))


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
    }
    described = outcome(CORNER, (1, 0), 1)._asdict()
    assert {name: described[name] for name in expected} == pytest.approx(expected)


def test_an_inland_guess_defuses_the_traps_around_it():
    # A zero in a corner leaves nothing of any trap that held it or one of its three neighbours.
    board = "HHHHHHHHHH " * 10, 20
    position = position_of(*board)
    before = threat(position, traps_at(position, [(0, 0), (0, 1), (1, 0), (1, 1)]))
    described = outcome(board, (0, 0), 0)._asdict()
    assert len(set(before)) == len(before)
    for name, size in before._asdict().items():
        assert described[f"more_{name}"] == pytest.approx(-log1p(size))


def test_an_outcome_that_walls_a_pair_in_raises_the_threat():
    # A 4 makes mines of both witnesses of the pair at the top left, and a 1 makes them safe.
    board = "H10" + " HHH" * 6, 6
    walled, freed = (outcome(board, (1, 1), number) for number in (4, 1))
    assert walled.more_pair_doubts > 0 > freed.more_pair_doubts
