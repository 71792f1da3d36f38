"""Playing alone."""

import pytest

from arena.game.status import Mark
from arena.protocol import requests as rq
from arena.protocol.messages import Countdown, Dealt, Go, Joined, Progress, Result
from arena.referee.dealing import needs_no_guess
from tests.referee.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("cell", [(0, 0), (5, 0), (3, 3), (5, 5)])
def test_mines_are_laid_after_the_first_open_and_never_around_it(table, cell):
    ada = table.solo(level="6x6/27")
    assert ada.race.layout is None
    assert ada.open(cell).cells[0] == (*cell, 0)


def test_a_solo_game_is_ready_at_once_with_no_countdown_go_or_progress(table):
    ada = table.solo(level="expert")
    joined = ada.last(Joined)
    assert (joined.race, joined.room.phase, joined.room.rules.time_limit) == (1, "racing", None)
    ada.open((3, 3))
    table.wait(10**6)
    assert ada.all(Countdown | Go | Progress | Result) == []


def test_safe_start_begins_with_an_area_open_and_the_clock_not_running(table):
    joined = table.solo(level="expert", safe_start=True).last(Joined)
    x, y = joined.current.start
    assert (joined.board.rows[y][x], joined.current.clock) == ("0", None)
    assert set("".join(table.solo().last(Joined).board.rows)) == {"H"}


def test_the_clock_runs_from_the_first_open_and_stands_still_while_away(table):
    ada = table.solo(level="expert")
    table.wait(100)
    ada.open((3, 3))
    table.wait(7)
    ada.hang_up()
    table.wait(1000)
    ada, joined = ada.come_back()
    assert joined.current.clock == 7
    table.wait(2)
    ada.clear()
    table.wait(50)
    assert ada.last(Result).standings[0].seconds == ada.come_back()[1].current.clock == 9


def test_the_clock_stands_still_through_any_number_of_restarts(table):
    ada = table.solo(level="expert")
    ada.open((3, 3))
    for _ in range(3):
        table.wait(7)
        table.restart()
    assert ada.come_back()[1].current.clock == 7


def test_a_loss_shows_every_mine_and_the_one_that_was_hit(table):
    ada = table.solo(level="expert")
    ada.open((3, 3))
    assert ada.explode().hit == ada.mines[0]
    assert ada.last(Result).mines == ada.mines


def test_a_change_of_level_applies_from_the_next_game(table):
    ada = table.solo(level="expert")
    ada.send(rq.Configure({"level": "easy"}))
    assert ada.open((29, 15)).status == "playing"
    ada.send(rq.Start())
    dealt = ada.last(Dealt)
    assert (dealt.race, dealt.board.rows) == (2, ["H" * 9] * 9)
    assert table.store.record(ada.code, 1).standings[0].status == "unfinished"


def test_a_game_can_be_resigned_before_it_has_mines(table):
    ada = table.solo()
    ada.resign()
    assert ada.last(Result).mines == []


def test_no_guess_holds_from_the_players_own_first_cell(table):
    ada = table.solo(level="expert", no_guess=True)
    ada.open((10, 8))
    assert ada.race.layout.start == (10, 8)
    assert needs_no_guess(ada.race.layout)


def test_analysis_is_given_the_view_alone_without_marks(table):
    ada = table.solo(level="expert")
    ada.open((3, 3))
    before = ada.send(rq.Analyze())
    ada.mark(ada.mines[0], Mark.FLAG)
    assert ada.send(rq.Analyze()) == before
    assert (before.view.mines, before.view.number((3, 3))) == (99, 0)


def test_nobody_else_can_enter_a_solo_game(table):
    ada = table.solo()
    spy = table.guest("ada")
    assert spy.refusal(rq.Join(ada.code)) == "no_watching"
    assert spy.refusal(rq.Join(ada.code, token="forged")) == "bad_token"


def test_leaving_keeps_a_game_in_play_and_discards_a_finished_one(table):
    ada = table.solo()
    ada.send(rq.Leave())
    ada, _ = ada.come_back()
    ada.resign()
    ada.send(rq.Leave())
    assert table.saved_rooms() == {}


@pytest.mark.parametrize(("patience", "kept"), [(604_800, 0), (float("inf"), 1)])
def test_an_abandoned_game_expires_unless_the_server_keeps_it_for_ever(patience, kept):
    table = Table(solo_seconds=patience)
    table.solo().hang_up()
    table.wait(604_800)
    assert len(table.saved_rooms()) == kept
