"""One board: numbers, floods, marks, winning and losing; and how layouts are dealt."""

from collections import Counter
from itertools import islice, product

import pytest

from arena import View, analyze
from arena.game.level import LEVELS, Level
from arena.game.status import Mark, Status
from arena.game.view import neighbours
from arena.referee.board import Board
from arena.referee.dealing import deal, needs_no_guess
from arena.referee.layout import Layout, _below, layouts, start_cell


def board_with(*mines, width=5, height=4):
    level = Level(width, height, len(mines))
    return Board(level, Layout(level, (0, 0), mines))


@pytest.mark.parametrize("seed", range(20))
def test_an_open_cell_counts_the_mines_among_its_neighbours(seed):
    level = Level(7, 6, 10 + seed)
    layout = next(layouts(bytes([seed]), level, (3, 3)))
    safe = [cell for cell in product(range(7), range(6)) if cell not in layout.mines]
    assert sorted(Board(level, layout).open(safe).revealed) == [
        (*cell, len(set(neighbours(*cell, 7, 6)) & set(layout.mines))) for cell in safe
    ]


def test_a_zero_floods_up_to_the_numbers():
    board = board_with((3, 0), (3, 3), (4, 2))
    board.open([(0, 0)])
    assert board.rows() == ["001HH", "001HH", "001HH", "001HH"]


def test_the_largest_flood_needs_no_recursion():
    board = board_with((199, 199), width=200, height=200)
    assert len(board.open([(0, 0)]).revealed) == 39_999
    assert board.status is Status.CLEARED


def test_flags_on_every_mine_do_not_win():
    board = board_with((1, 0))
    board.mark((1, 0), Mark.FLAG)
    board.open([(4, 3)])
    assert (board.status, board.opened) == (Status.PLAYING, 18)


def test_a_mine_loses_even_with_one_safe_cell_left():
    board = board_with((1, 0))
    opening = board.open([(4, 3), (1, 0), (0, 0)])
    assert (board.status, board.hit, board.opened) == (Status.EXPLODED, (1, 0), 18)
    assert opening.played == [(4, 3), (1, 0)]


def test_the_last_safe_cell_clears_it_before_any_later_mine():
    board = board_with((1, 0))
    board.open([(4, 3), (0, 0), (1, 0)])
    assert (board.status, board.hit) == (Status.CLEARED, None)


def test_opening_an_open_number_changes_nothing_even_with_its_mines_flagged():
    board = board_with((1, 0))
    board.open([(0, 0)])
    board.mark((1, 0), Mark.FLAG)
    assert board.open([(0, 0)]) == ([], [])


def test_flood_removes_marks():
    board = board_with((1, 0))
    for cell, mark in ((3, 3), Mark.FLAG), ((2, 3), Mark.QUESTION), ((0, 0), Mark.FLAG):
        board.mark(cell, mark)
    board.open([(4, 3)])
    assert board.marks == {(0, 0): Mark.FLAG}


def test_the_start_cell_is_off_the_edge_and_its_area_is_free_even_at_full_density():
    level = Level(5, 4, 11)
    starts = set()
    for seed in range(100):
        start = start_cell(bytes([seed]), level)
        layout = deal(bytes([seed]), level, start, no_guess=False)
        assert len(set(layout.mines) - {start, *neighbours(*start, 5, 4)}) == 11
        starts.add(start)
    assert starts == set(product([1, 2, 3], [1, 2]))


def test_every_allowed_cell_is_equally_likely_to_hold_a_mine():
    dealt = islice(layouts(b"fair", Level(4, 4, 3), (0, 0)), 4000)
    counts = Counter(cell for layout in dealt for cell in layout.mines)
    assert len(counts) == 12
    assert all(900 < count < 1100 for count in counts.values())


def test_words_that_would_bias_a_draw_are_skipped():
    assert _below(3, iter([2**32 - 1, 2**32 - 2])) == 2


@pytest.mark.parametrize("seed", range(5))
def test_no_guess_deals_the_first_layout_that_proofs_alone_clear(seed):
    secret, level = bytes([seed]), LEVELS["expert"]
    layout = deal(secret, level, (3, 3), no_guess=True)
    board = Board(level, layout)
    board.open([(3, 3)])
    while safe := analyze(View(board.rows(), 99)).safe:
        board.open(safe)
    assert board.status is Status.CLEARED
    earlier = iter(layouts(secret, level, (3, 3)).__next__, layout)
    assert not any(map(needs_no_guess, earlier))


def test_a_coin_toss_needs_a_guess():
    level = Level(4, 4, 3)
    assert not needs_no_guess(Layout(level, (3, 3), ((0, 0), (2, 0), (2, 1))))
