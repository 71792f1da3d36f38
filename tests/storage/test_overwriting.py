"""A file replaces only an empty file, or an earlier one of its own kind."""

import os
import sqlite3
from pathlib import Path

import msgspec
import pytest

import arena
from arena.storage import FileKind, FolderKind, check_outputs

RECORD = msgspec.json.encode(arena.Simulation("easy").record())


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


SAMPLES = {
    FileKind.GAMES: b"bot,board,outcome,opened,turns,seconds,reason\r\n",
    FileKind.ROOM_TABLE: b"rank,name,points,wins,races,race_1,room\r\n",
    FileKind.GRADES: "\ufeffname,id,submission,late,status,rank\r\n".encode(),
    FileKind.ENTRY_LIST: b"name,id,late,files,bot\r\n",
    FileKind.MARKDOWN: b"### 2 boards of easy\n",
    FileKind.PICTURE: b'<svg class="rich-terminal">',
    FileKind.POSITION: b"2x1x1\n1H\n",
    FileKind.PUZZLES: b'{"format":1,"id":"a","grade":"pair","position":"2x1x1',
    FileKind.RAWVF: b"RawVF_Version: Rev5\nProgram: Minesweeper Arena\n",
}


@pytest.mark.parametrize("kind", FileKind)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mybot.py", b"def move(view): ..."),
        ("Makefile", b"all: bot"),
        ("weights.txt", b"0.5"),
        ("weights.csv", b"0.5,0.25"),
        ("weights.npz", b"PK"),
        ("logo.svg", b"<svg/>"),
        ("home.html", b"<!doctype html>"),
        ("copy", b"SQLite format 3\0"),
        ("game.json", RECORD),
        ("game.md", msgspec.json.format(RECORD)),
    ],
)
def test_no_option_writes_over_a_record_or_someone_elses_file(kind, name, content):
    Path(name).write_bytes(content)
    advice = f"Is the file name after `{kind.option}` missing" if kind.option else "another name"
    with pytest.raises(ValueError, match=advice):
        check_outputs({kind: Path(name)})
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize("earlier", SAMPLES)
def test_a_report_is_replaced_by_its_own_kind_and_by_no_other(earlier):
    Path("report").write_bytes(SAMPLES[earlier])
    check_outputs({earlier: Path("report")})
    for kind in set(FileKind) - {earlier}:
        with pytest.raises(ValueError, match=f"which is {earlier.words}"):
            check_outputs({kind: Path("report")})


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (FileKind.PICTURE, "figure.PDF"),
        (FileKind.GRADES, "grades.xlsx"),
        (FileKind.MARKDOWN, "page.html"),
        (FileKind.GAMES, "results.sqlite-wal"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(kind, name):
    with pytest.raises(ValueError, match=rf"a name that ends in \{kind.suffixes[0]}"):
        check_outputs({kind: Path(name)})


def test_markdown_is_appended_to_a_document_or_a_jobs_summary_unless_it_is_an_input(monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step_summary_1")
    for name in "notes.md", "step_summary_1":
        Path(name).write_text("Mine\n")
        arena.run_tournament(["random"], boards=1, markdown=name)
        assert Path(name).read_text().startswith("Mine\n###")
    Path("layouts.md").write_text("....\n....\n....\n...*\n")
    with pytest.raises(ValueError, match="which this command reads"):
        arena.run_tournament(["random"], boards_from="layouts.md", markdown="layouts.md")


def test_a_replay_replaces_its_own_files_but_no_other_page(programs):
    arena.run_tournament(["random"], level="easy", boards=1, out="out", html="site")
    command = "replay", "out", "--board", 0, "--no-costs"
    for _ in range(2):
        programs.run(*command, "--html", "a", "--svg", "b", "--mine", "c", "--rawvf", "d")
        programs.run("report", "out", "--positions", "e")
    err = programs.run(*command, "--html", "site/index.html", code=2)[1]
    assert "is not the page of a replay" in err


def test_a_link_with_a_reports_name_does_not_hide_a_bot():
    Path("mybot.py").write_text("def move(view): ...")
    Path("games.csv").symlink_to("mybot.py")
    with pytest.raises(ValueError, match="is not a table of games"):
        check_outputs({FileKind.GAMES: Path("games.csv")})


def test_a_report_goes_over_the_last_one_or_into_a_pipe():
    os.mkfifo("pipe.py")
    Path("empty.csv").touch()
    for name in "games.v2", "games.v2", "empty.csv", "/dev/null":
        arena.run_tournament(["random"], boards=1, csv=name)
        assert name == "/dev/null" or Path(name).read_text().startswith("bot,board")
    check_outputs({FileKind.GAMES: Path("pipe.py")})


def test_two_reports_do_not_share_a_file():
    with pytest.raises(ValueError, match="name the same file"):
        check_outputs({FileKind.GAMES: Path("out"), FileKind.PICTURE: Path("./out")})
    with pytest.raises(ValueError, match="name the same file"):
        check_outputs({FileKind.PICTURE: Path("site/chart.svg"), FolderKind.SWEEP: Path("site")})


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
