"""No client can harm the server or a race in another room."""

import random
from contextlib import suppress

import pytest
import trio

from arena.protocol import Encoding
from tests import wire
from tests.server.serving import bystander, serving
from tests.wire import CLOSE, CONTINUATION, PING, TEXT, UPGRADE, frame, framed, packed, written

OVERSIZE = bytes(140_000)
GOODBYE = frame((1000).to_bytes(2), CLOSE)
AS_JSON = UPGRADE[:-2] + b"Sec-WebSocket-Protocol: chat, arena.json\r\n\r\n"
in_both_encodings = pytest.mark.parametrize("encoding", Encoding, ids=lambda each: each.name)

# What each sends first, and what it sends once it has been upgraded.
BAD_CLIENTS = {
    "nothing": (b"", None),
    "half a request": (UPGRADE[:30], None),
    "a request and no more": (UPGRADE, None),
    "not http": (b"\x16\x03\x01\x02\x00\x01\r\n\r\n", None),
    "an endless header": (b"GET / HTTP/1.1\r\nX: " + b"x" * 100_000, None),
    "a non-ascii host": (UPGRADE.replace(b"arena", b"ar\xe9na"), None),
    "a non-ascii subprotocol": (UPGRADE[:-2] + b"Sec-WebSocket-Protocol: \xff\r\n\r\n", None),
    "a wrong version": (UPGRADE.replace(b": 13", b": 7"), None),
    "frames before the answer": (UPGRADE + packed("ping"), None),
    "a ping during close": (UPGRADE, GOODBYE + frame(b"", PING)),
    "a message after close": (UPGRADE, GOODBYE + packed("ping")),
    "two oversize messages": (UPGRADE, frame(OVERSIZE) * 2),
    "oversize fragments": (
        UPGRADE,
        frame(bytes(60_000), last=False) + frame(bytes(60_000), CONTINUATION, last=False) * 5,
    ),
    "empty fragments": (UPGRADE, frame(last=False) + frame(b"", CONTINUATION, last=False) * 40_000),
    "an unmasked frame": (UPGRADE, b"\x82\x01\x80"),
    "bad utf-8": (UPGRADE, frame(b"\xff\xfe", TEXT)),
    "a stray continuation": (UPGRADE, frame(b"x", CONTINUATION)),
    "half a frame": (UPGRADE, packed("ping")[:5]),
    "oversize json": (AS_JSON, frame(b" " * 140_000, TEXT)),
    "json that is bad utf-8": (AS_JSON, frame(b'"\xff"', TEXT)),
    "bottomless json": (AS_JSON, frame(b"[" * 130_000, TEXT)),
    "msgpack in place of json": (AS_JSON, packed("ping")),
    "a room and a password": (
        UPGRADE,
        packed("hello", protocol=1, name="x") + packed("create", password="x") + packed("start"),
    ),
}


@pytest.mark.parametrize("ending", ["reset", "half-close"])
@pytest.mark.parametrize("name", BAD_CLIENTS)
async def test_a_bad_client_leaves_a_race_in_another_room_unharmed(name, ending):
    first, later = BAD_CLIENTS[name]
    async with serving() as address, bystander(address):
        async with await wire.dial(address) as stream:
            with suppress(trio.BrokenResourceError):
                await stream.send_all(first)
                if later:
                    await stream.receive_some()
                    await stream.send_all(later)
                if ending == "half-close":
                    await stream.send_eof()
                    await wire.read_to_end(stream)
            with suppress(OSError):
                wire.reset(stream)
        assert "200 OK" in await wire.get(address, "/healthz")


async def test_an_exception_in_a_handler_ends_only_that_connection(monkeypatch):
    async with serving() as address, bystander(address), wire.connected(address) as raw:
        monkeypatch.setattr("arena.referee.one_player_rooms.SoloRoom.create", lambda *_: 1 / 0)
        with pytest.raises(wire.Closed):
            await raw.ask("solo")


async def test_an_exception_in_a_rooms_alarm_ends_no_other_room(monkeypatch, caplog):
    async with serving() as address, bystander(address), wire.connected(address) as raw:
        monkeypatch.setattr("arena.referee.one_player_rooms.SoloRoom.wake", lambda *_: 1 / 0)
        await raw.ask("solo", rules={"level": "expert", "time_limit": 0.01})
        await raw.ask("open", race=1, cells=[[0, 0]])
        while "ZeroDivisionError" not in caplog.text:
            await trio.sleep(0.01)


async def test_a_client_that_never_reads_is_cut_off():
    async with serving() as address, bystander(address), wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "100x100/1"})

        async def ask_without_reading():
            for race in range(1, 10_000):
                await raw.stream.send_all(
                    packed("open", race=race, cells=[[0, 0]]) + packed("start")
                )
                await trio.sleep(0.005)

        with pytest.raises(trio.BrokenResourceError):
            await ask_without_reading()
        assert 'arena_drops_total{reason="not_reading"} 1' in await wire.get(address, "/metrics")


