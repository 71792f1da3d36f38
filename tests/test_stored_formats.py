"""Samples of what each release stored still open. Add samples here; never regenerate one."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
import trio

import arena
from arena.client import fetch_ladders, tokens
from arena.client.address import RoomAddress
from arena.contest.ledger import Ledger
from arena.hosting.private_servers import saving_server
from arena.reviews.decisions import Decision
from arena.runs.plan import Score
from arena.runs.results import open_results, read_results
from arena.server import parse_ladders
from arena.storage.directories import data_directory
from arena.terminal.practice.progress import PracticeProgress, open_progress
from arena.tournament.verdict import saved_tally
from tests.server.serving import serving


def unpack(sample, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "samples" / sample).read_text())


def tally_of(folder, run=None):
    with read_results(folder, run) as (results, plan):
        return saved_tally(results, plan)


async def test_server_data_of_format_1_opens_whole(tmp_path):
    unpack("server-1.sql", tmp_path / "arena.sqlite")
    racer, soloist = "ac4c09c28206e7e35594aa6b342f5d0a", "d9d4654fec8d4819fb40d6bab2c8e012"
    async with (
        serving({"data": tmp_path}, record_seconds=float("inf")) as address,
        arena.join_room(f"{address}/F9ESZ4", "ada", token=racer) as ada,
        arena.join_room(f"{address}/F9ESZ4", "bob", password="sesame") as bob,
        arena.join_room(f"{address}/RG32XW", "ada", token=soloist) as solo,
    ):
        assert ada.state.view.rows == ("HHHHHH", "1111HH", "0001HH", "0001HH", "0001HH")
        assert (ada.state.race, ada.state.can_move, ada.state.marks) == (2, True, {(1, 0): "flag"})
        assert [(member.name, member.wins) for member in bob.state.members] == [
            ("ada", 1),
            ("bob", 0),
        ]
        assert (await bob.record(1)).winner == "ada"
        assert solo.state.view.rows == ("00000", "00122", "112HH", "HHHHH")
        assert solo.state.current.clock == 4


async def test_server_data_of_format_2_opens_whole(tmp_path):
    unpack("server-2.sql", tmp_path / "arena.sqlite")
    holder, racer = "457c769f39d8644199c0e5bdbcfbc85b", "99735b0320db2ebba29a7b376c967c68"
    soloist = "ea4286231c69309e4b5e119e7ec0e071"
    async with (
        serving({"data": tmp_path, "ladders": parse_ladders(["6x5/7"])}) as address,
        arena.ranked_game(address, "ada", token=holder) as ranked,
        arena.join_room(f"{address}/7HFLNZ", "bob", token=racer) as bob,
        arena.join_room(f"{address}/RMKECL", "ada", token=soloist) as solo,
    ):
        assert (ranked.state.name, ranked.state.race) == ("Ada", 3)
        assert ranked.state.view.rows == ("HHH200", "HHH200", "HHH200", "HHH100", "HHH100")
        (ladder,) = (await trio.to_thread.run_sync(fetch_ladders, address)).ladders
        assert [(row.played, row.cleared, row.bot) for row in ladder.standings] == [(2, 1, True)]
        assert (bob.state.current.rules.pace, bob.state.can_move) == (2, True)
        assert solo.state.view.rows == ("001HH", "002HH", "014HH", "01HHH")


def test_tournament_results_of_format_1_open_whole(programs, tmp_path):
    unpack("results-1.sql", tmp_path / "results.sqlite")
    report = programs.json("report", tmp_path)
    assert (report["seed"], report["boards"]) == ("sample", 3)
    assert [(row["bot"], row["cleared"], row["blunders"]) for row in report["standings"]] == [
        ("exact", 3, 0),
        ("random", 0, 3),
    ]
    assert programs.run("verify", tmp_path, "--bot", "random", "--board", 2)[0].count("ok: ") == 3


def test_tournament_results_of_format_2_open_whole(programs, tmp_path):
    unpack("results-2.sql", tmp_path / "results.sqlite")
    (standing,) = programs.json("report", tmp_path)["standings"]
    assert (standing["cleared"], standing["expected"]) == (2, pytest.approx(0.264324, abs=1e-6))
    assert programs.run("verify", tmp_path, "--board", 2)[0].count("ok: ") == 3


def test_results_of_format_2_keep_their_games_under_every_kind_of_option(tmp_path):
    """The runs had limits and the sandbox, `no_guess` and a start cell, and a file of layouts."""
    unpack("results-2-options.sql", tmp_path / "results.sqlite")
    reports = (tally_of(tmp_path, run).summary() for run in (1, 2, 3))
    assert [[(row.played, row.cleared) for row in summary.standings] for summary in reports] == [
        [(2, 1)],
        [(2, 2)],
        [(2, 2), (2, 0)],
    ]


def test_results_of_format_1_are_migrated_for_a_new_run_and_lose_nothing(tmp_path):
    unpack("results-1.sql", tmp_path / "results.sqlite")
    with open_results(tmp_path) as results:
        plan = results.plan()
        exact, random = (results.reuse(plan, entrant, 0) for entrant in plan.entrants)
        assert (exact.outcome, exact.differs_from(random)) == ("cleared", True)
        sharper = msgspec.structs.replace(plan, score=Score.EXPECTED)
        assert results.reuse(sharper, plan.entrants[0], 0) is None


def test_results_of_format_3_keep_a_review_and_what_is_known_of_its_bots(tmp_path):
    unpack("results-3.sql", tmp_path / "results.sqlite")
    tally = tally_of(tmp_path)
    assert ([row.cleared for row in tally.standings], tally.plan.kind) == ([2, 3], "review")
    with open_results(tmp_path) as results:
        plan = results.plan()
        rash = plan.entrants[0]
        (decision,) = msgspec.msgpack.decode(results.decisions(plan, 0), type=list[Decision])
        assert (decision.choice, decision.cell, decision.better) == ("same_risk", (4, 0), (0, 0))
        assert results.course(plan, rash, 2) == [[(5, 0), (0, 2), (1, 3)], [(0, 0)]]
        assert results.printed(plan, rash, 2) == {0: "turn 1", 3: "turn 2"}
        assert results.digests(rash.identity) == {"rash.py": "b1e85ac359f6e763372a1f55b56b6193"}


def test_results_of_format_3_report_a_retired_bot_over_the_boards_that_it_played(programs):
    """Its runs are a tournament, a comparison and a sweep of a bot that always crashes."""
    unpack("results-3-retired.sql", programs.folder / "results.sqlite")
    runs = programs.json("report", ".", "--runs")["runs"]
    assert [(run["kind"], run["boards"]) for run in runs] == [
        ("tournament", 8),
        ("compare", 5),
        ("sweep", 8),
    ]
    standings = programs.json("report", ".", "--run", 1)["standings"]
    assert [(row["played"], row["retired_at"]) for row in standings] == [(8, None), (5, 5)]
    assert programs.json("report", ".", "--run", 2)["verdict"] == "fail"


def test_results_of_format_4_open_whole(tmp_path):
    unpack("results-4.sql", tmp_path / "results.sqlite")
    summary = tally_of(tmp_path).summary()
    assert (summary.margin, [row.played for row in summary.standings]) == (0.02, [3, 3])


def test_a_contests_ledger_of_format_1_keeps_its_names_and_shown_seeds(tmp_path):
    (tmp_path / "arena-contest.json").write_text(
        '{"format":1,"secret":"0123","names":{"id 17":"Ada (bcd)"},"is_anonymous":true,'
        '"pseudonyms":{"Ada (bcd)":"teal-otter-41"},"shown_seeds":["round 1"]}'
    )
    ledger = Ledger(tmp_path)
    assert ledger.names([SimpleNamespace(name="Ada", id="17", key="id 17")], []) == ["Ada (bcd)"]
    assert ledger.pseudonyms(["Ada (bcd)"], []) == {"Ada (bcd)": "teal-otter-41"}
    assert (ledger.shown_seeds, ledger.is_anonymous(None)) == ({"round 1"}, True)


def test_an_organisers_secret_of_format_1_starts_a_new_contest(tmp_path):
    data_directory().mkdir(parents=True, exist_ok=True)
    (data_directory() / "contest-secret.json").write_text('{"format":1,"secret":"0123"}')
    Ledger(tmp_path).pseudonyms(["Ada"], [])
    assert '"0123"' in (tmp_path / "arena-contest.json").read_text()


def test_the_token_of_a_name_of_format_1_is_recalled_and_never_pruned():
    kept = data_directory() / "ladder-names/389b52465d33fa81d2626e294a23f99a.json"
    kept.parent.mkdir(parents=True)
    kept.write_text('{"format":1,"room":"ws://club:1","name":"Ada","token":"0123"}')
    os.utime(kept, (0, 0))
    tokens.keep("ws://club:1", "bob", "4567")
    assert tokens.recall("ws://club:1", "ada") == "0123"


async def test_the_private_servers_port_of_format_1_is_used():
    async with serving() as address:
        free = address.rpartition(":")[2]
    data_directory().mkdir(parents=True, exist_ok=True)
    (data_directory() / "private-server.json").write_text(f'{{"format": 1, "port": {free}}}')
    async with saving_server(pytest.fail) as private:
        assert private == address


def test_practice_progress_of_format_1_opens_whole():
    data_directory().mkdir(parents=True, exist_ok=True)
    sample = Path(__file__).parent / "samples" / "practice-1.json"
    (data_directory() / "practice.json").write_bytes(sample.read_bytes())
    assert open_progress(pytest.fail).value == PracticeProgress(
        1, "pair", -1, 5, 4, solved=("5f1c0a9be2d34477-1",), settled=("dac086630cda144c",)
    )


def test_a_seat_token_of_format_1_is_recalled():
    seat = data_directory() / "seats/565669dd1a9eb444b2ad05937d879aaa.json"
    seat.parent.mkdir(parents=True)
    seat.write_text('{"format":1,"room":"ws://club:1/K7QM3X","name":"Ada","token":"0123"}')
    assert tokens.recall(RoomAddress("ws://club:1", "K7QM3X"), "ada") == "0123"


def test_a_seat_token_of_a_newer_format_is_refused_and_never_replaced():
    room = RoomAddress("ws://club:1", "K7QM3X")
    tokens.keep(room, "ada", "0123")
    (seat,) = (data_directory() / "seats").glob("*.json")
    seat.write_text('{"format": 2}')
    tokens.keep(room, "ada", "4567")
    with pytest.raises(ValueError, match="newer than this arena's"):
        tokens.recall(room, "ada")
