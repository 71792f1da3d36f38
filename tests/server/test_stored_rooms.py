"""Rooms that were saved with races behind them open whole, with their table."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import astuple

import arena
from tests.server.serving import serving
from tests.server.test_durability import run_sql

CODE = "7WQZ63"
ADA, CYD = "99c0e5bdbcfbc85b37ce91cbde1fc1b0", "a07d1dec25b1b087efe26c07ff0d21d7"


def unpack(sample, folder):
    with closing(sqlite3.connect(folder / "arena.sqlite")) as database:
        database.executescript((Path(__file__).parents[1] / "samples" / sample).read_text())


def serving_from(folder):
    return serving({"data": folder}, record_seconds=float("inf"))


async def test_a_room_of_format_2_gets_its_table_from_its_records(tmp_path):
    """Dee won race 1 and left, someone else took the name for race 3, and race 4 is running."""
    unpack("server-2-races.sql", tmp_path)
    async with (
        serving_from(tmp_path) as server,
        arena.join_room(f"{server}/{CODE}", "ada", token=ADA) as ada,
    ):
        state = ada.state
        assert (state.host, state.race, state.can_move, state.rules.seats) == ("ada", 4, True, 10)
        assert [member.wins for member in state.members] == [1, 1, 0, 0]
        assert list(map(astuple, state.table)) == [
            ("bob", 5, 1, 3),
            ("ada", 4, 1, 3),
            ("Dee", 2, 0, 1),
            ("cyd", 1, 0, 3),
        ]
        await ada.end()
        assert [row.points for row in state.table] == [6, 5, 4, 3]


async def test_wins_of_format_2_are_kept_though_their_records_were_pruned(tmp_path):
    unpack("server-2-races.sql", tmp_path)
    run_sql("DELETE FROM records")(tmp_path / "arena.sqlite")
    async with (
        serving_from(tmp_path) as server,
        arena.join_room(f"{server}/{CODE}", "ada", token=ADA) as ada,
    ):
        assert [member.wins for member in ada.state.members] == [1, 1, 0, 0]


async def test_a_room_of_format_3_opens_whole(tmp_path):
    """Dee is banned, Cyd's seat was freed, the room is locked, and race 3 is running."""
    unpack("server-3.sql", tmp_path)
    async with serving_from(tmp_path) as server:
        async with arena.join_room(f"{server}/{CODE}", "cyd", token=CYD) as cyd:
            state = cyd.state
            assert (state.host, state.race, state.rules.seats) == ("ada", 3, 30)
            assert list(map(astuple, state.table)) == [
                ("bob", 4, 1, 2),
                ("ada", 1, 0, 2),
                ("cyd", 1, 0, 2),
            ]
        for name, code in ("dee", "banned"), ("eve", "locked"):
            with pytest.raises(arena.Refused, match=code):
                async with arena.join_room(f"{server}/{CODE}", name):
                    pass
