"""The places where a fifty-fifty is forming are found and weighed."""

from math import log1p, sqrt

import pytest

from arena_bots.lookahead import traps
from arena_bots.lookahead.grid import Grid
from arena_bots.lookahead.traps import LINE, PAIR, SQUARE, Traps, every_trap
from tests.evaluation.positions import position_of

BLANK = "HHHHHHHHHH " * 10, 20  # At a risk of 0.2, the doubt is 0.4.


def measures(walls, cells, doubt=0.4):
    """Return the five measures of a trap whose cells all have the same doubt."""
    stake = walls * doubt
    return [walls, stake, sqrt(walls) * doubt, walls * doubt ** (cells / 2), stake**2]


def squashed(*traps):
    return [log1p(3 * sum(sizes)) for sizes in zip(*traps, strict=True)]


def test_only_its_witnesses_can_tell_a_traps_two_halves_apart():
    position = position_of("HHHHHHHHHHHH " * 6, 25)
    grid, table = Grid([position]), every_trap(12, 6)
    shapes = table.shapes.tolist()
    assert shapes.count(PAIR) == 11 * 6 + 12 * 5
    assert shapes.count(LINE) == (8 + 5 + 2) * 6 + 12 * 2
    assert shapes.count(SQUARE) == 11 * 5
    for shape, spots, witnesses in zip(shapes, table.cells.T, table.witnesses.T, strict=True):
        cells = grid.cells(spots[spots > 0])
        signs = dict(zip(cells, [1, -1, -1, 1] if shape == SQUARE else [1, -1] * 4, strict=False))
        tellers = {
            near
            for near in position.around(cells).difference(cells)
            if sum(signs.get(cell, 0) for cell in position.neighbours(near))
        }
        assert tellers == position.undecided.intersection(grid.cells(witnesses))


def test_a_corner_holds_two_pairs_two_lines_and_a_square():
    (features,) = Traps(position_of("HHHHH " * 5, 5)).around([(0, 0)])
    # A pair has two witnesses on the board and the square has one. A line spans the board.
    pair, line, square = measures(0.04, 2), measures(0.4**4, 4), measures(0.2, 4)
    expected = [*squashed(pair, pair), *squashed(line, line), *squashed(square)]
    assert features[:15] == pytest.approx(expected)


def test_a_witness_gets_the_hints_of_the_traps_that_it_sees():
    # Of the four squares that it sees, one has four witnesses and is too remote to count.
    (features,) = Traps(position_of(*BLANK)).around([(2, 2)])
    hints = [sqrt(walls) * 0.4 for walls in (0.2, 0.2**2, 0.2**2)]
    assert features[15 + SQUARE] == pytest.approx(log1p(3 * sum(hints)))


def test_traps_that_are_unlikely_to_be_walled_in_are_ignored():
    assert not Traps(position_of(*BLANK)).around([(5, 5)]).any()


def test_only_the_likeliest_traps_are_kept(monkeypatch):
    monkeypatch.setattr(traps, "MOST_TRAPS", 4)
    stakes = Traps(position_of(*BLANK)).stakes([(0, 0), (8, 8), (2, 0)])
    assert stakes == pytest.approx([0.2 * 0.4, 0.2 * 0.4, 0])  # The corners' squares.


def test_a_walled_in_pair_is_wholly_at_stake_and_an_open_witness_frees_it():
    assert Traps(position_of("HH 11", 1)).stakes([(0, 0), (1, 0)]).tolist() == [1, 1]
    assert Traps(position_of("1HH1H", 2)).stakes([(1, 0), (2, 0)]).tolist() == [0, 0]


def test_an_outcome_that_walls_a_pair_in_raises_the_threat():
    # A 4 makes mines of both witnesses of the pair at the top left, and a 1 makes them safe.
    position = position_of("H10" + " HHH" * 30, 9)
    afters = [position.showing((1, 1), number) for number in (4, 1)]
    walled, freed, same = Traps(position).changes([*afters, position])
    assert walled[1] > 0 > freed[1]
    assert not same.any()
