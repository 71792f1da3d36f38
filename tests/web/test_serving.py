"""The player's page and a room's invitation, over plain HTTP."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from urllib.parse import quote

import pytest
import segno

from arena.server.pages import page_invitation
from tests import wire
from tests.server.serving import serving


async def test_the_page_may_run_only_its_own_script_and_styles():
    async with serving() as server:
        head, _, page = (await wire.get(server, "/")).partition("\r\n\r\n")
    policy = re.search("Content-Security-Policy: (.*)", head)[1]
    inline = [text for _, text in re.findall(r"<(script|style)>(.*?)</\1>", page, re.DOTALL)]
    digests = [b64encode(sha256(text.encode()).digest()).decode() for text in inline]
    assert sorted(re.findall("'sha256-(.*?)'", policy)) == sorted(digests)
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


async def test_the_page_is_compressed_for_a_browser_that_asks():
    async with serving() as server, await wire.dial(server) as stream:
        await stream.send_all(b"GET / HTTP/1.1\r\nHost: arena\r\nAccept-Encoding: gzip\r\n\r\n")
        head, _, body = b"".join([part async for part in stream]).partition(b"\r\n\r\n")
        assert b"Content-Encoding: gzip" in head
        assert (await wire.get(server, "/")).endswith(gzip.decompress(body).decode())


@pytest.mark.parametrize(
    ("asked", "on_network", "given"),
    [
        ("https://club.example/arena/", None, "https://club.example/arena/#K7QM3X"),
        ("http://localhost:8765/", "ws://192.0.2.7:8765", "http://192.0.2.7:8765/#K7QM3X"),
    ],
)
def test_an_invitation_has_an_address_that_guests_can_reach(asked, on_network, given):
    invited = page_invitation(f"address={quote(asked)}%23K7QM3X", on_network)
    inside = [list(map(int, row[3:-3])) for row in invited.qr[3:-3]]
    assert (invited.address, inside) == (given, list(map(list, segno.make_qr(given).matrix)))


async def test_a_server_that_guests_cannot_reach_invites_nobody_and_refuses_other_text():
    async with serving() as server:
        local = await wire.get(server, "/invitation.json?address=http://localhost:1/%23K7QM3X")
        assert json.loads(local.partition("\r\n\r\n")[2]) == {"address": None, "qr": []}
        for query in "", "?address=hello", f"?address=http://{'a' * 5000}/%23K7QM3X":
            assert (await wire.get(server, f"/invitation.json{query}")).startswith("HTTP/1.1 400")
