"""A grid holds what its positions say, cell for cell."""

from itertools import product

import pytest

from arena_bots.lookahead.grid import Grid, SpotKind
from tests.bots.lookahead.positions import imagined
from tests.evaluation.positions import position_of, stuck_positions


def kind_of(position, cell):
    if cell in position.inland:
        return SpotKind.INLAND
    return SpotKind.FRONTIER if cell in position.frontier else SpotKind.DECIDED


@pytest.mark.parametrize("mines", [3, 8, 17])  # The inland may turn out all safe, or all mines.
def test_each_row_has_the_kinds_and_risks_of_its_position(mines):
    cells = list(product(range(5), range(4)))
    befores = list(stuck_positions(30, 5, 4, mines=mines, opened=2))
    assert befores
    for before in befores:
        positions = [before, *(p for cell in before.undecided for p in imagined(before, cell))]
        grid = Grid(positions)
        spots = grid.spots(cells)
        assert grid.cells(spots) == cells
        assert grid.risks[:, spots].tolist() == [list(map(p.risk, cells)) for p in positions]
        assert grid.kinds[:, spots].tolist() == [[kind_of(p, c) for c in cells] for p in positions]


def test_a_flag_is_a_closed_cell():
    flagged, plain = Grid([position_of("1HHF", 2), position_of("1HHH", 2)]).kinds.tolist()
    assert flagged == plain


def test_off_the_board_is_like_a_mine():
    grid = Grid([position_of("HH HH", 1)])
    (block,) = grid.blocks(grid.spots([(1, 0)]))
    assert grid.risks[0, block].tolist() == [1, 1, 1, 0.25, 0.25, 1, 0.25, 0.25, 1]
    assert grid.kinds[0, block].tolist().count(SpotKind.DECIDED) == 5
