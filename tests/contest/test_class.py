"""A class's contest, from the download to the grades, the feedback and the site."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

import arena
from arena.contest.grades import COLUMNS
from arena.reports.pages import page_name
from tests.browser import DESKTOP, PHONE, fits_its_window, visited
from tests.contest.classes import (
    ASSIGNMENT,
    CAREFUL,
    CLASS,
    LATECOMER,
    LIBRARY,
    NOTEBOOK,
    canvas,
    classroom,
    deliver,
    moodle,
    read_grades,
    signed,
    whole_class,
)
from tests.programs import Programs
from tests.test_stored_formats import unpack

FLAGS = "--entries", "class", "--level", "easy", "--boards", 6, "--out", "out"
# It tells all that it can see of itself and of the machine.
TELLTALE = """
import os, sys
def move(view):
    print("By {0.name}, {0.id}", sys.executable, __file__, os.environ["PATH"])
    raise OSError(open("/proc/1/cmdline").read().replace("\\0", " "))
"""
RASH = "def move(view): return view.closed()[0]"


@pytest.mark.bubblewrap
@pytest.mark.parametrize(
    ("form", "field", "name"), [(canvas, 1, "a.zip"), (moodle, 0, "a.zip"), (classroom, 2, "a")]
)
def test_each_student_has_one_row_before_and_after_a_late_entry_and_a_resubmission(
    tmp_path, form, field, name
):
    def play(files, pupils):
        """For each pupil, the name in their row and the turn in which that bot resigned."""
        report = arena.run_tournament(
            [],
            entries=deliver(tmp_path / name, files),
            level="intermediate",
            boards=3,
            seed="a-long-enough-seed",
            jobs=2,
            out=tmp_path / "out",
            grades=tmp_path / "grades.csv",
        )
        rows = read_grades(tmp_path / "grades.csv")
        assert len(rows) == len(pupils)
        for pupil in pupils:
            (row,) = (
                row
                for row in rows
                if row["id"] == pupil.id or row["submission"] == f"{ASSIGNMENT}-{pupil.login}"
            )
            assert re.fullmatch(rf"{pupil[field]}( \([a-z]{{3}}\))?", row["name"])
            turns = [game["turns"] for game in report.games if game["bot"] == row["name"]]
            yield row["name"], max(turns) if row["status"] == "played" else row["reason"]

    files = whole_class(form)
    before = list(play(files, CLASS))
    assert [turns for _, turns in before[:NOTEBOOK]] == list(range(1, NOTEBOOK + 1))
    assert "only a notebook" in before[NOTEBOOK][1]
    assert "surely_not_installed, which was not handed in" in before[LIBRARY][1]

    files = {name: text for name, text in files.items() if f"_{CLASS[4].id}_" not in name}
    files |= form(LATECOMER, {"bot.py": signed(13)}, late=True)
    files |= form(CLASS[4], {"bot.py": signed(14)}, 1)
    *after, late = play(files, [*CLASS, LATECOMER])
    assert after == [*before[:4], (before[4][0], 14), *before[5:]]
    assert late[1] == 13


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A Moodle class that has been played, and all that was handed out, with and without names."""
    programs = Programs(tmp_path_factory.mktemp("private place"))
    files = whole_class(moodle)
    for pupil, bot in zip(CLASS[::2], [TELLTALE, "", CAREFUL, CAREFUL, RASH], strict=False):
        files |= moodle(pupil, {"bot.py": bot.format(pupil)} if bot else {})
    files |= moodle(LATECOMER._replace(name="=late"), {"bot.py": "("})
    deliver(programs.folder / "class", files)
    (programs.folder / f"class/{CLASS[1].name}_{CLASS[1].id}_assignsubmission_file/up").symlink_to(
        deliver(programs.folder / "exams", {"answers.txt": ""})
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(programs.folder / "home"))
        outputs = "--html", "named/site", "--markdown", "named/a.md", "--svg", "named/a.svg"
        report = programs.json("tournament", "exact", *FLAGS, *outputs, "--grades", "grades.csv")
        outputs = [word.replace("named", "anonymous") for word in outputs]
        programs.run("report", "out", *outputs, "--pseudonyms")
        programs.run("report", "out", "--feedback", "feedback")
    return programs.folder, report["seed"]


def text_in(path):
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    assert files
    texts = (f"{file.relative_to(path)}\n{file.read_text()}" for file in files)
    return unquote(unescape("\n".join(texts))).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.bubblewrap
