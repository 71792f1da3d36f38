"""On every board, the costs of a bot's decisions add up to its gap to the reference."""

import pytest
from msgspec import msgpack

from arena.game import Allowance, FirstClick, Level
from arena.players import InProcess, parse_bot
from arena.reviews.decisions import Choice, Decision
from arena.runs.game import Batch, Follower, play_batch, play_game, unpack_record
from arena.runs.plan import Entrant, Plan, Score
from arena.simulation import tournament_rules
from arena_bots import constraint, exact
from tests.reviews import bots

BOARDS = 8


def reviewed(bot, reference, score=Score.EXPECTED, start=None, first_click=FirstClick.ZERO):
    """For each board, the bot's game and the reference's."""
    rules = tournament_rules(Level(9, 9, 17), safe_start=start is None)
    plan = Plan([], BOARDS, "decisions", rules, start, Allowance(), first_click=first_click)
    fixtures = list(map(plan.fixture, plan.numbers))
    games = [play_game("a", InProcess(bot), one, keep_record=True, score=score) for one in fixtures]
    courses = [
        game.course or [move.cells for move in unpack_record(game.record).moves] for game in games
    ]
    entrant = Entrant(parse_bot("exact"))
    follower = Follower("arena.reviews.decisions:play_reference", courses, score)
    batch = Batch(1, entrant, plan.allowance, fixtures, False, score, follower)
    return list(zip(games, play_batch(batch, InProcess(reference)), strict=True))


def decisions(reference):
    return msgpack.decode(reference.findings, type=list[Decision])


def choices(pairs):
    return {decision.choice for _, reference in pairs for decision in decisions(reference)}


@pytest.mark.parametrize("score", list(Score))
@pytest.mark.parametrize(
    ("bot", "reference", "must_have"),
    [
        (bots.flipped, exact.move, Choice.SAME_RISK),
        (bots.greedy, exact.move, Choice.MISSED_PROOF),
        (bots.quitter, exact.move, Choice.FAULT),
        (bots.fragile, exact.move, Choice.FAULT),
        (bots.dice, exact.move, Choice.MISSED_PROOF),
        (bots.planted("middle"), exact.move, Choice.RISKIER),
        (exact.move, constraint.Bot, Choice.SAFER),
        (exact.move, bots.quitter, Choice.SAFER),
        (bots.flipped, bots.Forgetful, Choice.SAFER),
    ],
)
def test_the_costs_add_up_to_the_gap_on_every_board(bot, reference, must_have, score):
    pairs = reviewed(bot, reference, score)
    for own, theirs in pairs:
        total = sum(decision.cost for decision in decisions(theirs))
        assert total == pytest.approx(theirs.worth(score) - own.worth(score), abs=1e-12)
    assert must_have in choices(pairs)
    assert (Choice.FAULT in choices(pairs)) == (must_have is Choice.FAULT)


@pytest.mark.parametrize("first_click", list(FirstClick))
def test_a_bots_own_first_cell_is_a_decision_of_the_opening(first_click):
    for own, theirs in reviewed(bots.flipped, exact.move, start="bot", first_click=first_click):
        first = decisions(theirs)[0]
        assert (first.phase, first.choice, first.cell[0]) == (
            "opening",
            "same_risk",
            8 - first.better[0],
        )
        total = sum(decision.cost for decision in decisions(theirs))
        assert total == pytest.approx(theirs.expected - own.expected, abs=1e-12)


def test_safe_cells_in_another_order_are_no_decision():
    def one_by_one(view):
        cells = exact.move(view)
        return cells[-1] if isinstance(cells, list) else cells

    assert choices(reviewed(one_by_one, exact.move)) == set()
    assert choices(reviewed(constraint.Bot, constraint.Bot)) == set()
