"""Each limit gives a quick, clear refusal, and real use never meets one."""

from contextlib import AsyncExitStack

import pytest
import trio

import arena
from arena.protocol.errors import Refused
from arena.protocol.limits import Limits
from arena.referee import Bucket
from arena.server.address_limits import source
from arena.server.jobs import WorkAccount, Workers
from arena_bots import random_bot
from tests import wire
from tests.server.serving import bystander, serving

PROXIED = {"behind_proxy": True}


def from_address(address):
    return [(b"x-forwarded-for", b"198.51.100.99, " + address.encode())]


CLASSROOM = from_address("203.0.113.7")


async def refused_upgrade(address, headers=()):
    with pytest.raises(wire.Closed) as closed:
        async with wire.connected(address, headers=headers):
            pass
    return closed.value.args[0]


async def test_an_oversize_message_closes_with_the_code_for_it():
    async with serving(message_bytes=1000) as address, wire.connected(address) as raw:
        with pytest.raises(wire.Closed, match="1009"):
            await raw.ask("ping", padding="x" * 1000)


async def test_endless_empty_fragments_cut_the_connection():
    fragments = wire.frame(last=False) + wire.frame(b"", wire.CONTINUATION, last=False) * 12_000
    async with serving(message_bytes=1000) as address, wire.connected(address) as raw:
        await raw.stream.send_all(fragments)
        await wire.read_to_end(raw.stream)
        assert 'reason="endless_message"' in await wire.get(address, "/metrics")


async def test_a_text_message_is_refused_and_the_connection_goes_on():
    async with serving() as address, wire.connected(address) as raw:
        await raw.stream.send_all(wire.frame(b'{"type": "ping"}', wire.TEXT))
        assert "binary" in (await raw.receive())["message"]
        assert (await raw.ask("ping"))["type"] == "ok"


async def test_connections_are_limited_in_all_but_health_still_answers():
    async with serving(connections=1) as address, wire.connected(address):
        assert await refused_upgrade(address) == 503
        assert "200 OK" in await wire.get(address, "/healthz")


async def test_connections_are_limited_for_each_address():
    async with (
        serving(PROXIED, connections_per_address=1) as address,
        wire.connected(address, headers=CLASSROOM),
        wire.connected(address, headers=from_address("203.0.113.8")),
    ):
        assert await refused_upgrade(address, CLASSROOM) == 429


async def test_silent_sockets_count_against_their_address(monkeypatch):
    monkeypatch.setattr("arena.server.connection.source", lambda _: "203.0.113.7")
    async with (
        serving(connections_per_address=1, handshake_seconds=999) as address,
        await wire.dial(address),
    ):
        assert await refused_upgrade(address) == 429
        async with await wire.dial(address), await wire.dial(address) as third:
            assert await wire.read_to_end(third) == b""


async def test_a_forwarded_address_is_believed_only_behind_a_proxy():
    async with (
        serving(connections_per_address=1) as address,
        wire.connected(address, headers=CLASSROOM),
        wire.connected(address, headers=CLASSROOM) as second,
    ):
        assert (await second.ask("ping"))["type"] == "ok"


def test_an_ipv6_subscriber_is_one_address():
    assert source("2001:db8::1") == source("2001:db8::2") != source("2001:db8:0:1::1")
    assert source("::ffff:203.0.113.7") == "203.0.113.7"


async def test_new_rooms_are_limited_for_each_address():
    async with (
        serving(PROXIED, rooms_per_hour=1) as address,
        wire.connected(address, headers=CLASSROOM) as raw,
    ):
        await raw.ask("create")
        await raw.ask("leave")
        assert (await raw.ask("solo"))["code"] == "rate_limited"


async def test_a_socket_that_says_nothing_is_closed():
    async with serving(handshake_seconds=0.05) as address, await wire.dial(address) as stream:
        assert await wire.read_to_end(stream) == b""


