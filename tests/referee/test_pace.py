"""The `pace` rule slows a fast racer, and nothing gets round it."""

import random

import pytest

from arena.game import Rules, neighbours
from arena.protocol import requests as rq
from arena.protocol.messages import Opened
from arena.referee import PacedOpen
from arena.replay.verification import verify
from tests.referee.table import Table


def numbers(racer):
    """Safe cells that do not flood."""
    level = racer.race.rules.level
    near = {cell for mine in racer.mines for cell in neighbours(*mine, level.width, level.height)}
    return sorted(near - set(racer.mines))


def about(seconds):
    return pytest.approx(seconds, abs=1e-5)


def times(table, racer):
    play = table.store.room(racer.code).play
    return [move.seconds for move in play if move.player == racer.name for _ in move.cells]


@pytest.mark.parametrize("pace", [0.5, 0, -1, float("inf"), float("nan"), "fast", True])
def test_a_pace_is_a_number_from_one_up(pace):
    (ada,) = Table().room("ada")
    assert ada.refusal(rq.Configure({"pace": pace})) == "bad_rules"


def test_a_pace_can_be_taken_off_again():
    assert Rules(pace=2).merged({"pace": None}) == Rules()


def test_a_long_list_gets_one_reply_and_the_record_shows_when_each_cell_opened():
    table = Table()
    (ada,) = table.race("ada", level="expert", pace=2)
    cells = numbers(ada)[:5]
    assert [(x, y) for x, y, _ in ada.open(*cells).cells] == cells
    assert len(ada.all(Opened)) == 1
    assert times(table, ada) == about([0, 0, 0.5, 1, 1.5])


def test_a_racer_saves_up_a_seconds_worth_and_no_more_and_each_has_their_own():
    table = Table()
    ada, bob = table.race("ada", "bob", level="expert", pace=3)
    table.wait(100)
    ada.open(*numbers(ada)[:6])
    bob.open(*numbers(bob)[:3])
    assert times(table, ada) == about([100] * 3 + [100 + 1 / 3, 100 + 2 / 3, 101])
    assert times(table, bob) == [round(table.now, 6)] * 3


def test_a_flood_counts_as_one_and_cells_that_are_open_as_none():
    table = Table()
    (ada,) = table.race("ada", level="expert", pace=1)
    start = ada.race.layout.start
    assert len(ada.open(start, *neighbours(*start, 30, 16), start).cells) >= 9
    assert table.now == 0


@pytest.mark.parametrize("restart", [False, True])
def test_neither_reconnecting_nor_a_restart_refills_what_was_spent(restart):
    table = Table(unloading=True)
    (ada,) = table.race("ada", level="expert", pace=2)
    cells = numbers(ada)
    ada.open(*cells[:2])
    if restart:
        table.restart()
    else:
        ada.hang_up()
    ada, _ = ada.come_back()
    ada.open(cells[2])
    assert times(table, ada) == about([0, 0, 0.5])


def test_a_solo_games_clock_that_stands_still_saves_up_nothing():
    table = Table()
    ada = table.solo(level="expert", pace=1)
    ada.open((0, 0))
    ada.hang_up()
    table.wait(60)
    ada, _ = ada.come_back()
    ada.open(next(cell for cell in numbers(ada) if ada.race.boards["ada"].is_closed(cell)))
    assert times(table, ada) == about([0, 1])


@pytest.mark.parametrize("seed", range(8))
def test_however_the_cells_are_sent_a_board_takes_as_long_as_its_opens_need(seed):
    dice, table = random.Random(seed), Table(seed)
    pace = dice.choice([1, 1.5, 7, 300])
    (ada,) = table.race("ada", level="intermediate", pace=pace)
    cells = dice.sample(ada.safe, len(ada.safe))
    while not ada.race.over:
        size = dice.choice([1, 2, 50])
        ada.open(*cells[:size])
        del cells[:size]
    record = table.store.record(ada.code, 1)
    least = (sum(len(move.cells) for move in record.moves) - pace) / pace
    assert least - 1e-6 <= record.standings[0].seconds <= max(least, 0) + 0.02
    assert len(list(verify(record))) == 3


def test_a_mine_ends_the_list_when_its_turn_comes():
    table = Table()
    (ada,) = table.race("ada", level="expert", pace=1)
    first, second = numbers(ada)[:2]
    opened = ada.open(first, ada.mines[0], second)
    assert (len(opened.cells), opened.hit, table.now) == (1, ada.mines[0], about(1))


def test_a_race_that_ends_during_the_wait_gives_what_was_opened_or_else_a_refusal():
    table = Table()
    ada, bob = table.race("ada", "bob", level="expert", pace=1, time_limit=0.5)
    cells = numbers(ada)
    bob.open(cells[0])
    waiting = bob.send(rq.Open(1, [cells[1]]), patient=False)
    assert isinstance(waiting, PacedOpen)
    opened = ada.open(*cells[:3])
    assert (len(opened.cells), opened.status) == (1, "unfinished")
    assert bob.send(rq.Open(1, [cells[1]]), waiting).code == "not_racing"
