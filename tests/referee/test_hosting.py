"""The host's powers, and who has them when the host is away."""

import pytest

from arena.game import Role
from arena.protocol import requests as rq
from arena.protocol.messages import Closing, Go, Ok, Result, RoomInfo
from arena.replay.verification import verify
from tests.referee.table import Table

DENSE = "8x8/25"  # One open never clears it.


@pytest.fixture
def table():
    return Table()


def statuses(guest):
    return {standing.name: standing.status for standing in guest.last(Result).standings}


@pytest.mark.parametrize("power", [rq.End(1), rq.Kick("ada"), rq.Configure({"locked": True})])
def test_only_the_host_has_its_powers(table, power):
    _, bob = table.race("ada", "bob")
    assert bob.refusal(power) == "not_host"


def test_the_host_ends_a_race_and_boards_in_play_are_unfinished(table):
    ada, bob, _ = table.race("ada", "bob", "idle")
    bob.clear()
    ada.explode()
    assert ada.refusal(rq.End(2)) == "stale"
    assert ada.send(rq.End(1)) == Ok()
    assert statuses(bob) == {"bob": "cleared", "ada": "exploded", "idle": "unfinished"}
    assert ada.refusal(rq.End(1)) == "not_racing"


@pytest.mark.parametrize("safe_start", [False, True])
def test_a_race_that_is_ended_in_its_countdown_has_a_record_that_verifies(table, safe_start):
    ada, bob, cyd = table.race("ada", "bob", "cyd", level=DENSE, countdown=9, safe_start=safe_start)
    cyd.send(rq.Leave())
    table.wait(1)
    ada.send(rq.End(1))
    table.wait(20)
    assert (len(bob.all(Go)), len(bob.all(Result))) == (1, 1)
    assert len(list(verify(table.store.record(ada.code, 1)))) == 3


def test_a_racer_who_is_removed_during_a_race_resigns_and_holds_nobody_up(table):
    ada, bob = table.race("ada", "bob")
    ada.clear()
    ada.send(rq.Kick("bob"))
    assert statuses(ada) == {"ada": "cleared", "bob": "resigned"}
    assert isinstance(bob.inbox[-1], Closing)


def test_a_banned_name_cannot_enter_again_in_any_way_even_after_a_restart(table):
    (ada,) = table.room("ada")
    pest = table.guest("Pest")
    pest.join(ada.code, password="sesame")
    ada.send(rq.Kick("PEST", ban=True))
    assert (pest.last(Closing).reason, "banned" in pest.last(Closing).message) == ("kicked", True)
    table.restart()
    for way in {}, {"token": pest.token}, {"password": "sesame"}, {"role": Role.WATCHER}:
        assert table.guest("pest").refusal(rq.Join(ada.code, **way)) == "banned"


def test_a_ban_reaches_a_name_in_the_table_whose_holder_has_left(table):
    ada, pest = table.race("ada", "pest")
    pest.send(rq.Leave())
    ada.clear()
    assert ada.refusal(rq.Kick("pest")) == ada.refusal(rq.Kick("psst", ban=True)) == "no_member"
    ada.send(rq.Kick("pest", ban=True))
    assert [row.name for row in ada.last(RoomInfo).table] == ["ada"]
    assert pest.refusal(rq.Join(ada.code)) == "banned"


def test_the_host_sees_who_is_banned_and_can_lift_a_ban_for_good(table):
    ada, bob, _ = table.race("ada", "bob", "Pest")
    ada.send(rq.Kick("Pest", ban=True))
    assert ada.last(RoomInfo).banned == ["pest"]
    assert bob.refusal(rq.Unban("pest")) == "not_host"
    assert ada.refusal(rq.Unban("bob")) == "no_member"
    assert ada.send(rq.Unban("PEST")) == Ok()
    assert ada.last(RoomInfo).banned == []
    table.restart()
    assert table.guest("Pest").send(rq.Join(ada.code)).name == "Pest"


def test_a_lock_holds_at_once_even_in_a_race_and_members_may_return(table):
    ada, bob = table.race("ada", "bob")
    assert ada.refusal(rq.Configure({"locked": True, "seats": 20})) == "race_running"
    ada.send(rq.Configure({"locked": True}))
    cyd = table.guest("cyd")
    assert (
        cyd.refusal(rq.Join(ada.code)) == cyd.refusal(rq.Join(ada.code, Role.WATCHER)) == "locked"
    )
    bob.hang_up()
    bob, _ = bob.come_back()
    bob.hang_up()
    ada.send(rq.End(1))
    table.wait(120)
    assert "bob" not in ada.members
    assert bob.come_back()[1].role == "racer"
    ada.send(rq.Configure({"locked": False}))
    assert cyd.join(ada.code).role == "racer"


@pytest.mark.parametrize("way", ["token", "password"])
def test_a_host_who_was_cut_off_takes_the_room_back_from_a_stand_in(table, way):
    host, bob = table.guest("host"), table.guest("bob")
    host.enter(rq.Create({"watchers": "nobody"}, Role.WATCHER, "sesame"))
    bob.join(host.code)
    host.hang_up()
    table.wait(120)
    assert bob.last(RoomInfo).host == "bob"
    assert bob.refusal(rq.Kick("host", ban=True)) == "no_member"
    assert table.guest("host").refusal(rq.Join(host.code)) == "name_taken"
    bob.send(rq.Configure({"locked": True}))
    table.restart()
    proof = {"token": host.token, "password": "sesame"}[way]
    assert table.guest("host").join(host.code, **{way: proof}).room.host == "host"


def test_a_host_who_leaves_hands_the_room_over_for_good(table):
    ada, bob = table.room("ada", "bob")
    ada.send(rq.Leave())
    assert ada.join(bob.code).room.host == "bob"
    bob.hang_up()
    table.wait(120)
    assert ada.last(RoomInfo).host == "ada"
    assert bob.come_back()[1].room.host == "bob"
