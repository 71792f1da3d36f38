"""3BV counts the fewest clicks that clear a layout."""

import pytest

from arena.game import Level, Status, fewest_clicks, three_bv
from arena.referee.board import Board
from arena.referee.dealing import deal


@pytest.mark.parametrize(
    ("mines", "clicks"),
    [([(0, 0)], 1), ([(1, 0)], 2), ([(2, 0), (2, 1), (2, 2), (2, 3)], 2), ([(1, 1), (3, 2)], 8)],
)
def test_3bv_counts_areas_of_zeros_and_the_cells_that_none_opens(mines, clicks):
    assert three_bv(Level(5, 4, len(mines)), mines) == clicks


@pytest.mark.parametrize("seed", range(10))
def test_the_fewest_clicks_clear_the_board_and_none_is_wasted(seed):
    level = Level(16, 12, 30)
    layout = deal(bytes([seed]), level, (3, 3), no_guess=False)
    board, clicks = Board(level, layout), fewest_clicks(level, layout.mines)
    assert board.open(clicks).played == clicks
    assert board.status is Status.CLEARED
