"""A paced `open` waits on a real connection, and holds up nothing that it should not."""

import sqlite3
from contextlib import asynccontextmanager

import pytest

import arena
from arena.game import neighbours
from arena.server.store import RoomStore, read_room_store
from arena_bots import exact
from tests import wire
from tests.server.serving import bystander, serving

RULES = {"level": "60x60/900", "countdown": 0, "pace": 1}


@asynccontextmanager
async def waiting(data, **rules):
    """A racer whose request number 100, for a thousand cells, is under way."""
    async with serving({"data": data}) as address, wire.connected(address) as raw:
        code = (await raw.ask("create", rules=RULES | rules))["code"]
        await raw.ask("start")
        with read_room_store(data) as store:
            mines = set(store.saved_room(code).race.mines)
        cells = sorted({cell for mine in mines for cell in neighbours(*mine, 60, 60)} - mines)
        await raw.stream.send_all(wire.packed("open", id=100, race=1, cells=cells[:1000]))
        yield address, raw


async def test_ping_and_resign_overtake_a_waiting_open_and_the_rest_keep_their_order(tmp_path):
    async with waiting(tmp_path) as (address, raw):
        await raw.stream.send_all(wire.packed("mark", id=101, race=1, cell=[0, 0], mark="none"))
        async with bystander(address):
            assert (await raw.ask("ping"))["type"] == "ok"
        assert (await raw.ask("resign", race=1))["type"] == "ok"
        assert [push for push in raw.pushes if "re" in push] == []
        opened = await raw.reply(100)
        assert (opened["status"], len(opened["cells"]) < 100) == ("resigned", True)
        assert (await raw.reply(101))["code"] == "not_racing"


async def test_leave_is_answered_while_an_open_waits(tmp_path):
    async with waiting(tmp_path) as (_, raw):
        assert (await raw.ask("leave"))["type"] == "ok"
        assert (await raw.reply(100))["cells"]
        assert (await raw.ask("solo"))["type"] == "joined"


@pytest.mark.slow
async def test_the_end_of_the_race_answers_a_waiting_open(tmp_path):
    async with waiting(tmp_path, time_limit=2.5, pace=2) as (_, raw):
        opened = await raw.reply(100)
        (standing,) = (await raw.push("result"))["standings"]
    assert opened["status"] == "unfinished"
    assert len(opened["cells"]) == standing["opened"] <= 7


async def test_a_save_that_fails_midway_still_tells_the_cells_that_were_saved(
    tmp_path, monkeypatch
):
    def fail(*_):
        raise sqlite3.OperationalError

    async with waiting(tmp_path, pace=20) as (_, raw):
        await raw.ask("ping")
        with monkeypatch.context() as patch:
            patch.setattr(RoomStore, "save", fail)
            opened = await raw.reply(100)
        await raw.ask("resign", race=1)
        (standing,) = (await raw.push("result"))["standings"]
    assert (opened["status"], len(opened["cells"])) == ("playing", standing["opened"])


async def test_a_flat_out_bot_is_slowed_and_never_refused():
    pace, rules = 80, {"level": "intermediate", "countdown": 0, "no_guess": True}
    async with (
        serving() as address,
        arena.create_room(address, "bot", {**rules, "pace": pace}) as client,
    ):
        await client.start()
        await arena.play(client, exact.move, races=1)
        record = await client.record(1)
        assert "arena_refusals_total{" not in await wire.get(address, "/metrics")
    opens = sum(len(move.cells) for move in record.moves)
    assert record.standings[0].seconds >= (opens - pace) / pace
