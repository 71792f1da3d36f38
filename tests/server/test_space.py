"""Memory and disk are bounded by size, and a game in play is never what makes way."""

from contextlib import AsyncExitStack

import pytest
import trio

import arena
from arena.game import Move
from arena.protocol import Limits, Refused, requests
from arena.server.store import open_room_store, read_room_store
from arena_bots import exact
from tests import wire
from tests.referee.table import Table
from tests.server.serving import serving
from tests.server.test_durability import run_sql
from tests.server.test_limits import CLASSROOM, PROXIED, from_address

LARGE = {"level": "60x60/2500", "safe_start": True}


def seat_of(joined):
    return {"code": joined["code"], "token": joined["token"]}


def size_of(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


async def until(address, name, value):
    while await wire.metric(address, name) != value:
        await trio.sleep(0.01)


async def left_game(raw, rules=LARGE):
    joined = await raw.ask("solo", rules=rules)
    if joined["type"] == "joined":
        await raw.ask("leave")
    return joined


async def test_a_room_that_nobody_is_in_leaves_memory_and_returns_whole(monkeypatch):
    monkeypatch.setattr("arena.server.store._ROWS_AT_ONCE", 2)
    async with serving() as address:
        async with wire.connected(address) as raw:
            seat = seat_of(await raw.ask("solo", rules={"level": "60x60/900"}))
            await raw.ask("open", race=1, cells=[[0, 0]])
            for y in range(5):
                await raw.ask("mark", race=1, cell=[59, 59 - y], mark="question")
            await raw.ask("leave")
            board = (await raw.ask("join", **seat))["board"]
            assert await wire.metric(address, "arena_room_memory_bytes") > 50_000
        await until(address, "arena_rooms_in_memory", 0)
        assert await wire.metric(address, "arena_room_memory_bytes") == 0
        async with wire.connected(address) as raw:
            assert (await raw.ask("join", **seat | {"token": "x"}))["code"] == "bad_token"
            assert await wire.metric(address, "arena_rooms_in_memory") == 0
            assert (await raw.ask("join", **seat))["board"] == board
    assert (board["rows"][0][0], len(board["marks"])) == ("0", 5)


async def test_an_unloaded_rooms_alarm_still_ends_its_race():
    async with serving() as address:
        async with wire.connected(address) as raw:
            await raw.ask("create", rules={"countdown": 0.2, "time_limit": 0.2})
            await raw.ask("start")
        await until(address, "arena_games_total", 1)
        assert await wire.metric(address, "arena_rooms_in_memory") == 0


async def test_a_start_loads_no_saved_solo_game_until_it_expires_under_the_new_limit(tmp_path):
    async with serving({"data": tmp_path}) as address, wire.connected(address) as raw:
        await left_game(raw)
    async with serving({"data": tmp_path}) as address:
        await trio.sleep(0.05)
        assert await wire.metric(address, "arena_rooms") == 1
        assert await wire.metric(address, "arena_room_loads_total") == 0
    async with serving({"data": tmp_path}, solo_seconds=0.01) as address:
        await until(address, "arena_rooms", 0)


async def test_a_damaged_saved_game_is_refused_by_itself_and_kept(tmp_path):
    async with serving({"data": tmp_path}) as address, wire.connected(address) as raw:
        seat = seat_of(await left_game(raw))
    run_sql("UPDATE rooms SET room = '{}'")(tmp_path / "arena.sqlite")
    async with serving({"data": tmp_path}) as address, wire.connected(address) as raw:
        assert (await raw.ask("join", **seat))["code"] == "server_error"
        assert (await raw.ask("solo"))["type"] == "joined"
        assert await wire.metric(address, "arena_rooms") == 2


async def test_past_the_memory_limit_large_games_are_refused_before_small_ones(tmp_path):
    async with (
        serving({"data": tmp_path}, memory_bytes=500_000) as address,
        AsyncExitStack() as stack,
    ):
        a, b, c = [await stack.enter_async_context(wire.connected(address)) for _ in range(3)]
        saved = seat_of(await left_game(c))
        for raw in a, b:
            assert (await raw.ask("solo", rules=LARGE))["type"] == "joined"
        assert (await c.ask("solo", rules=LARGE))["code"] == "server_full"
        assert (await c.ask("join", **saved))["code"] == "server_full"
        assert (await c.ask("solo", rules={"level": "expert"}))["type"] == "joined"
        await c.ask("configure", rules=LARGE)
        assert (await c.ask("start"))["code"] == "server_full"
        assert (await b.ask("start"))["type"] == "ok"
        await a.ask("leave")
        assert (await c.ask("start"))["type"] == "ok"


@pytest.mark.parametrize("limit", [{"memory_bytes": 700_000}, {"disk_bytes": 200_000}])
async def test_a_large_room_counts_against_the_limits_by_its_racers(tmp_path, limit):
    """Ten racers fit on this board, and the seventy who would get a board after them do not."""
    rules = {"level": "100x100/1500", "countdown": 0, "seats": 80}
    async with serving({"data": tmp_path}, **limit) as address, AsyncExitStack() as stack:
        host = await stack.enter_async_context(wire.connected(address, "host"))
        code = (await host.ask("create", rules=rules))["code"]
        for number in range(1, 80):
            async with wire.connected(address, f"racer{number}") as raw:
                assert (await raw.ask("join", code=code))["type"] == "joined"
            await host.ask("ping")
            if number == 9:
                assert (await host.ask("start"))["type"] == "ok"
                await host.ask("end", race=1)
        assert (await host.ask("start"))["code"] == "server_full"


def test_a_race_too_large_for_any_client_to_fetch_has_a_result_but_no_record(monkeypatch):
    monkeypatch.setattr("arena.server.store._MOST_RECORDED_BYTES", 100)
    table = Table()
    ada, bob = table.race("ada", "bob")
    ada.clear()
    bob.resign()
    assert (ada.members["ada"].wins, table.store.record(ada.code, 1)) == (1, None)


async def test_marks_count_against_the_memory_limit():
    async with serving(memory_bytes=400_000) as address, wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "100x100/4200"})
        codes = [
            (await raw.ask("mark", race=1, cell=[x, 0], mark="flag")).get("code") for x in range(60)
        ]
    assert (codes[0], codes[-1]) == (None, "server_full")


