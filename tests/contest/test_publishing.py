"""What `arena report` hands out for a contest, to everyone or to one student."""

import pytest

import arena
from tests.contest.classes import deliver

RESIGNS = "def move(view): return []"


@pytest.fixture
def folder(programs):
    deliver(programs.folder, {"class/adelheid.py": RESIGNS, "class/bartholomew.py": RESIGNS})
    places = {"entries": programs.folder / "class", "out": programs.folder / "out"}
    arena.run_tournament(["random"], level="easy", boards=2, sandbox=False, jobs=1, **places)
    return programs.folder


@pytest.mark.slow
def test_one_students_feedback_is_written_alone_and_leaves_the_others(programs, folder):
    programs.run("report", "out", "--bot", "adelheid", "--feedback", "pages")
    assert [path.name for path in folder.glob("pages/*.html")] == ["adelheid.html"]
    (folder / "pages/adelheid.html").write_text("As it was")
    programs.run("report", "out", "--bot", "Bartholomew", "--feedback", "pages")
    assert (folder / "pages/adelheid.html").read_text() == "As it was"
    programs.run("report", "out", "--feedback", "pages")
    assert "<h1><bdi>adelheid" in (folder / "pages/adelheid.html").read_text()
    err = programs.run("report", "out", "--bot", "random", "--feedback", "pages", code=2)[1]
    assert "one of your own bots" in err


def test_one_students_markdown_and_picture_use_pseudonyms(programs, folder):
    files = "--markdown", "a.md", "--svg", "a.svg"
    programs.run("report", "out", "--bot", "adelheid", "--pseudonyms", *files)
    for name in "a.md", "a.svg":
        text = (folder / name).read_text()
        assert "adelheid" not in text
        assert "bartholomew" not in text
    assert (folder / "a.md").read_text().count("resigned 2 of its games") == 1


def test_edited_grades_are_kept_and_never_replaced_by_games(programs, folder):
    programs.run("report", "out", "--grades", "grades.csv")
    edited = (folder / "grades.csv").read_bytes().replace(b",", b";")
    (folder / "grades.csv").write_bytes(edited)
    assert "is a grade sheet" in programs.run("report", "out", "--csv", "grades.csv", code=2)[1]
    assert "kept as grades-1.csv" in programs.run("report", "out", "--grades", "grades.csv")[1]
    assert (folder / "grades-1.csv").read_bytes() == edited
