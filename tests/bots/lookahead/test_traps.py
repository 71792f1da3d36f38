"""The places where a fifty-fifty is forming are found and weighed."""

import pytest

from bots.lookahead.traps import threat, traps_at
from tests.analysis.positions import brute_force
from tests.bots.lookahead.positions import position_of, stuck_positions


def test_only_its_witnesses_can_tell_a_traps_two_halves_apart():
    position = position_of("HHHHHH " * 6, 25)
    traps = traps_at(position, position.undecided)
    assert len(traps) == 2 * 5 * 6 + 5 * 5
    for cells, witnesses in traps:
        tellers = {
            near
            for near in position.around(cells) - cells
            if sum((-1) ** (x + y) for x, y in cells & position.neighbours(near))
        }
        assert tellers == witnesses


def test_an_open_witness_or_a_decided_cell_rules_a_trap_out():
    positions = stuck_positions(40, 4, 3, mines=4, opened=4)
    found = [(p.view, trap) for p in positions for trap in traps_at(p, p.undecided)]
    assert found
    for view, (cells, witnesses) in found:
        layouts = brute_force(view)
        assert all(any(cell in mines for mines in layouts) for cell in cells | witnesses)
        assert all(any(cell not in mines for mines in layouts) for cell in cells)


def test_traps_that_are_unlikely_to_be_walled_in_are_ignored():
    assert traps_at(position_of("HHHHHHHHHH " * 10, 5), [(5, 5)]) == set()


def test_a_corner_holds_two_pairs_and_a_square():
    position = position_of("HHHHHHHHHH " * 10, 20)
    # Each pair has two witnesses and the square has one. At a risk of 0.2, the doubt is 0.4.
    expected = 2 * 0.04, 2 * 0.04 * 0.4, 2 * 0.2 * 0.4, 0.2, 0.2 * 0.4
    assert threat(position, traps_at(position, [(0, 0)])) == pytest.approx(expected)
