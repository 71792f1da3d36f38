"""Getting into a room, keeping a seat, hosting, and going away."""

import re

import pytest

from arena.game.status import Mark, Role
from arena.protocol import requests as rq
from arena.protocol.messages import Closing, Countdown, Go, Ok, RoomInfo
from tests.referee.table import Table

TEN = [f"racer{number}" for number in range(10)]


@pytest.fixture
def table():
    return Table()


def test_hello_comes_first_and_once(table):
    guest = table.connect()
    assert guest.refusal(rq.Ping()) == "bad_message"
    assert guest.refusal(rq.Hello(2, "ada")) == "bad_protocol"
    assert guest.refusal(rq.Hello(1, "a\u200bda")) == "bad_message"
    guest.send(rq.Hello(1, "ada"))
    assert guest.refusal(rq.Hello(1, "ada")) == "bad_message"
    assert guest.refusal(rq.Start()) == "no_room"


def test_whoever_opens_a_room_hosts_it_and_gets_a_code_in_any_case(table):
    host = table.guest("ada")
    joined = host.enter(rq.Create(role=Role.WATCHER))
    assert re.fullmatch("[2-9A-HJ-NP-Z]{6}", joined.code)
    assert (joined.room.host, joined.role, joined.race) == ("ada", "watcher", 0)
    assert table.guest("bob").join(joined.code.lower()).role == "racer"
    assert table.guest("cyd").refusal(rq.Join("NOSUCH")) == "no_room"
    assert host.refusal(rq.Create()) == "in_room"


def test_the_eleventh_watches_and_freed_seats_go_in_order_of_arrival(table):
    host, *racers = table.room(*TEN)
    table.guest("idle").join(host.code, role=Role.WATCHER)
    assert [table.guest(name).join(host.code).role for name in ("first", "second")] == [
        "watcher"
    ] * 2
    racers[0].send(rq.Leave())
    assert [host.members[name].role for name in ("idle", "first", "second")] == [
        "watcher",
        "racer",
        "watcher",
    ]


def test_someone_who_joins_during_a_race_plays_from_the_next_board(table):
    (ada,) = table.race("ada")
    bob = table.guest("bob")
    joined = bob.join(ada.code)
    assert (joined.role, joined.board) == ("racer", None)
    assert bob.refusal(rq.Open(1, [(0, 0)])) == "not_racing"
    ada.resign()
    ada.send(rq.Start())
    assert bob.last(Countdown).racers == ["ada", "bob"]


def test_a_newcomer_with_a_leavers_name_inherits_nothing(table):
    ada, bob = table.race("ada", "bob")
    bob.clear()
    bob.send(rq.Leave())
    assert table.guest("bob").join(ada.code).board is None
    ada.resign()
    assert ada.members["bob"].wins == 0


def test_a_token_returns_to_the_seat_with_board_and_marks_intact(table):
    (ada,) = table.race("ada", level="8x8/25")
    x, y, number = ada.open(ada.safe[0]).cells[0]
    flagged, doubted = ada.mines[:2]
    ada.mark(flagged, Mark.FLAG)
    ada.mark(doubted, Mark.QUESTION)
    ada.hang_up()
    again, joined = ada.come_back()
    assert joined.board.rows[y][x] == str(number)
    assert joined.board.rows[flagged[1]][flagged[0]] == "F"
    assert set(joined.board.marks) == {(*flagged, "flag"), (*doubted, "question")}
    assert again.all(Go) == []
    assert again.open(*ada.safe).status == "cleared"


def test_the_newest_connection_holds_the_seat_and_the_older_is_told(table):
    (ada,) = table.race("ada")
    again, _ = ada.come_back()
    assert ada.last(Closing).reason == "replaced"
    assert ada.refusal(rq.Resign(1)) == "no_room"
    ada.hang_up()
    assert again.resign() == Ok()


def test_name_and_password_recover_a_seat_from_a_new_device(table):
    ada = table.guest("ada")
    ada.enter(rq.Create(password="sesame"))
    other = table.guest("ADA")
    assert other.refusal(rq.Join(ada.code)) == "name_taken"
    assert other.refusal(rq.Join(ada.code, password="guess")) == "bad_password"
    joined = other.join(ada.code, password="sesame")
    assert (joined.name, len(joined.room.members)) == ("ada", 1)
    assert ada.come_back()[1].name == "ada"  # The first device's token still works.


def test_a_seat_with_no_password_is_never_recovered_by_name(table):
    (zoe,) = table.room("Zo\u00eb")
    zoe.hang_up()
    thief = table.guest("ZOE\u0308")
    assert thief.refusal(rq.Join(zoe.code)) == "name_taken"
    assert thief.refusal(rq.Join(zoe.code, password="any")) == "name_taken"
    assert thief.refusal(rq.Join(zoe.code, token="forged")) == "bad_token"
    assert thief.refusal(rq.Join(zoe.code, token="")) == "bad_token"