@pytest.mark.slow
async def test_a_silent_client_is_told_and_closed_but_ours_keeps_its_heartbeat():
    async with (
        serving(idle_seconds=1.5) as address,
        bystander(address),
        wire.connected(address) as raw,
    ):
        assert (await raw.push("closing"))["reason"] == "idle"


async def test_guessing_codes_is_stopped_but_a_token_still_gets_in():
    async with (
        serving(wrong_codes_per_minute=2) as address,
        wire.connected(address) as host,
        wire.connected(address, "guesser") as guesser,
    ):
        joined = await host.ask("create")
        codes = ["AAAAAA", "BBBBBB", joined["code"]]
        answers = [(await guesser.ask("join", code=code))["code"] for code in codes]
        assert answers == ["no_room", "no_room", "rate_limited"]
        back = await guesser.ask("join", code=joined["code"], token=joined["token"])
        assert back["type"] == "joined"


async def test_guessing_a_password_on_many_connections_at_once_is_stopped():
    answers = []

    async def guess(password):
        async with wire.connected(address, "RAW") as guesser:
            answers.append((await guesser.ask("join", code=code, password=password))["code"])

    async with serving(wrong_passwords_per_hour=2) as address, wire.connected(address) as host:
        code = (await host.ask("create", password="sesame"))["code"]
        async with trio.open_nursery() as nursery:
            for number in range(5):
                nursery.start_soon(guess, str(number))
    assert sorted(answers) == ["bad_password"] * 2 + ["rate_limited"] * 3


async def test_moves_do_not_wait_for_analyses_and_a_heap_of_them_is_refused():
    async with serving() as address, wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "200x200/8000"})
        asked = [wire.packed("analyze", id=100 + number) for number in range(6)]
        await raw.stream.send_all(b"".join(asked) + wire.packed("ping", id=106))
        await raw.push("room")
        replies = [await raw.receive() for _ in range(7)]
    assert [reply["type"] for reply in replies] == ["error", "error", "ok"] + ["analysis"] * 4


async def test_proofs_and_analyses_wait_in_one_queue():
    async with serving() as address, wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "200x200/8000"})
        kinds = ["analyze", "explain"] * 3
        asked = [wire.packed(kind, id=100 + number) for number, kind in enumerate(kinds)]
        await raw.stream.send_all(b"".join(asked))
        await raw.push("room")
        replies = {reply["re"]: reply for reply in [await raw.receive() for _ in kinds]}
    assert replies[101] == {"type": "proof", "proof": None, "re": 101}
    assert replies[104]["code"] == replies[105]["code"] == "rate_limited"


async def test_work_is_charged_to_its_connection_until_it_is_refused():
    account, workers = WorkAccount(Limits()), Workers()
    account.allowance = Bucket(0.01, 1e-9)
    assert await workers.compute(sum, range(10), account) == 45
    assert await workers.compute(sum, range(30_000_000), account)
    with pytest.raises(Refused, match="too much analysis"):
        await workers.compute(sum, range(10), account)


async def test_thirty_people_behind_one_address_meet_no_limit():
    async with serving(PROXIED) as address, AsyncExitStack() as stack:
        code = None
        for number in range(30):
            raw = await stack.enter_async_context(wire.connected(address, f"p{number}", CLASSROOM))
            await raw.ask("solo")
            await raw.ask("leave")
            for _ in range(3):
                assert (await raw.ask("join", code="TYPO"))["code"] == "no_room"
            joined = await (raw.ask("join", code=code) if code else raw.ask("create"))
            code = joined["code"]
        assert len(joined["room"]["members"]) == 30


async def test_an_unpaced_bot_keeps_under_even_a_tight_limit():
    rules = {"level": "easy", "countdown": 0}
    async with (
        serving(requests_per_second=100, request_burst=20) as address,
        arena.create_room(address, "bot", rules) as client,
    ):
        for _ in range(20):
            await client.start()
            await arena.play(client, random_bot.Bot, races=1)
        assert "rate_limited" not in await wire.get(address, "/metrics")
