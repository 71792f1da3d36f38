"""A fifty-fifty that cannot be avoided is taken first."""

from bots.lookahead import move
from bots.lookahead.fifty_fifty import unavoidable
from tests.bots.lookahead.positions import position_of, stuck_positions, wins_by_first_cell


def test_an_unavoidable_fifty_fifty_is_taken_before_safer_guesses():
    # The two cells at the top left can be told apart only from the two mines under them.
    position = position_of("H1 H3 HH 3H HH" + " HH" * 20, 7)
    assert position.analysis.probability(position.analysis.safest) < 0.1
    assert move(position.view) == (0, 0)


def test_taking_an_unavoidable_pair_at_once_never_costs_a_win():
    taken = [p for p in stuck_positions(400, 5, 2, mines=4, opened=5) if unavoidable(p)]
    assert taken
    for position in taken:
        wins = wins_by_first_cell(position.view)
        assert wins[unavoidable(position)] == max(wins.values())


def test_a_pair_that_another_cell_can_tell_apart_is_not_unavoidable():
    assert unavoidable(position_of("H1 H1 HH HH", 2)) is None
