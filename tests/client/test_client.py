"""The public client against a real server, through dropped connections and restarts."""

import os
import threading
import time
from contextlib import asynccontextmanager

import pytest
import trio

import arena
from arena.client import link, reconnecting, tokens
from arena.client.address import parse_room
from arena.game.errors import BadInput
from arena.storage import data_directory
from arena_bots import constraint, exact
from tests.programs import PATIENCE
from tests.relay import Relay
from tests.server.serving import serving

QUICK = {"level": "intermediate", "countdown": 0}


@asynccontextmanager
async def relayed():
    async with serving() as address:
        with Relay(address) as relay:
            yield relay


async def test_programs_create_join_and_play_a_room():
    async with (
        serving() as address,
        arena.create_room(address, "ada") as ada,
        arena.join_room(ada.address.lower(), "bob") as bob,
    ):
        await ada.configure(**QUICK, no_guess=True)
        assert ada.state.rules.mines == 40
        await ada.start()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lambda: arena.play(ada, exact.move, races=1))
            nursery.start_soon(lambda: arena.play(bob, constraint.Bot, races=1, pace=2000))
        assert ada.state.status == "cleared"
        assert (await bob.record(1)).standings == ada.state.result.standings


async def test_a_solo_game_is_explained_from_its_view():
    rules = {"level": "expert", "no_guess": True}
    async with serving() as address, arena.solo_game(address, "ada", rules) as ada:
        await ada.open([(3, 3)])
        view = ada.state.view
        cell = arena.analyze(view).safe[-1]
        assert await ada.explain() == arena.explain(view)
        assert (await ada.explain(cell)).cell == cell
        assert await ada.explain((3, 3)) is None
        with pytest.raises(arena.Refused, match="cell 30,0 is off the 30x16 board"):
            await ada.explain((30, 0))


async def test_a_solo_game_is_played_marked_analysed_and_resumed():
    async with serving(cells=2) as address:
        async with arena.solo_game(address, "ada", {"level": "expert", "no_guess": True}) as first:
            await first.open([(3, 3)])
            analysis = await first.analyze()
            assert analysis.probabilities == arena.analyze(first.state.view).probabilities
            await first.open(analysis.safe)
            closed = first.state.view.closed()[0]
            await first.mark(closed, "flag")
            with pytest.raises(arena.Refused) as refusal:
                await first.open([closed])
            assert refusal.value.code == "flagged"
        async with arena.join_room(first.address, "ada", token=first.state.token) as second:
            assert (second.state.view, second.state.marks) == (first.state.view, {closed: "flag"})


async def test_a_device_returns_to_its_seat_unasked_and_the_older_client_does_not_fight_back():
    async with (
        serving() as address,
        arena.create_room(address, "ada", remember=True) as older,
        arena.join_room(older.address, "Ada", remember=True) as newer,
    ):
        with pytest.raises(arena.Disconnected) as ending:
            await older.wait_until(lambda _: False)
        assert ending.value.reason == "replaced"
        await newer.configure(countdown=1)
        assert [member.name for member in newer.state.members] == ["ada"]


async def test_a_device_forgets_the_tokens_of_seats_that_are_gone():
    def kept():
        return len(list((data_directory() / "seats").glob("*.json")))

    async with serving() as address, arena.create_room(address, "ada", remember=True) as ada:
        async with arena.join_room(ada.address, "bob", remember=True) as bob:
            await ada.kick("bob")
            with pytest.raises(arena.Disconnected):
                await bob.wait_until(lambda state: False)
        async with arena.join_room(ada.address, "cyd", remember=True):
            assert kept() == 2
        await ada.kick("cyd")
        await ada.leave()
        assert kept() == 1
        with pytest.raises(arena.Refused, match="no room"):
            async with arena.join_room(ada.address, "cyd", remember=True):
                pass
    assert kept() == 0


def test_keeping_a_token_prunes_those_unused_for_a_month():
    old, recent, new = (parse_room(f"club:1/{code}") for code in "ABC")
    for room, days in (old, 31), (recent, 29):
        tokens.keep(room, "ada", "0123")
        os.utime(tokens._path(room, "ada"), (0, time.time() - days * 86_400))
    tokens.keep(new, "ada", "0123")
    assert [tokens.recall(room, "ada") for room in (old, recent, new)] == [None, "0123", "0123"]


async def test_a_token_whose_seat_was_freed_joins_afresh():
    async with (
        serving() as address,
        arena.create_room(address, "ada") as ada,
        arena.join_room(ada.address, "bob", token="long gone") as bob,
    ):
        assert bob.state.role == "racer"


