"""No command writes over an input, a bot's source, a record or a database."""

import os
import sqlite3
from pathlib import Path

import msgspec
import pytest

import arena
from arena.storage import check_outputs

RECORD = msgspec.json.encode(arena.Simulation("easy").record())


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("mybot.py", b"def move(view): ...", "may be a bot's source"),
        ("solver.rb", b"gets", "may be a bot's source"),
        ("weights.npz", b"PK", "may be a bot's source"),
        ("weights.csv", b"0.5,0.25", "may be a bot's source or data"),
        ("weights.txt", b"0.5", "may be a bot's source or data"),
        ("bot", b"#!/bin/sh", "is a program"),
        ("game.csv", RECORD, "is the record of a game"),
        ("game.txt", msgspec.json.format(RECORD), "is the record of a game"),
        ("copy.csv", b"SQLite format 3\0", "is a database"),
        ("results.sqlite-wal", b"", "is a database"),
        ("boards.txt", b"..*", "this command reads"),
    ],
)
def test_what_must_not_be_lost_is_refused_by_any_name(name, content, cause):
    Path(name).write_bytes(content)
    Path(f"link{Path(name).suffix}").symlink_to(name)
    for path in Path(name), Path(f"link{Path(name).suffix}"):
        with pytest.raises(ValueError, match=f"{cause}.* Is the file name after `csv` missing"):
            check_outputs({"csv": path}, ["boards.txt"])
    assert Path(name).read_bytes() == content


def test_a_link_with_a_reports_name_does_not_hide_a_bot():
    Path("mybot.py").write_text("def move(view): ...")
    Path("games.csv").symlink_to("mybot.py")
    with pytest.raises(ValueError, match="may be a bot's source"):
        check_outputs({"csv": Path("games.csv")})


def test_a_report_goes_over_the_last_one_or_into_a_pipe():
    os.mkfifo("pipe.py")
    Path("empty.csv").touch()
    for name in "games.v2", "games.v2", "empty.csv", "/dev/null":
        arena.run_tournament(["random"], boards=1, csv=name)
        assert name == "/dev/null" or Path(name).read_text().startswith("bot,board")
    check_outputs({"csv": Path("pipe.py")})


@pytest.mark.slow
def test_a_file_that_a_bot_reads_as_it_starts_is_an_input(programs):
    programs.write("mybot.py", "open('pattern.svg').read()\ndef move(view): return []")
    Path("pattern.svg").write_text("<svg/>")
    with pytest.raises(ValueError, match="which this command reads"):
        arena.run_tournament(["mybot.py"], boards=1, svg="pattern.svg")


def test_two_reports_do_not_share_a_file():
    with pytest.raises(ValueError, match="name the same file"):
        check_outputs({"csv": Path("out"), "svg": Path("./out")})


@pytest.mark.slow
def test_the_usual_slips_are_refused_before_any_work(programs):
    source = Path(programs.write("mybot.py", "def move(view, table=0): return []")).read_text()
    err = programs.run("tournament", "--csv", "mybot.py", "exact", "random", "--out", "a", code=2)[
        1
    ]
    assert "Is the file name after --csv missing?" in err
    assert (Path("mybot.py").read_text(), Path("a").exists()) == (source, False)

    programs.run("tournament", "random", "--boards", 2, "--out", "out")
    for flag in "--csv", "--svg", "--markdown", "--positions":
        programs.run("report", "out", flag, "out/results.sqlite", code=2)
    assert sqlite3.connect("out/results.sqlite").execute("SELECT 1 FROM games").fetchone()

    programs.write("data.csv", "1,2")
    programs.run("tournament", "mybot.py table=data.csv", "--csv", "data.csv", code=2)
    assert Path("data.csv").read_text() == "1,2"