async def test_a_slow_reader_gets_large_and_small_messages_whole_and_in_order():
    async with serving() as address, wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "200x200/1"})
        asked = (
            packed("open", id=100, race=1, cells=[[0, 0]]),
            frame(b"", PING),
            packed("ping", id=101),
        )
        for request in (
            *asked,
            packed("start", id=102),
            packed("open", id=103, race=2, cells=[[0, 0]]),
        ):
            await raw.stream.send_all(request)
        while "arena_requests_total 6" not in await wire.get(address, "/metrics"):
            await trio.sleep(0.01)
        replies = [await raw.reply(number) for number in range(100, 104)]
    assert [len(reply.get("cells", [])) > 39_000 for reply in replies] == [True, False, False, True]


@in_both_encodings
async def test_a_flood_is_refused_request_by_request_while_another_room_plays(encoding):
    limits = {"requests_per_second": 200, "request_burst": 100}
    async with serving(**limits) as address, wire.connected(address, encoding=encoding) as raw:
        await raw.stream.send_all(b"".join(raw.packed("ping", id=n) for n in range(600)))
        async with bystander(address):
            replies = [await raw.receive() for _ in range(600)]
    assert [reply["re"] for reply in replies] == list(range(600))
    assert {reply.get("code") for reply in replies} == {None, "rate_limited"}


VALID = [
    {"type": "hello", "protocol": 1, "name": "fuzz"},
    {"type": "create", "rules": {"level": "5x5/3", "countdown": 0}, "role": "racer"},
    {"type": "solo", "rules": {"width": 6, "watchers": ["a"], "time_limit": 5}},
    {"type": "join", "code": "K7QM3X", "token": "t"},
    {"type": "configure", "rules": {"mines": 4, "safe_start": True}},
    {"type": "start"},
    {"type": "open", "race": 1, "cells": [[1, 1], [2, 3]]},
    {"type": "mark", "race": 1, "cell": [0, 0], "mark": "flag"},
    {"type": "kick", "name": "fuzz"},
    {"type": "unban", "name": "fuzz"},
    {"type": "resign", "race": 1},
    {"type": "record", "race": 1},
    {"type": "leave"},
]
ODD = [
    None,
    True,
    -1,
    0,
    2**64 - 1,
    -(2**63),
    1.5,
    float("nan"),
    float("inf"),
    "",
    "\0",
    b"x",
    [],
    {},
]


def mutated(value, dice):
    if dice.random() < 0.05:
        return dice.choice(ODD)
    if isinstance(value, dict):
        return {key: mutated(item, dice) for key, item in value.items() if dice.random() > 0.03}
    return [mutated(item, dice) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(3))
@in_both_encodings
async def test_every_mutated_request_gets_exactly_one_reply(seed, encoding):
    dice, kinds = random.Random(seed), set()
    async with serving() as address, wire.connected(address, encoding=encoding) as raw:
        for number in range(1000):
            fields = {key: mutated(item, dice) for key, item in dice.choice(VALID).items()}
            await raw.stream.send_all(framed(written({**fields, "id": number}, encoding)))
            kinds.add((await raw.reply(number))["type"])
        await raw.ask("ping")
    assert [push for push in raw.pushes if "re" in push or push["type"] == "error"] == []
    assert kinds >= {"error", "ok", "joined", "opened"}


def damaged(message, dice):
    is_text = isinstance(message, str)
    data = bytearray(message.encode() if is_text else message)
    for _ in range(dice.choice([1, 1, 3, 30])):
        data[dice.randrange(len(data))] = dice.randrange(256)
    return data.decode("latin-1") if is_text else bytes(data)


@pytest.mark.parametrize("seed", range(3))
@in_both_encodings
async def test_every_message_of_damaged_bytes_gets_exactly_one_reply(seed, encoding):
    dice = random.Random(seed)
    async with serving() as address, wire.connected(address, encoding=encoding) as raw:
        for _ in range(700):
            await raw.stream.send_all(framed(damaged(written(dice.choice(VALID), encoding), dice)))
            raw.pushes.clear()
            assert (await raw.ask("ping"))["type"] == "ok"
            replies = [
                push
                for push in raw.pushes
                if push["type"] in ("error", "ok", "joined", "opened", "record")
            ]
            assert len(replies) == 1


async def test_random_bytes_on_the_socket_harm_nobody():
    dice = random.Random(0)
    async with serving() as address, bystander(address):
        for _ in range(150):
            async with await wire.dial(address) as stream:
                with suppress(trio.BrokenResourceError):
                    await stream.send_all(UPGRADE[: dice.choice([0, 20, 100, 999, 999])])
                    await stream.send_all(dice.randbytes(dice.randrange(1, 300)))
                    await stream.send_eof()
                await wire.read_to_end(stream)
        assert "arena_connections 1.0" in await wire.get(address, "/metrics")