@pytest.mark.parametrize("action", ["start", "open", "resign"])
async def test_a_request_whose_reply_is_lost_takes_effect_once(action):
    async with relayed() as relay, arena.solo_game(relay.address, "ada", QUICK) as client:
        relay.deaf = True
        async with trio.open_nursery() as nursery:
            nursery.start_soon(getattr(client, action), *[[(0, 0)]] * (action == "open"))
            assert await trio.to_thread.run_sync(relay.lost.wait, PATIENCE)
            relay.cut()
            relay.up, relay.deaf = True, False
        state = client.state
        assert (state.race, state.rows[0][0], state.status) == {
            "start": (2, "H", "playing"),
            "open": (1, "0", "playing"),
            "resign": (1, "H", "resigned"),
        }[action]


async def test_a_bot_catches_up_on_a_race_that_ended_while_it_was_away():
    async with (
        relayed() as relay,
        arena.create_room(
            relay.server, "ada", {**QUICK, "play_on": False, "no_guess": True}
        ) as ada,
        arena.join_room(f"{relay.address}/{ada.state.code}", "bob") as bob,
        trio.open_nursery() as nursery,
    ):
        nursery.start_soon(lambda: arena.play(bob, exact.move, races=1))
        relay.cut()
        await ada.start()
        await arena.play(ada, exact.move, races=1)
        relay.up = True
    assert (bob.state.result.winner, bob.state.status) == ("ada", "unfinished")


async def test_a_heartbeat_finds_a_dead_connection(monkeypatch):
    monkeypatch.setattr(link, "HEARTBEAT_SECONDS", 0.2)
    async with relayed() as relay, arena.solo_game(relay.address, "ada") as client:
        relay.deaf = True
        await client.wait_until(lambda state: not state.connected)
        relay.deaf = False
        assert await client.open([(0, 0)]) in ("playing", "cleared")


async def test_a_client_gives_up_on_a_server_that_stays_away(monkeypatch):
    monkeypatch.setattr(reconnecting, "RECONNECT_SECONDS", 0)
    async with relayed() as relay, arena.solo_game(relay.address, "ada") as client:
        relay.cut()
        with pytest.raises(arena.Disconnected, match=r"lost ws://.*hung up"):
            await client.open([(0, 0)])


@pytest.mark.slow
async def test_a_bot_rides_out_a_killed_server(programs):
    server, address = programs.serve()
    turns = []

    def bot(view):
        turns.append(view.turn)
        if view.turn == 2:
            server.kill()
            server.wait()
            programs.serve(port=address.rpartition(":")[2])
        return exact.move(view)

    rules = {"level": "expert", "countdown": 0, "no_guess": True}
    async with arena.create_room(address, "bot", rules) as client:
        await client.start()
        await arena.play(client, bot, races=1)
    assert client.state.result.winner == "bot"
    assert turns == list(range(1, len(turns) + 1))


async def test_a_bot_thinks_off_the_event_loop_and_its_error_reaches_the_caller():
    def bot(view):
        raise LookupError(threading.current_thread() is threading.main_thread())

    async with serving() as address, arena.solo_game(address, "ada", QUICK) as client:
        with pytest.raises(LookupError, match="False"):
            await arena.play(client, bot)


async def test_a_race_that_ends_before_the_bots_first_turn_counts_as_played():
    rules = {"level": "4x4/7", "safe_start": True, "countdown": 0}
    async with serving() as address, arena.create_room(address, "ada", rules) as client:
        await client.start()
        await client.wait_until(lambda state: state.over)
        await arena.play(client, exact.move, races=1)
        assert client.state.status == "cleared"


async def test_a_request_too_large_for_the_server_is_refused_and_not_sent_for_ever():
    async with serving() as address, arena.create_room(address, "ada") as client:
        with pytest.raises(arena.Refused, match="over 131072 bytes"):
            await client.configure(watchers=["x" * 30] * 5000)


async def test_failures_to_get_in_name_their_cause():
    async with serving() as address:
        with pytest.raises(arena.Refused, match=f"no room K7QM3X on {address}; check the code"):
            async with arena.join_room(f"{address}/k7qm3x", "ada"):
                pass
        with pytest.raises(arena.Disconnected, match=r"TLS failed|hung up"):
            async with arena.solo_game(address.replace("ws:", "wss:"), "ada"):
                pass
    with pytest.raises(arena.Disconnected, match="connection refused"):
        async with arena.solo_game(address, "ada"):
            pass


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("k7qm3x", "ws://set:1/K7QM3X"),
        (" wss://club.example/arena/k7qm3x/ ", "wss://club.example/arena/K7QM3X"),
        ("[::1]:8765/K7QM3X", "ws://[::1]:8765/K7QM3X"),
    ],
)
def test_a_room_is_a_code_or_an_address(typed, meant):
    assert str(parse_room(typed, "ws://set:1/")) == meant


@pytest.mark.parametrize("typed", ["K7QM3X", "ws://host:1", "http://host/K7", "ws://host:x/K7", ""])
def test_any_other_room_is_refused(typed):
    with pytest.raises(BadInput, match="ws://"):
        parse_room(typed)