async def test_when_clients_leave_too_much_unread_in_all_the_worst_is_cut_off():
    limits = {"outbox_bytes": 2**30, "all_outboxes_bytes": 100_000}
    async with serving(**limits) as address, wire.connected(address) as raw:
        await raw.ask("solo", rules={"level": "100x100/9000", "safe_start": True})
        await raw.ask("resign", race=1)
        await raw.stream.send_all(wire.packed("record", race=1) * 400)
        while 'reason="not_reading"' not in await wire.get(address, "/metrics"):
            await trio.sleep(0.05)
        await until(address, "arena_connections", 0)


@pytest.mark.slow
async def test_a_server_filled_past_its_disk_limit_stays_under_it_and_every_game_resumes(tmp_path):
    limit, sizes, games = 1_000_000, [], []
    async with (
        serving({"data": tmp_path}, disk_bytes=limit) as address,
        wire.connected(address) as raw,
    ):
        first = await raw.ask("solo", rules=LARGE)
        for _ in range(60):
            await raw.ask("start")
            sizes.append(size_of(tmp_path))
        assert (await raw.ask("record", race=1))["code"] == "no_record"
        assert (await raw.ask("record", race=60))["type"] == "record"
        await raw.ask("leave")
        while (joined := await left_game(raw))["type"] == "joined":
            games.append(joined)
            sizes.append(size_of(tmp_path))
        assert joined["code"] == "server_full"
    assert limit / 2 < max(sizes) <= limit
    assert len(games) > 10

    async with (
        serving({"data": tmp_path}, disk_bytes=limit) as address,
        wire.connected(address) as raw,
    ):
        assert (await raw.ask("join", **seat_of(first)))["race"] == 61
        for game in games:
            await raw.ask("leave")
            assert (await raw.ask("join", **seat_of(game)))["board"] == game["board"]
            assert (await raw.ask("open", race=1, cells=[[0, 0]]))["type"] == "opened"
            assert size_of(tmp_path) <= limit


def test_a_lower_limit_gives_the_files_space_back_and_keeps_the_newest_records(tmp_path):
    table = Table()
    with open_room_store(tmp_path) as table.store:
        ada = table.solo(**LARGE)
        for _ in range(40):
            ada.send(requests.Start())
    assert size_of(tmp_path) > 800_000
    with open_room_store(tmp_path, Limits(disk_bytes=400_000)):
        assert size_of(tmp_path) <= 400_000
    with read_room_store(tmp_path) as store:
        assert store.room(ada.code).room.race.number == 41
        assert [bool(store.record(ada.code, race)) for race in (1, 40)] == [False, True]


def test_moves_stop_only_when_no_record_is_left_to_make_way():
    table = Table(disk_bytes=300_000)
    ada = table.solo(**LARGE)
    ada.send(requests.Start())

    def move_until_refused():
        for _ in range(10_000):
            table.store.space.check_growth(ada.code)
            table.store.save(ada.code, [Move("ada", 0, [(0, 0)] * 20)], 0)

    with pytest.raises(Refused, match="no disk space left"):
        move_until_refused()
    assert table.store.record(None, None) is None
    assert 190_000 < table.store.space.used_bytes < 210_000


async def test_an_address_has_a_share_of_the_disk_that_outlasts_a_restart(tmp_path):
    def server():
        return serving({"data": tmp_path, **PROXIED}, disk_bytes_per_address=100_000)

    async with server() as address, wire.connected(address, headers=CLASSROOM) as raw:
        games = [await left_game(raw) for _ in range(4)]
        assert [game["type"] for game in games] == ["joined"] * 3 + ["error"]
    async with (
        server() as address,
        wire.connected(address, headers=CLASSROOM) as raw,
        wire.connected(address, headers=from_address("203.0.113.8")) as other,
    ):
        assert (await left_game(raw))["code"] == "server_full"
        assert (await left_game(other))["type"] == "joined"
        await raw.ask("join", **seat_of(games[0]))
        await raw.ask("resign", race=1)
        await raw.ask("leave")
        assert (await left_game(raw))["type"] == "joined"


@pytest.mark.slow
async def test_an_unpaced_bot_on_the_largest_board_meets_no_limit():
    async with serving() as address:
        async with arena.solo_game(address, "ada", {"level": "200x200/4000"}) as client:
            for _ in range(3):
                await arena.play(client, exact.move, races=1)
                assert await client.record(client.state.race)
                await client.start()
        assert "arena_refusals_total{" not in await wire.get(address, "/metrics")
