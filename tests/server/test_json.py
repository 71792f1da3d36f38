"""A client that asks for JSON gets the same server as one that speaks msgpack."""

import pytest

from arena.protocol import Encoding
from tests import wire
from tests.server.serving import serving


def in_json(address, name="phone", headers=()):
    return wire.connected(address, name, headers, Encoding.JSON)


async def test_racers_of_both_encodings_are_told_the_same_of_one_race():
    async with serving() as address, in_json(address, "zoë") as zoe, wire.connected(address) as bob:
        code = (await zoe.ask("create", rules={"level": "expert", "countdown": 0}))["code"]
        await bob.ask("join", code=code)
        await zoe.ask("start")
        heard = []
        for racer in zoe, bob:
            countdown = await racer.push("countdown")
            opened = await racer.ask("open", race=1, cells=[countdown["start"]])
            await racer.ask("resign", race=1)
            heard.append([countdown, opened["cells"]])
        for racer, messages in zip([zoe, bob], heard, strict=True):
            messages.append(await racer.push("result"))
            messages.append((await racer.ask("record", race=1))["record"])
    assert heard[0] == heard[1]
    assert [move["player"] for move in heard[0][-1]["moves"]] == ["zoë", "zoë", "raw", "raw"]


async def test_a_message_in_the_other_encoding_is_refused_in_the_connections_own():
    async with serving() as address, in_json(address) as phone, wire.connected(address) as plain:
        await phone.stream.send_all(plain.packed("ping"))
        await plain.stream.send_all(phone.packed("ping"))
        assert "JSON" in (await phone.receive())["message"]
        assert "arena.json" in (await plain.receive())["message"]


async def test_the_size_limit_counts_the_bytes_of_json_and_not_its_characters():
    async with serving(message_bytes=1000) as address, in_json(address) as phone:
        await phone.stream.send_all(wire.framed('{"type": "ping", "x": "%s"}' % ("é" * 600)))
        with pytest.raises(wire.Closed, match="1009"):
            await phone.receive()


@pytest.mark.parametrize("huge", [10**30, -(10**400)], ids=["past 64 bits", "past any float"])
async def test_a_number_too_large_for_msgpack_is_refused_like_any_other(huge):
    async with serving() as address, in_json(address) as phone:
        await phone.ask("solo")
        replies = [
            await phone.ask("open", race=huge, cells=[]),
            await phone.ask("open", race=1, cells=[[huge, 0]]),
            await phone.ask("record", race=huge),
            *[
                await phone.ask("configure", rules={key: huge})
                for key in ("width", "pace", "seats")
            ],
        ]
    codes = [reply["code"] for reply in replies]
    assert codes == ["stale", "bad_cell", "no_record", *["bad_rules"] * 3]


async def test_a_ping_in_json_overtakes_a_paced_open():
    async with serving() as address, in_json(address) as phone:
        await phone.ask("solo", rules={"level": "100x100/9000", "pace": 1})
        await phone.stream.send_all(phone.packed("open", id=99, race=1, cells=[[5, 5], [50, 50]]))
        await phone.ask("ping")
    assert [push for push in phone.pushes if push.get("re") == 99] == []


async def test_behind_a_proxy_the_servers_own_page_connects_and_no_other_sites_does():
    proxied = [(b"x-forwarded-for", b"127.0.0.1"), (b"x-forwarded-proto", b"https")]
    async with serving({"behind_proxy": True}) as address:
        async with in_json(address, headers=[*proxied, (b"origin", b"https://arena")]) as phone:
            assert (await phone.ask("ping"))["type"] == "ok"
        for origin in b"https://other.example", b"https://arena:8443", b"null":
            with pytest.raises(wire.Closed, match="403"):
                async with in_json(address, headers=[*proxied, (b"origin", origin)]):
                    pass