def test_nothing_handed_out_holds_the_seed_an_id_lateness_or_a_path(published):
    folder, seed = published
    paths = folder.name, str(folder.parent), str(Path(arena.__file__).parents[1]), "answers.txt"
    ids = [pupil.id for pupil in (*CLASS, LATECOMER)]
    for name in "named", "anonymous", "feedback":
        text = text_in(folder / name)
        assert [word for word in (seed, "LATE", "assignsub", *ids, *paths) if word in text] == []
    assert "By Ada Quill, (an ID)" in text_in(folder / "named/site")


@pytest.mark.bubblewrap
def test_feedback_names_no_classmate_and_only_it_ties_a_pseudonym_to_a_name(published):
    folder, _ = published
    names = [row["name"] for row in read_grades(folder / "grades.csv")[1:]]
    site = text_in(folder / "anonymous")
    assert [pupil.name for pupil in CLASS if pupil.name in site] == []
    assert len(list(folder.glob("feedback/*.html"))) == len(CLASS) + 1
    for name in names:
        page = text_in(folder / "feedback" / f"{page_name(name)}.html")
        assert [other for other in names if other in page] == [name]
        (pseudonym,) = re.findall(r"[a-z]{3,}-[a-z]{3,}-\d\d\b", page.partition("<main>")[2])
        assert pseudonym in site


@pytest.mark.bubblewrap
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_report_on_one_student_keeps_to_the_others_pseudonyms(published, flags):
    folder, seed = published
    said = Programs(folder).run("report", "out", "--bot", CLASS[8].name, *flags)[0]
    assert {pupil.name for pupil in CLASS if pupil.name in said} == {CLASS[8].name}
    assert re.search(r"[a-z]{3,}-[a-z]{3,}-\d\d\b", said)
    assert seed not in said


@pytest.mark.bubblewrap
def test_the_grades_open_in_a_spreadsheet_and_point_out_copies(published):
    path = published[0] / "grades.csv"
    assert path.read_bytes().startswith(b"\xef\xbb\xbf" + ",".join(COLUMNS).encode() + b"\r\n")
    rows = {row["id"]: row for row in read_grades(path)}
    late, crashing, careful = (rows[pupil.id] for pupil in (LATECOMER, CLASS[0], CLASS[4]))
    assert (late["name"], late["status"]) == ("'=late", "not_started")
    assert "SyntaxError" in late["reason"]
    assert (crashing["faults"], crashing["score"], crashing["same_as"]) == ("6", "0.0", "")
    assert crashing["reason"].startswith("board 0: OSError")
    assert careful["same_as"].startswith(f"{CLASS[6].name} (files)")
    assert float(careful["score"]) == pytest.approx(int(careful["cleared"]) / 6, abs=1e-4)


@pytest.mark.bubblewrap
@pytest.mark.chromium
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_pages_of_a_class_fit_their_window(browser, published, size):
    folder, rash = published[0], page_name(CLASS[8].name)
    for name in "named/site/index", f"named/site/bots/{rash}", f"feedback/{rash}":
        address = (folder / f"{name}.html").as_uri()
        with visited(browser, address, within=folder.as_uri(), size=size) as page:
            assert CLASS[8].name in page.inner_text("main")
            assert fits_its_window(page)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grades": "grades.csv"}, "is for a contest"),
        ({"entries": "class", "html": "site", "feedback": "site/feedback"}, "is private"),
        ({"entries": "class", "html": "site", "grades": "site/grades.csv"}, "is private"),
        ({"entries": "class", "grades": "class/a.py"}, "would write over"),
        ({"entries": "class", "adapter": "none.py"}, "no file or folder none.py"),
        ({"entries": "empty"}, "holds no entries"),
    ],
)
def test_a_slip_is_refused_before_any_play(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(deliver(tmp_path, {"class/a.py": CAREFUL, "empty/README.md": ""}))
    with pytest.raises(ValueError, match=message):
        arena.run_tournament([], **options)


@pytest.mark.slow
def test_a_released_contest_gives_grades_and_its_boards_count_as_shown(programs):
    (programs.folder / "out").mkdir()
    unpack("results-2-contest.sql", programs.folder / "out/results.sqlite")
    programs.run("report", "out", "--grades", "grades.csv", "--html", "site", "--pseudonyms")
    rows = read_grades(programs.folder / "grades.csv")
    assert [(row["name"], row["played"]) for row in rows] == [("ada", "2"), ("bo", "")]
    (programs.folder / "out/arena-contest.json").unlink()
    programs.write("class/ada.py", RASH)
    again = "tournament", *FLAGS, "--no-sandbox"
    assert "has shown some of these boards" in programs.run(*again, code=2)[1]
