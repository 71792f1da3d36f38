"""A room's live page, over HTTP and in a browser."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
import trio

import arena
from arena.protocol import requests as rq
from arena.server import parse_ladders
from arena.server.store import open_room_store
from tests import wire
from tests.browser import HOME_NETWORK, PHONE, fits_its_window, visited
from tests.programs import PATIENCE
from tests.referee.table import Table
from tests.server.serving import serving
from tests.server.test_limits import PROXIED

PROJECTOR = 1920, 1080
HOSTILE = "<img src=x onerror=alert(1)>"
RULES = {"level": "8x8/25", "countdown": 0}


async def status(address, path, client=None):
    forwarded = f"X-Forwarded-For: {client}\r\n" if client else ""
    request = f"GET {path} HTTP/1.1\r\nHost: arena\r\n{forwarded}\r\n"
    return int((await wire.http(address, request.encode())).split()[1])


async def shown(address, code):
    return json.loads((await wire.get(address, f"/{code}.json")).partition("\r\n\r\n")[2])


@asynccontextmanager
async def room(options=None, **limits):
    async with serving(options, **limits) as server, arena.create_room(server, "ada", RULES) as ada:
        yield server, ada


async def test_the_json_follows_a_race_and_has_its_board_only_once_it_is_over():
    async with room() as (server, ada), arena.join_room(ada.address, "bob") as bob:
        code = ada.state.code
        assert f"Room {code}" in await wire.get(server, f"/{code.lower()}")
        page = await shown(server, code)
        assert (page["phase"], page["race"], page["racers"], page["table"]) == (
            "waiting",
            0,
            [],
            [],
        )
        await ada.start()
        await bob.wait_until(lambda state: state.can_move)
        await bob.open([bob.state.current.start])
        await bob.wait_until(lambda state: state.current.racers[1].opened)
        page = await shown(server, code)
        opened = len(bob.state.revealed)
        assert page["racers"][1] == {"name": "bob", "opened": opened, "status": "playing"}
        assert (page["phase"], page["result"]) == ("racing", None)
        assert (await shown(server, code))["clock"] >= page["clock"] > 0

        await bob.open(bob.state.view.closed())
        await ada.end()
        page = await shown(server, code)
        board, first = page["result"]["board"], page["result"]["standings"][0]
        mines = [(x, y) for y, row in enumerate(board) for x, cell in enumerate(row) if cell == "*"]
        assert mines == ada.state.result.mines
        assert all(board[y][x] == str(number) for x, y, number in bob.state.revealed)
        assert (first["name"], first["points"], first["hit"]) == ("bob", 1, list(bob.state.hit))
        assert page["table"][0] == {"name": "bob", "points": 1, "wins": 0, "races": 1}
        assert [member.name for member in ada.state.members] == ["ada", "bob"]

        await ada.start()
        assert (await shown(server, code))["result"] is None


async def test_a_room_that_not_everyone_may_watch_looks_like_no_room_at_once():
    async with (
        room({"ladders": parse_ladders(["easy"])}) as (server, ada),
        arena.solo_game(server, "bob") as solo,
        arena.ranked_game(server, "cyd") as ranked,
    ):
        assert await status(server, f"/{ada.state.code}.json") == 200
        await ada.configure(watchers=["eve"])
        missing = await wire.get(server, "/AAAAAA")
        assert missing.startswith("HTTP/1.1 404")
        for client in ada, solo, ranked:
            for suffix in "", ".json":
                assert await wire.get(server, f"/{client.state.code}{suffix}") == missing


async def test_wrong_codes_count_against_the_address_that_tried_them():
    async with room(PROXIED, wrong_codes_per_minute=2) as (server, ada):
        right, guesser = f"/{ada.state.code}.json", "203.0.113.7"
        paths = right, right, right, "/favicon.ico", "/AAAAAA", "/BBBBBB.json", "/CCCCCC", right
        answers = [await status(server, path, guesser) for path in paths]
        assert answers == [200, 200, 200, 404, 404, 404, 429, 429]
        assert await status(server, right, "203.0.113.8") == 200
        async with wire.connected(server, headers=[(b"x-forwarded-for", guesser.encode())]) as raw:
            assert (await raw.ask("join", code=ada.state.code))["code"] == "rate_limited"


async def test_the_page_of_an_empty_room_loads_it_once_and_does_not_keep_it_in_memory():
    async with serving() as server:
        async with arena.create_room(server, "ada") as ada:
            pass
        while await wire.metric(server, "arena_rooms_in_memory"):
            await trio.sleep(0.01)
        for _ in range(3):
            assert (await shown(server, ada.state.code))["seated"] == ["ada"]
        assert await wire.metric(server, "arena_room_loads_total") == 1
        assert await wire.metric(server, "arena_rooms_in_memory") == 0


def saved_evening(data, racers):
    """Save a room whose first race is over: two cleared, and the others hit one of three mines."""
    table = Table()
    names = ["ada", HOSTILE, "W" * 32, *(f"racer {number}" for number in range(3, racers))]
    with open_room_store(data) as table.store:
        ada, *others = table.race(*names, level="expert", seats=100)
        for racer in others[0], ada:
            table.wait(7)
            racer.clear()
        for number, racer in enumerate(others[1:]):
            racer.open(*racer.safe[: 3 * number], racer.mines[number % 3])
        ada.send(rq.Configure({"countdown": 60}))
    return ada


def as_host(server, ada, act):
    async def visit():
        async with arena.join_room(f"{server}/{ada.code}", "ada", token=ada.token) as client:
            await act(client)

    with ThreadPoolExecutor() as pool:  # Playwright's own event loop has this thread.
        pool.submit(trio.run, visit).result()


@pytest.mark.chromium
@pytest.mark.parametrize(
    ("size", "racers"), [(PROJECTOR, 100), ((1024, 768), 30), (PHONE, 30), ((320, 568), 5)]
)
def test_the_page_shows_a_result_and_then_a_race(browser, programs, tmp_path, size, racers):
    ada = saved_evening(tmp_path / "data", racers)
    _, server = programs.serve("--limit", "absence_seconds=3000")
    url = f"{server.replace('ws', 'http', 1)}/{ada.code}"
    with visited(browser, url, within=url.rpartition("/")[0], size=size) as page:
        page.set_default_timeout(1000 * PATIENCE)
        page.get_by_text("14.00 s").wait_for()
        page.screenshot(path=tmp_path / "result.png", full_page=True)
        page.get_by_text(f"arena play {server}/{ada.code}").wait_for()
        assert "--host 0.0.0.0" in page.locator(".join").inner_text()
        for names in "#racers .name", "#table .name":
            assert page.locator(names).all_inner_texts()[:2] == [HOSTILE, "ada"]
        assert page.locator("img").count() == 0
        x, y = ada.mines[0]
        exits = Counter(page.locator("#racers .exploded .detail").all_inner_texts())
        assert sorted(exits) == ["out at A", "out at B", "out at C"]
        assert sorted(exits.values()) == sorted(Counter(n % 3 for n in range(racers - 2)).values())
        assert page.locator("#board .cell").nth(30 * y + x).inner_text() in ("A", "B", "C")
        assert [page.locator(f"#board .{kind}").count() for kind in ("hit", "mine")] == [3, 96]
        assert fits_its_window(page)
        if size[0] > 1000:
            for rows in "#racers", "#table":
                box, last = (
                    page.locator(part).last.bounding_box() for part in (rows, f"{rows} li")
                )
                assert last["x"] + last["width"] <= box["x"] + box["width"] + 1 <= size[0]
                assert box["y"] + box["height"] <= size[1]

        async def race_again_and_open_the_start(client):
            await client.end()
            await client.configure(countdown=0)
            await client.start()
            await client.wait_until(lambda state: state.can_move)
            await client.open([client.state.current.start])

        as_host(server, ada, lambda client: client.start())
        page.get_by_text(re.compile("Get ready.*won race 1")).wait_for()
        assert 0 < int(page.locator("#clock").inner_text()) <= 60
        assert page.locator("#board").is_hidden()
        as_host(server, ada, race_again_and_open_the_start)
        page.locator("#racers li").first.get_by_text(re.compile(r"^[1-9]\d*%")).wait_for()
        page.screenshot(path=tmp_path / "racing.png", full_page=True)
        assert fits_its_window(page)


@pytest.mark.chromium
def test_the_page_outlasts_a_restart_and_asks_seldom_while_it_may_not_watch(
    browser, programs, tmp_path
):
    ada = saved_evening(tmp_path / "data", 5)
    process, server = programs.serve()
    with browser.new_page() as page:
        page.set_default_timeout(1000 * PATIENCE)
        page.clock.install()
        page.goto(f"{server.replace('ws', 'http', 1)}/{ada.code}")
        page.get_by_text("14.00 s").wait_for()
        process.kill()
        page.get_by_text("does not answer").wait_for()
        programs.serve(port=server.rpartition(":")[2])
        as_host(server, ada, lambda client: client.configure(locked=True))
        page.get_by_text("the room is locked").wait_for()
        assert page.locator("#trouble").is_hidden()

        as_host(server, ada, lambda client: client.configure(watchers="nobody"))
        page.get_by_text("no longer lets everyone watch").wait_for()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
        page.evaluate("asked = 0; real = fetch; fetch = (...all) => (asked++, real(...all)); 0")
        page.clock.run_for(3000)
        assert page.evaluate("asked") == 0
        as_host(server, ada, lambda client: client.configure(watchers="anyone"))
        page.clock.resume()
        page.get_by_text("14.00 s").wait_for()
        assert page.locator("#trouble").is_hidden()


def test_the_page_has_places_during_a_race_and_who_waits_and_the_next_level():
    table = Table()
    ada, bob, cyd = table.race("ada", "bob", "cyd", level="expert", seats=3)
    table.guest("dan").join(ada.code)
    for racer in cyd, bob:
        racer.clear()
        assert racer.name not in table.lobby.page(ada.code, table.now).places  # Until the push.
        table.wait(1)
    page = table.lobby.page(ada.code, table.now)
    assert (page.places, page.waiting) == ({"cyd": 1, "bob": 2}, ["dan"])
    ada.resign()
    ada.send(rq.Configure({"level": "easy"}))
    page = table.lobby.page(ada.code, table.now)
    assert (page.level, page.next_level) == ("expert", "easy")


def test_a_banned_name_leaves_the_page_even_if_it_won():
    table = Table()
    ada, rude = table.race("ada", "Rude", level="expert")
    rude.clear()
    table.wait(1)
    assert "Rude" in repr(table.lobby.page(ada.code, table.now))
    for request in rq.Kick("rude", ban=True), rq.End(1), rq.Start():
        ada.send(request)
        assert "Rude" not in repr(table.lobby.page(ada.code, table.now))


@pytest.mark.chromium
def test_a_projector_shows_places_arrivals_and_whole_names(browser, programs, tmp_path):
    table, long_name = Table(), "Bartholomew Featherstonehaugh"
    with open_room_store(tmp_path / "data") as table.store:
        ada, bob, long = table.race("ada", "bob", long_name, level="expert", seats=4)
        for name in "dan", "eve":
            table.guest(name).join(ada.code)
        for racer in long, bob:
            racer.clear()
            table.wait(1)
    _, server = programs.serve("--limit", "absence_seconds=3000")
    home = server.replace("ws://127.0.0.1", f"http://{HOME_NETWORK}")
    with visited(browser, f"{home}/{ada.code}", within=home, size=PROJECTOR) as page:
        page.get_by_text(re.compile("In the next race: .dan.. Waiting for a seat: .eve")).wait_for()
        assert page.locator("#racers .name").all_inner_texts() == [long_name, "bob", "ada"]
        assert page.locator("#racers .rank").all_inner_texts()[:2] == ["1", "2"]
        page.locator("#qr").wait_for()
        assert page.inner_text("#address") == f"{home.removeprefix('http://')}/#{ada.code}"
        as_host(server, ada, lambda client: client.end())
        page.locator("#board").wait_for()
        assert page.locator("#board").bounding_box()["width"] > 800
        cut = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
        assert page.locator(".name").evaluate_all(cut) == 0
