"""Dead cells are recognised."""

from arena import living_cells
from arena.evaluation.dead import is_dead
from tests.analysis.positions import brute_force
from tests.evaluation.positions import position_of, split_by_number, stuck_positions


def test_a_cell_that_is_called_dead_can_show_only_one_number():
    dead = [
        (position.view, cell)
        for position in stuck_positions(150, 4, 3, mines=4, opened=7)
        for cell in position.undecided
        if not living_cells(position, [cell])
    ]
    assert dead
    for view, cell in dead:
        assert len(split_by_number(view, brute_force(view), cell)) == 1


def test_a_cell_with_no_undecided_neighbour_is_dead():
    position = position_of("H1HHH", 2)
    assert living_cells(position, [(0, 0), (2, 0)]) == [(2, 0)]


def test_a_cell_that_sees_just_what_a_number_sees_is_dead():
    position = position_of("H10 H10", 1)
    assert living_cells(position, [(0, 0)]) == []


def test_the_full_test_finds_every_dead_cell_and_some_that_the_quick_one_misses():
    missed = 0
    for position in stuck_positions(60, 4, 3, mines=3, opened=5):
        layouts = brute_force(position.view)
        for cell in position.view.closed():
            dead = len(split_by_number(position.view, layouts, cell)) == 1
            assert is_dead(position, cell) == dead
            missed += dead and living_cells(position, [cell]) == [cell]
    assert missed
