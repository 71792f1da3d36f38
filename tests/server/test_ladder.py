"""The ladder on a real server: its limits, its data, its JSON and its page."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
import trio

import arena
from arena.client import fetch_ladders
from arena.referee.admission import with_token
from arena.referee.ladder import with_game
from arena.referee.saved import Claim, LadderGames
from arena.server import parse_ladders, remove_name
from arena.server.store import RoomStore, open_room_store
from arena.stats.fixed_sample import wilson
from arena_bots import exact
from tests import wire
from tests.programs import PATIENCE
from tests.server.serving import serving
from tests.server.test_limits import CLASSROOM, PROXIED, from_address

LADDER = {"ladders": parse_ladders(["expert"])}
TOKEN = "0" * 32
HOSTILE = "<img src=x onerror=alert(1)>"


async def standings(address):
    page = await wire.get(address, "/ladder.json")
    assert "application/json" in page
    return json.loads(page.partition("\r\n\r\n")[2])["ladders"][0]["standings"]


@asynccontextmanager
async def entered(address, name, headers=(), **fields):
    async with wire.connected(address, name, headers) as raw:
        yield raw, await raw.ask("ranked", **fields)


def save_names(data, level, names):
    """`names` maps each to how many games it cleared, and how many it played."""
    with open_room_store(data) as store:
        for number, (name, (cleared, played)) in enumerate(names.items()):
            won = LadderGames(total=played - 1, outcomes=(2**cleared - 1).to_bytes(1250))
            games = {level: with_game(won, cleared=False, now=0)}
            store.save("", [Claim(name, number % 3 != 2, None, with_token([], TOKEN), 0, games)], 0)


async def test_the_client_plays_ranked_games_and_the_json_follows_at_once():
    async with serving(LADDER) as address:
        cleared = 0
        for played in 1, 2:
            async with arena.ranked_game(address, "ada", bot=True) as client:
                await arena.play(client, exact.move, races=1)
                cleared += client.state.status == "cleared"
            (row,) = await standings(address)
            low, high = row.pop("interval")
            assert low <= cleared / played <= high
            expected = {"name": "ada", "rank": None, "played": played, "cleared": cleared}
            assert row == {**expected, "bot": True}
        with pytest.raises(arena.Refused, match="taken"):
            async with arena.ranked_game(address, "ADA", remember=False):
                pass


async def test_with_no_ladder_the_pages_say_so():
    async with serving() as address:
        assert (await wire.get(address, "/ladder.json")).endswith('{"ladders":[]}')
        assert "keeps no ladder" in await wire.get(address, "/ladder")


async def test_new_names_are_limited_for_each_address_and_known_ones_are_not():
    async with serving(LADDER | PROXIED, names_per_day=1) as address:
        async with entered(address, "ada", CLASSROOM) as (_, ada):
            pass
        for name, headers, token, answer in [
            ("bob", CLASSROOM, None, "rate_limited"),
            ("ada", CLASSROOM, ada["token"], ada["code"]),
            ("ada", from_address("203.0.113.8"), None, "name_taken"),
        ]:
            async with entered(address, name, headers, token=token) as (_, reply):
                assert reply["code"] == answer


async def test_guessing_a_names_password_is_stopped_but_its_token_still_gets_in():
    async with serving(LADDER, wrong_passwords_per_hour=1) as address:
        async with entered(address, "ada", password="sesame") as (_, ada):
            pass
        for name, password, answer in (
            ("ada", "a", "bad_password"),
            ("ADA", "sesame", "rate_limited"),
        ):
            async with entered(address, name, password=password) as (_, reply):
                assert reply["code"] == answer
        async with entered(address, "ada", token=ada["token"]) as (_, reply):
            assert reply["type"] == "joined"


async def test_a_failed_save_neither_claims_a_name_nor_counts_a_game(monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError

    async with serving(LADDER) as address, entered(address, "ada") as (ada, _):
        with monkeypatch.context() as patch:
            patch.setattr(RoomStore, "save", fail)
            assert (await ada.ask("resign", race=1))["code"] == "server_error"
            async with entered(address, "bob") as (_, reply):
                assert reply["code"] == "server_error"
        assert await standings(address) == []
        await ada.ask("resign", race=1)
        assert [row["played"] for row in await standings(address)] == [1]
        async with entered(address, "bob") as (_, reply):
            assert reply["type"] == "joined"


async def test_the_operator_removes_a_name_from_a_running_server(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.server.running._CLOCK_SECONDS", 0.02)
    async with serving({"data": tmp_path, **LADDER}) as address:
        async with entered(address, "Rude") as (raw, _):
            await raw.ask("start")
            with pytest.raises(ValueError, match="nobody on the ladder"):
                remove_name(tmp_path, "polite")
            remove_name(tmp_path, "rude")
            assert (await raw.push("closing"))["reason"] == "kicked"
        assert await standings(address) == []
    async with serving({"data": tmp_path, **LADDER}) as address:
        assert await wire.metric(address, "arena_rooms") == 0
        assert await wire.metric(address, "arena_ladder_names") == 0


async def test_an_idle_name_expires_with_its_room():
    async with serving(LADDER, idle_name_seconds=0.05) as address:
        async with entered(address, "ada"):
            pass
        while await wire.metric(address, "arena_rooms"):
            await trio.sleep(0.01)
        async with entered(address, "ada") as (_, reply):
            assert reply["type"] == "joined"


async def test_the_standings_are_worked_out_once_however_often_they_are_asked_for(monkeypatch):
    calls = []
    monkeypatch.setattr("arena.referee.ladder.standings", lambda *_: calls.append(1) or [])
    async with serving(LADDER) as address, trio.open_nursery() as nursery:
        for path in ["/ladder", "/ladder.json"] * 10:
            nursery.start_soon(wire.get, address, path)
    assert len(calls) == 2


async def test_the_page_names_the_server_as_it_was_reached_unless_that_is_no_name():
    async def page(headers):
        return await wire.http(address, b"GET /ladder HTTP/1.1\r\n" + headers + b"\r\n\r\n")

    async with serving(LADDER) as address:
        proxied = await page(b"Host: club.example\r\nX-Forwarded-Proto: https")
        assert "--server wss://club.example<" in proxied
        assert '<a href="./">Play in your browser</a>' in proxied
        assert "--server ws://HOST:PORT<" in await page(b"Host: x; rm -r <b>")


@pytest.mark.slow
def test_the_pages_commands_work_as_pasted_for_two_visitors(programs, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    _, address = programs.serve("--ladder", "easy", "--ladder", "expert")
    for visitor in "first", "second":
        with urlopen(address.replace("ws", "http", 1) + "/ladder") as response:
            page = response.read().decode()
        commands = re.sub("<.*?>", "", re.search("<pre.*?</pre>", page, re.DOTALL)[0])
        (home := tmp_path / visitor).mkdir()
        monkeypatch.setenv("HOME", str(home))
        subprocess.run(["sh", "-ec", commands], cwd=home, check=True, timeout=PATIENCE)
    rows = fetch_ladders(address).ladders[0].standings
    assert [(row.played, bool(row.rank)) for row in rows] == [(100, True)] * 2


@pytest.mark.chromium
@pytest.mark.parametrize("width", [320, 390, 1100])
def test_the_page_fits_the_screen_draws_intervals_and_shows_names_as_text(
    browser, programs, tmp_path, width
):
    names = {"lookahead": (5470, 10_000), "exact": (2580, 5000), HOSTILE: (31, 140)}
    names |= {"W" * 32: (0, 400), "\N{HEBREW LETTER ALEF}\N{HEBREW LETTER BET} 7": (9, 10)}
    save_names(tmp_path / "data", "30x16/99", names)
    _, address = programs.serve("--ladder", "expert", "--ladder", "beginner")
    url, requests, problems = address.replace("ws", "http", 1) + "/ladder", [], []
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: problems.append(message.text))
    page.goto(url)
    page.screenshot(path=tmp_path / "ladder.png", full_page=True)

    assert (requests, problems) == ([url], [])
    assert page.locator("td.name bdi").all_inner_texts() == list(names)
    assert page.locator("td.rank").all_inner_texts() == ["1", "2", "3", "4", "\N{EN DASH}"]
    assert "needs 90 more games" in page.locator("td.name").last.inner_text()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    track, bar = (page.locator(part).nth(2).bounding_box() for part in (".track", ".bar"))
    ends = [(x - track["x"]) / track["width"] for x in (bar["x"], bar["x"] + bar["width"])]
    assert ends == pytest.approx(wilson(31, 140, 0.999), abs=0.01)
    assert f"--server {address}" in page.locator("pre").first.inner_text()
