"""The table of points, and whose the points are."""

import pytest
from msgspec.structs import astuple

from arena.game import Role
from arena.protocol import requests as rq
from arena.protocol.messages import RoomInfo
from tests.referee.table import Table

DENSE = "8x8/25"  # One open never clears it.


@pytest.fixture
def table():
    return Table()


def rows(guest):
    return [astuple(row) for row in guest.last(RoomInfo).table]


def won_by_bob(table, **rules):
    """Ada hosts. Bob, who has a password, has one point and one win."""
    (ada,) = table.room("ada", **rules)
    bob = table.guest("bob")
    bob.join(ada.code, password="sesame")
    ada.send(rq.Start())
    bob.clear()
    ada.resign()
    return ada, bob


def test_a_racer_gets_a_point_for_each_one_behind_and_half_for_each_tie(table):
    ada, bob, cyd, dee, eve = table.race("ada", "bob", "cyd", "dee", "eve", level=DENSE)
    assert rows(ada) == []
    eve.clear()
    dee.clear()
    cyd.open(cyd.safe[0], cyd.mines[0])
    ada.explode()
    bob.resign()
    assert rows(ada) == [
        ("eve", 4, 1, 1),
        ("dee", 3, 0, 1),
        ("cyd", 2, 0, 1),
        ("ada", 0.5, 0, 1),
        ("bob", 0.5, 0, 1),
    ]
    ada.send(rq.Start())
    dee.clear()
    ada.send(rq.End(2))
    assert rows(ada)[:3] == [("dee", 7, 1, 2), ("eve", 5.5, 1, 2), ("cyd", 3.5, 0, 2)]
    assert rows(ada) == rows(eve)


def test_an_opening_that_clears_the_board_shares_the_points(table):
    ada, *_ = table.race("ada", "bob", "cyd", level="4x4/7", safe_start=True)
    assert rows(ada) == [(name, 1, 0, 1) for name in ("ada", "bob", "cyd")]


@pytest.mark.parametrize("way", ["token", "password"])
def test_points_outlast_a_freed_seat_and_a_restart_and_only_their_owner_gets_them(table, way):
    ada, bob = won_by_bob(table)
    bob.hang_up()
    table.wait(120)
    assert list(ada.members) == ["ada"]
    table.restart()
    thief = table.guest("BOB")
    assert thief.refusal(rq.Join(ada.code)) == "name_taken"
    assert thief.refusal(rq.Join(ada.code, Role.WATCHER, password="guess")) == "bad_password"
    again = table.guest("bob")
    again.join(ada.code, **{way: {"token": bob.token, "password": "sesame"}[way]})
    assert (rows(again)[0], again.members["bob"].wins) == (("bob", 1, 1, 1), 1)


def test_a_racer_whose_seat_was_given_away_keeps_their_points_while_they_wait(table):
    ada, bob = won_by_bob(table, seats=2)
    table.guest("cyd").join(ada.code)
    bob.hang_up()
    table.wait(120)
    ada.send(rq.Configure({"watchers": "nobody"}))
    assert table.guest("bob").refusal(rq.Join(ada.code, token=bob.token)) == "no_watching"
    ada.send(rq.Configure({"watchers": "anyone"}))
    bob.come_back()
    assert (ada.members["bob"].waiting, rows(ada)[0]) == (True, ("bob", 1, 1, 1))


@pytest.mark.parametrize("how", ["leave", "kick", "kick when absent"])
def test_a_name_that_was_given_up_stays_listed_until_another_racer_takes_it(table, how):
    ada, bob = won_by_bob(table)
    if how == "kick when absent":
        bob.hang_up()
        table.wait(120)
    bob.send(rq.Leave()) if how == "leave" else ada.send(rq.Kick("bob"))
    watcher = table.guest("bob")
    watcher.join(ada.code, role=Role.WATCHER)
    assert (rows(ada)[0], ada.members["bob"].wins) == (("bob", 1, 1, 1), 0)
    watcher.send(rq.Leave())
    table.guest("Bob").join(ada.code)
    ada.send(rq.Start())
    ada.send(rq.End(2))
    assert sorted(rows(ada)) == [("Bob", 0.5, 0, 1), ("ada", 0.5, 0, 2)]


def test_those_who_go_during_a_race_still_count_in_it_but_the_banned_are_not_listed(table):
    ada, bob, *_ = table.race("ada", "bob", "cyd", "pest")
    bob.clear()
    bob.send(rq.Leave())
    ada.send(rq.Kick("cyd"))
    ada.send(rq.Kick("pest", ban=True))
    ada.clear()
    assert rows(ada) == [("bob", 3, 1, 1), ("ada", 2, 0, 1), ("cyd", 0.5, 0, 1)]


def test_a_room_waits_for_its_absent_racers_and_then_expires(table):
    ada, bob = won_by_bob(table)
    bob.hang_up()
    table.wait(120)
    ada.send(rq.Leave())
    table.wait(3599)
    bob, joined = bob.come_back()
    assert (joined.room.host, rows(bob)[0]) == ("bob", ("bob", 1, 1, 1))
    bob.hang_up()
    table.wait(3600)
    assert table.saved_rooms() == {}


def test_the_names_that_a_room_remembers_are_limited():
    table = Table(names_per_room=2)
    ada, bob = won_by_bob(table)
    bob.send(rq.Leave())
    assert table.guest("cyd").refusal(rq.Join(ada.code)) == "server_full"
    assert bob.join(ada.code).role == "racer"