@pytest.mark.parametrize("request_", [rq.Configure({"countdown": 1}), rq.Start()])
def test_only_the_host_sets_the_rules_and_starts_and_only_between_races(table, request_):
    ada, bob = table.room("ada", "bob")
    assert bob.refusal(request_) == "not_host"
    ada.send(rq.Start())
    assert ada.refusal(request_) == "race_running"


def test_configure_merges_and_tells_everyone(table):
    ada, bob = table.room("ada", "bob", level="expert")
    ada.send(rq.Configure({"mines": 50}))
    assert str(bob.last(RoomInfo).rules.level) == "30x16/50"
    assert ada.refusal(rq.Configure({"mines": 500})) == "bad_rules"
    assert ada.refusal(rq.Configure({"time_limit": None})) == "bad_rules"


def test_the_watchers_rule_covers_everyone_without_a_seat_but_the_host(table):
    host = table.guest("host")
    host.enter(rq.Create({"watchers": ["Eve"]}, Role.WATCHER))
    for name in TEN:
        table.guest(name).join(host.code)
    assert table.guest("late").refusal(rq.Join(host.code)) == "no_watching"
    assert table.guest("spy").refusal(rq.Join(host.code, Role.WATCHER)) == "no_watching"
    eve = table.guest("eve")
    eve.join(host.code, role=Role.WATCHER)
    host.send(rq.Configure({"watchers": "nobody"}))
    assert eve.last(Closing).reason == "kicked"
    assert list(host.members) == ["host", *TEN]


def test_a_kick_ends_the_members_token(table):
    ada, bob = table.room("ada", "bob")
    assert ada.refusal(rq.Kick("ada")) == ada.refusal(rq.Kick("nobody")) == "no_member"
    ada.send(rq.Kick("BOB"))
    assert bob.last(Closing).reason == "kicked"
    assert table.guest("bob").refusal(rq.Join(ada.code, token=bob.token)) == "bad_token"


def test_an_absent_racers_seat_is_freed_but_only_between_races(table):
    ada, bob = table.race("ada", "bob")
    bob.hang_up()
    table.wait(500)
    assert not ada.members["bob"].connected
    bob, _ = bob.come_back()
    ada.resign()
    bob.resign()
    bob.hang_up()
    table.wait(119)
    assert "bob" in ada.members
    table.wait(1)
    assert "bob" not in ada.members


def test_the_longest_present_person_who_came_to_race_takes_over_from_an_absent_host(table):
    (ada,) = table.room("ada")
    table.guest("robot", bot=True).join(ada.code)
    table.guest("projector").join(ada.code, role=Role.WATCHER)
    bob, cyd = table.guest("bob"), table.guest("cyd")
    bob.join(ada.code)
    cyd.join(ada.code)
    ada.hang_up()
    table.wait(119)
    assert cyd.last(RoomInfo).host == "ada"
    table.wait(1)
    assert cyd.last(RoomInfo).host == "bob"
    bob.send(rq.Leave())
    assert cyd.last(RoomInfo).host == "cyd"


def test_a_room_waits_for_a_host_who_has_no_heir_and_then_expires(table):
    (ada,) = table.room("ada")
    robot = table.guest("robot", bot=True)
    robot.join(ada.code)
    ada.hang_up()
    table.wait(3599)
    ada, joined = ada.come_back()
    assert (joined.room.host, joined.role) == ("ada", "racer")
    ada.hang_up()
    table.wait(3600)
    assert robot.last(Closing).reason == "expired"
    assert table.lobby.rooms == table.saved_rooms() == {}


def test_a_room_goes_with_its_last_member(table):
    (ada,) = table.race("ada")
    assert ada.send(rq.Leave()) == Ok()
    assert table.lobby.rooms == table.saved_rooms() == {}
    assert ada.all(Closing) == []


def test_rooms_and_watchers_are_limited():
    table = Table(rooms=1, watchers=1)
    (ada,) = table.room("ada")
    table.guest("eve").join(ada.code, role=Role.WATCHER)
    bob = table.guest("bob")
    assert bob.refusal(rq.Solo()) == bob.refusal(rq.Join(ada.code, Role.WATCHER)) == "server_full"


def test_a_room_seats_as_many_as_its_rule_says_on_one_board(table):
    host, *racers = table.room(*(f"racer{number}" for number in range(101)), seats=100)
    assert [name for name, member in host.members.items() if member.waiting] == ["racer100"]
    host.send(rq.Start())
    assert len(host.last(Countdown).racers) == 100
    assert host.clear().cells == racers[98].clear().cells


@pytest.mark.parametrize("seats", [0, 101, 2.5, None, "many"])
def test_seats_are_from_1_to_100(table, seats):
    assert table.guest("ada").refusal(rq.Create({"seats": seats})) == "bad_rules"


def test_more_seats_go_to_those_who_wait_and_fewer_unseat_nobody(table):
    ada, *_ = table.room("ada", "bob", "cyd", seats=1)
    ada.send(rq.Configure({"seats": 2}))
    assert [member.role for member in ada.members.values()] == ["racer", "racer", "watcher"]
    assert ada.refusal(rq.Configure({"seats": 1})) == "bad_rules"
