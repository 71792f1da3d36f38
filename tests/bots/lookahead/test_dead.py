"""Dead cells are recognised, and not guessed."""

from arena_bots.lookahead.dead import living
from tests.analysis.positions import brute_force
from tests.bots.lookahead.positions import (
    candidates_in,
    position_of,
    split_by_number,
    stuck_positions,
)


def test_a_cell_that_is_called_dead_can_show_only_one_number():
    dead = [
        (position.view, cell)
        for position in stuck_positions(150, 4, 3, mines=4, opened=7)
        for cell in position.undecided
        if not living(position, [cell])
    ]
    assert dead
    for view, cell in dead:
        assert len(split_by_number(view, brute_force(view), cell)) == 1


def test_a_cell_with_no_undecided_neighbour_is_dead():
    position = position_of("H1HHH", 2)
    assert living(position, [(0, 0), (2, 0)]) == [(2, 0)]


def test_a_cell_that_sees_just_what_a_number_sees_is_dead():
    position = position_of("H10 H10", 1)
    assert living(position, [(0, 0)]) == []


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
