"""Only a few cells get a look ahead."""

from itertools import count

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


def test_a_candidate_that_promises_much_less_than_the_best_is_left_off(monkeypatch):
    worth = {3: 1, 5: 0.9}  # By the number of neighbours: a corner, and an edge.
    monkeypatch.setattr("bots.lookahead.shortlist._glance", lambda cell: worth[cell.undecided])
    assert list(shortlist(position_of(BLANK_EXPERT, 99))) == CORNERS


def test_the_last_bits_of_a_score_break_no_tie(monkeypatch):
    ticks = count()
    monkeypatch.setattr("bots.lookahead.shortlist._glance", lambda _: 1 + next(ticks) * 1e-14)
    position = position_of(BLANK_EXPERT, 99)
    assert list(shortlist(position)) == candidates(position)[:LONGEST]


def test_on_a_blank_board_the_corners_promise_the_most():
    assert list(shortlist(position_of(BLANK_EXPERT, 99)))[:4] == CORNERS
