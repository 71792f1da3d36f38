"""Only a few cells get a look ahead."""

import numpy as np

from arena_bots.lookahead import shortlist
from arena_bots.lookahead.candidates import STAKE, WINDOW
from arena_bots.lookahead.guess_features import GuessFeatures
from arena_bots.lookahead.traps import Traps
from tests.bots.lookahead.positions import NETWORKS, candidates_in
from tests.evaluation.positions import position_of, stuck_positions

CORNERS = [(0, 0), (29, 0), (0, 15), (29, 15)]
BLANK_EXPERT = position_of(("H" * 30 + " ") * 16, 99)


def shortlisted(position, glance=NETWORKS.glance):
    return list(shortlist.make_shortlist(position, Traps(position), glance))


def test_candidates_are_nearly_the_safest_or_else_in_a_trap():
    trapped = 0
    for position in stuck_positions(60, 9, 9, mines=20, opened=6):
        cells = candidates_in(position)
        assert cells == sorted(cells, key=position.risk)
        floor = WINDOW * (1 - position.risk(cells[0]))
        risky = [cell for cell in cells if 1 - position.risk(cell) < floor]
        assert all(position.risk(cell) <= 0.5 for cell in risky)
        assert all(Traps(position).stakes(risky) >= STAKE)
        trapped += len(risky)
    assert trapped


def test_the_inland_candidates_are_those_likeliest_to_show_a_zero():
    assert candidates_in(BLANK_EXPERT)[:4] == CORNERS


def test_inland_candidates_lie_on_its_rim(monkeypatch):
    position = position_of("HHHH " * 4, 3)
    monkeypatch.setattr("arena_bots.lookahead.candidates.MOST_INLAND", 16)
    assert position.inland - set(candidates_in(position)) == {(1, 1), (1, 2), (2, 1), (2, 2)}


def test_the_candidates_are_limited_in_number(monkeypatch):
    monkeypatch.setattr("arena_bots.lookahead.candidates.MOST_CANDIDATES", 4)
    assert candidates_in(BLANK_EXPERT) == CORNERS


def test_the_shortlist_is_a_few_of_the_candidates():
    for position in stuck_positions(20, 9, 9, mines=20, opened=6):
        assert set(shortlisted(position)) <= set(candidates_in(position))
        assert 1 <= len(shortlisted(position)) <= shortlist.NARROW.longest


def test_a_candidate_that_promises_much_less_than_the_best_is_left_off():
    neighbours = GuessFeatures._fields.index("undecided")
    assert shortlisted(BLANK_EXPERT, lambda f: np.where(f[:, neighbours] == 3, 1, 0.9)) == CORNERS


def test_the_last_bits_of_a_score_break_no_tie():
    cells = shortlisted(BLANK_EXPERT, lambda features: 1 + np.arange(len(features)) * 1e-14)
    assert cells == candidates_in(BLANK_EXPERT)[: shortlist.NARROW.longest]


def test_on_a_blank_board_the_corners_promise_the_most():
    assert shortlisted(BLANK_EXPERT)[:4] == CORNERS


def test_a_dead_cell_is_no_candidate_while_another_lives():
    assert (0, 0) not in candidates_in(position_of("H1HHH", 2))


def test_dead_inland_cells_do_not_crowd_out_the_living(monkeypatch):
    monkeypatch.setattr("arena_bots.lookahead.candidates.MOST_INLAND", 1)
    # The cell at the far left is inland, and its one neighbour is a proven mine.
    position = position_of("HH2H1" + "H" * 9, 4)
    assert (0, 0) in position.inland
    assert candidates_in(position) == [(6, 0)]


def test_when_all_cells_are_dead_the_safest_is_the_candidate():
    assert candidates_in(position_of("H1H", 1)) == [(0, 0)]
