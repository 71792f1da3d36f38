"""A fifty-fifty that cannot be avoided is taken first, by the half that reveals more."""

from itertools import combinations, product

import pytest

from arena import evaluate, fifty_fifties, unbeatable_cells
from arena_bots.lookahead import move
from tests.analysis.positions import brute_force, uncover
from tests.evaluation.positions import position_of, stuck_positions, wins_by_first_cell


def test_an_unavoidable_fifty_fifty_is_taken_before_safer_guesses():
    # The two cells at the top left can be told apart only from the two mines under them.
    position = position_of("H1 H3 HH 3H HH" + " HH" * 20, 7)
    assert position.analysis.probability(position.analysis.safest) < 0.1
    assert fifty_fifties(position)[0] == [(0, 0), (0, 1)]
    assert move(position.view) == (0, 0)
    assert position.risk(move(position.view, fifty_fifties=False, networks=False)) < 0.1


def test_taking_an_unavoidable_pair_at_once_never_costs_a_win():
    taken = [p for p in stuck_positions(400, 5, 2, mines=4, opened=5) if fifty_fifties(p)]
    assert taken
    for position in taken:
        wins = wins_by_first_cell(position.view)
        for cells in fifty_fifties(position):
            assert {wins[cell] for cell in cells} == {max(wins.values())}


def test_a_pair_that_another_cell_can_tell_apart_is_not_unavoidable():
    assert fifty_fifties(position_of("H1 H1 HH HH", 2)) == []


def test_a_walled_in_chain_is_taken_before_safer_guesses():
    # The top row is mine, safe, 1, mine, safe, or the mirror of that. A row of mines lies below.
    position = position_of("HH1HH 11111 23332" + " HHHHH" * 11, 10)
    assert position.analysis.probability(position.analysis.safest) < 0.1
    assert move(position.view) == (0, 0)


def test_only_the_half_of_a_chain_that_reveals_more_is_unbeatable():
    # 1,4 and 4,4 win half of the layouts, and 0,4 and 3,4 a third.
    position = position_of("3HH20 HHH30 35H20 2H321 HH3HH 12HHH 01HH2", 12)
    wins = wins_by_first_cell(position.view)
    assert fifty_fifties(position) == [[(0, 4), (1, 4), (3, 4), (4, 4)]]
    assert [wins[cell] for cell in fifty_fifties(position)[0]] == [2, 3, 2, 3]
    assert unbeatable_cells(position) == [(1, 4), (4, 4)]
    assert move(position.view, endgame=0) == (1, 4)


def test_it_can_pay_to_wait_before_guessing_a_chain_whose_halves_reveal_different_things():
    position = position_of("1HHH10 HH3H10 H2H210 HHHH10 HHHH10", 7)
    wins, (cells,) = wins_by_first_cell(position.view), fifty_fifties(position)
    assert ({wins[cell] for cell in cells}, max(wins.values())) == ({18}, 20)
    assert unbeatable_cells(position) == []


def test_lookahead_takes_a_chain_at_once_even_if_neither_half_is_proven_best():
    position = position_of("H2000 H4221 HHHHH HHH3H" + " HHHHH" * 10, 10)
    (cells,) = fifty_fifties(position)
    assert unbeatable_cells(position) == []
    assert position.risk(position.analysis.safest) < 0.1
    for options in {}, {"look_ahead": False}, {"networks": False}:
        assert move(position.view, **options) in cells


def chains(mines_beside):
    """Yield positions with a chain down column 2, for each way to lay the mines beside it."""
    beside = list(product(range(2), range(5)))
    for mines in combinations(beside, mines_beside):
        shown = {(3, y) for y in range(5)}
        for hint in [set(), *({cell} for cell in beside[:5] if cell not in mines)]:
            view = uncover(
                5, 5, {*mines, (2, 0), (2, 2), (2, 3)}, shown | {(4, y) for y in range(5)} | hint
            )
            yield tuple(view.rows), view.mines


@pytest.mark.parametrize(
    "mines", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))]
)
def test_a_full_search_never_beats_an_unbeatable_cell(mines):
    claims = 0
    for rows, total in set(chains(mines)):
        position = position_of(" ".join(rows), total)
        evaluation = evaluate(position.view, position.view.closed())
        assert evaluation.exact
        assert set(unbeatable_cells(position)) <= set(evaluation.leaders), rows
        claims += len(set(unbeatable_cells(position)) & position.undecided)
    assert claims


def test_a_chain_whose_halves_the_mine_total_tells_apart_is_not_unavoidable():
    # Either the cell between the numbers is a mine, or both the cells beyond them are.
    position = position_of("H1H1HHHH", 3)
    assert position.frontier == {(0, 0): 0.5, (2, 0): 0.5, (4, 0): 0.5}
    assert fifty_fifties(position) == []


def test_each_layout_that_mines_an_unavoidable_cell_has_a_twin_that_does_not():
    differences = set()
    for position in stuck_positions(3000, 5, 2, mines=2, opened=6):
        for cell, *_ in fifty_fifties(position):
            layouts = brute_force(position.view)
            for mines in (mines for mines in layouts if cell in mines):
                twins = [t for t in layouts if cell not in t and look_alike(position, mines, t)]
                differences.add(min((len(twin ^ mines) for twin in twins), default=None))
    assert differences == {2, 4}  # Every layout has a look-alike, and both pairs and chains occur.


def look_alike(position, one, other):
    """Return whether every cell that is safe in both layouts shows the same number in both."""
    arounds = map(position.neighbours, (position.opened | position.undecided) - one - other)
    return all(len(around & one) == len(around & other) for around in arounds)
