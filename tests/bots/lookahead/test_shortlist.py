"""Only a few cells get a look ahead."""

from bots.lookahead.candidates import WINDOW, candidates
from bots.lookahead.shortlist import LONGEST, shortlist
from tests.bots.lookahead.positions import position_of, stuck_positions

CORNERS = [(0, 0), (0, 15), (29, 0), (29, 15)]
BLANK_EXPERT = ("H" * 30 + " ") * 16


def test_candidates_are_nearly_the_safest():
    for position in stuck_positions(20, 9, 9, mines=20, opened=6):
        safeties = [1 - position.risk(cell) for cell in candidates(position)]
        assert safeties == sorted(safeties, reverse=True)
        assert safeties[-1] >= WINDOW * safeties[0]


def test_the_inland_candidates_are_those_likeliest_to_show_a_zero():
    assert candidates(position_of(BLANK_EXPERT, 99))[:4] == CORNERS


def test_the_shortlist_is_a_few_of_the_candidates():
    for position in stuck_positions(20, 9, 9, mines=20, opened=6):
        assert set(shortlist(position)) <= set(candidates(position))
        assert 1 <= len(shortlist(position)) <= LONGEST


def test_on_a_blank_board_the_corners_promise_the_most():
    assert list(shortlist(position_of(BLANK_EXPERT, 99)))[:4] == CORNERS
