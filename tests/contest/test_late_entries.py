"""Grades change only when the teacher asks."""

import sqlite3
from contextlib import closing

import pytest

from tests.contest.classes import CAREFUL, deliver, read_grades
from tests.contest.test_class import RASH
from tests.runs.reusing import BOARDS, Run


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(deliver(tmp_path, {"class/ada.py": CAREFUL, "class/bo.py": RASH}))


def contest(**options):
    return Run([], **{"seed": None, "entries": "class", "sandbox": False} | options)


def graded(tmp_path, **options):
    run = contest(grades="grades.csv", **options)
    rows = read_grades(tmp_path / "grades.csv")
    return run, {row["name"]: (row["score"], row["shown_boards"]) for row in rows}


@pytest.mark.slow
def test_until_boards_are_shown_only_new_and_changed_entries_play(tmp_path):
    seed = contest().report.seed
    deliver(tmp_path, {"class/bo.py": CAREFUL, "class/cy.py": RASH})
    run, grades = graded(tmp_path)
    assert (run.report.seed, run.reused) == (seed, BOARDS)
    assert {shown for _, shown in grades.values()} == {""}


def test_after_boards_are_shown_a_late_entry_waits_for_the_teachers_choice(tmp_path):
    first, before = graded(tmp_path, html="site")
    deliver(tmp_path, {"class/cy.py": RASH})
    for seed in None, first.report.seed:
        with pytest.raises(ValueError, match=r"(?s)entries: cy\..*`resume`.*`new_round`"):
            contest(seed=seed)
    resumed, after = graded(tmp_path, resume=True)
    assert (resumed.reused, after) == (2 * BOARDS, before | {"cy": (before["bo"][0], "yes")})
    assert graded(tmp_path)[1] == after


@pytest.mark.slow
def test_a_new_round_gives_everyone_boards_that_nobody_has_seen(tmp_path):
    seed = contest(html="site").report.seed
    deliver(tmp_path, {"class/bo.py": CAREFUL})
    contest(resume=True)
    with pytest.raises(ValueError, match="needs boards that have not been shown"):
        contest(new_round=True, seed=seed)
    run, grades = graded(tmp_path, new_round=True)
    assert (run.report.seed != seed, run.reused, grades["bo"][1]) == (True, 0, "")


@pytest.mark.slow
def test_the_teachers_own_bots_may_come_and_go_without_changing_a_grade(tmp_path):
    first = Run(["exact"], seed=None, entries="class", sandbox=False, html="site")
    again = contest()
    assert (again.report.seed, again.reused) == (first.report.seed, 2 * BOARDS)


@pytest.mark.slow
def test_layouts_that_have_been_shown_stay_shown_under_any_seed(tmp_path):
    deliver(tmp_path, {"boards.txt": "*....\n.....\n.....\n....*\n.....\n"})
    options = {"boards_from": "boards.txt", "level": None}
    contest(html="site", **options)
    deliver(tmp_path, {"class/ada.py": RASH})
    with pytest.raises(ValueError, match="changed or removed entries: ada"):
        contest(seed="other", **options)
    with pytest.raises(ValueError, match="give other layouts"):
        contest(new_round=True, **options)


@pytest.mark.slow
def test_a_corrected_name_keeps_its_games_and_is_no_late_entry(tmp_path, programs):
    programs.run("entries", "class", "--csv", "list.csv")
    before = graded(tmp_path, entries="list.csv", html="site")[1]
    sheet = tmp_path / "list.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"\nbo,", b"\nBo Nakamura,"))
    run, after = graded(tmp_path, entries="list.csv")
    assert (run.reused, after["Bo Nakamura"]) == (2 * BOARDS, before["bo"])


@pytest.mark.slow
@pytest.mark.parametrize("text", ["def move(view:", None], ids=["broken", "removed"])
def test_an_entry_that_no_longer_plays_loses_its_grade_only_if_the_teacher_says(tmp_path, text):
    contest(html="site")
    (tmp_path / "class/bo.py").unlink()
    deliver(tmp_path, {"class/bo.py": text} if text else {})
    with pytest.raises(ValueError, match=r"changed or removed entries: bo\."):
        contest()
    assert contest(resume=True).reused == contest().reused == BOARDS


@pytest.mark.slow
def test_an_entry_that_is_put_back_as_it_was_is_not_marked(tmp_path):
    before = graded(tmp_path, html="site")[1]
    deliver(tmp_path, {"class/bo.py": CAREFUL})
    assert graded(tmp_path, resume=True)[1]["bo"][1] == "yes"
    deliver(tmp_path, {"class/bo.py": RASH})
    assert graded(tmp_path, resume=True)[1] == before


@pytest.mark.slow
def test_an_unfinished_contest_gives_no_grades(tmp_path, programs):
    contest()
    with closing(sqlite3.connect(tmp_path / "out/results.sqlite")) as database, database:
        database.execute("UPDATE plans SET finished = 0, played = NULL")
        database.execute("DELETE FROM games WHERE rowid = (SELECT max(rowid) FROM games)")
    for flag in "--grades", "--feedback":
        assert "run its command again" in programs.run("report", "out", flag, "given", code=2)[1]
    assert not list((tmp_path / "given").iterdir())
