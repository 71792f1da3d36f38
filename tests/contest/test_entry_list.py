"""The entry list: saved, edited as a teacher would, and played."""

import csv
import io
import os
import sys
from pathlib import Path

import pytest

import arena
from arena.contest import list_entries
from arena.contest.entry_list import open_entries
from arena.contest.ledger import Ledger
from arena.contest.students import Roll
from arena.runs.results import read_results
from tests.contest.classes import (
    CLASS,
    LATECOMER,
    blackboard,
    brightspace,
    canvas,
    classroom,
    deliver,
    moodle,
    read_grades,
    signed,
    whole_class,
    zipped,
)

BOT = "def move(view): return []"
SAMPLE = (Path(__file__).parents[1] / "samples/entry-list-1.csv").read_text()
DOWNLOAD = {
    "ada_LATE_201_6001_work.zip": zipped({"bot.py": signed(1), "final/bot.py": signed(2)}),
    "zoe_202_6002_bot-1.py": "from helper import move",
    "zoe_202_6003_helper.py": signed(3),
    "sam_203_6004_bot.py": "(",
    "test_299_6009_bot.py": BOT,
}
ROWS = [
    ("Ada Quill", "201", True, "work.zip/final/bot.py"),
    ("Kofi Mensah", "204", False, ""),
    ("Reed, Sam", "203", False, "sam.py"),
    ("Zoë Müller", "202", False, "bot.py"),
]
FORMS = pytest.mark.parametrize("form", [canvas, moodle, blackboard, brightspace, classroom])


@pytest.fixture
def sample(tmp_path):
    deliver(tmp_path / "class.zip", DOWNLOAD)
    return deliver(tmp_path, {"email/sam.py": signed(4), "list.csv": SAMPLE}) / "list.csv"


def rows(path):
    return [(one.name, one.id, one.late, one.bot) for one in list_entries(path).entries]


def edit(path, name, /, **cells):
    table = [row | cells if row["name"] == name else row for row in read_grades(path)]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)


def named(source, out):
    """Each entry's name and pseudonym, as a contest would give them."""
    ledger = Ledger(out)
    with open_entries(source, None, None) as found:
        names = ledger.names(found.entries, [], rename=found.site is None)
    return ledger.pseudonyms(names, [])


@FORMS
@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_a_saved_list_has_the_entries_names_and_pseudonyms_of_its_download(tmp_path, form, name):
    download, saved = deliver(tmp_path / name, whole_class(form)), tmp_path / "lists/a.csv"
    report = list_entries(download, csv=saved)
    again = list_entries(saved)
    assert (again.entries, again.skipped) == (report.entries, report.skipped)
    assert list(read_grades(saved)[0]) == ["name", "id", "late", "files", "bot"]
    assert all(row["files"].startswith(f"../{name}/") for row in read_grades(saved))
    assert named(download, tmp_path / "out") == named(saved, tmp_path / "out")


@FORMS
def test_a_correction_keeps_every_pseudonym_and_every_other_name(tmp_path, form):
    download, saved = deliver(tmp_path / "class", whole_class(form)), tmp_path / "a.csv"
    first, second, *_ = (one.name for one in list_entries(download, csv=saved).entries)
    before = named(download, tmp_path)
    edit(saved, first, name="Corrected", id="S-1")
    edit(saved, second, files=deliver(tmp_path, {"email/a.py": BOT}) / "email/a.py", bot="")
    before["Corrected"] = before.pop(first)
    assert named(saved, tmp_path) == before
    assert named(download, tmp_path) == before


@pytest.mark.parametrize(
    ("separator", "quoting", "encoding", "above"),
    [
        (",", csv.QUOTE_MINIMAL, "utf-8", ""),
        (",", csv.QUOTE_ALL, "utf-8-sig", "Project 3,,,,\r\n,,,,\r\n"),
        (";", csv.QUOTE_MINIMAL, "utf-8-sig", "sep=;\r\n"),
        ("\t", csv.QUOTE_MINIMAL, "utf-16", ""),
    ],
)
def test_a_list_opens_as_a_spreadsheet_saves_it(sample, separator, quoting, encoding, above):
    table = [["notes", *row[::-1]] for row in csv.reader(SAMPLE.splitlines())]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([*table, [""] * 6])
    sample.write_bytes((above + text.getvalue()).encode(encoding))
    assert rows(sample) == ROWS


def test_an_id_that_was_saved_as_a_decimal_is_the_same_id(sample):
    sample.write_text(SAMPLE.replace(",203,", ",203.0,"))
    assert rows(sample) == ROWS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Kofi Mensah", "", "line 5: a row needs a name"),
        ("Kofi Mensah", '"Kofi Mensah', "line 5: .*quotation mark"),
        ("Kofi Mensah,204", "---,", "line 5: a row needs a name"),
        ("201,yes", "201,soon", "line 2: late is yes or empty"),
        ("204", "203", "line 5: the ID 203 is also in line 4"),
        ("204", "1.23457E+13", "line 5: a spreadsheet has rounded"),
        ("204,,", "204,,email/sam.py", "line 5: the file email/sam.py is also in line 4"),
        ("email/sam.py", "email/tom.py", "line 4: there is no email/tom.py"),
        ("6003_helper", "6003_hlper", "line 3: there is no class.zip/zoe_202_6003_hlper.py"),
        ("final/bot.py", "last/bot.py", "line 2: the bot that was chosen is none of its files"),
        ("204,,,", "204,,,bot.py", "line 5: nothing was handed in"),
        ("204,,,", "204,,,,x", "line 5: it has more cells"),
        (",files,", ",file,", "no row names the columns"),
        ("ë", "\udceb", "save it as CSV UTF-8"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(sample, old, new, message):
    sample.write_bytes(SAMPLE.replace(old, new).encode(errors="surrogateescape"))
    with pytest.raises(ValueError, match=message):
        list_entries(sample)


@pytest.mark.parametrize("typed", ["final/bot.py", "final", "./final/", "work.zip/final/bot.py"])
def test_a_bot_may_be_chosen_by_the_end_of_its_name_or_by_its_folder(sample, typed):
    edit(sample, "Ada Quill", bot=typed)
    assert rows(sample) == ROWS


@pytest.mark.parametrize(
    "gained", ["new_205_6010_bot.py", "zoe_202_6011_more.py", "kofi_204_6012_bot.py"]
)
def test_a_list_stops_if_its_download_has_gained_a_file(sample, gained):
    deliver(sample.parent / "class.zip", DOWNLOAD | {"README.md": ""})
    assert rows(sample) == ROWS
    deliver(sample.parent / "class.zip", DOWNLOAD | {gained: BOT})
    with pytest.raises(ValueError, match=f"in no row .*\nclass.zip/{gained}\n"):
        arena.run_tournament([], entries=sample, sandbox=False)


def test_a_list_is_replaced_only_if_it_was_not_edited(tmp_path):
    download, saved = (
        deliver(tmp_path / "class", canvas(CLASS[0], {"a.py": BOT})),
        tmp_path / "a.csv",
    )
    list_entries(download, csv=saved)
    list_entries(
        deliver(download, canvas(LATECOMER._replace(canvas="al"), {"a.py": BOT})), csv=saved
    )
    edit(saved, "al", name="Al")
    with pytest.raises(ValueError, match="would lose"):
        list_entries(download, csv=saved)
    assert [row["name"] for row in read_grades(saved)] == ["Al", "quillada"]


@pytest.mark.skipif(sys.platform != "linux", reason="macOS allows no such name")
def test_odd_names_stay_text_and_come_back_as_they_were(tmp_path):
    names = "=1+1.py", "a; b.py", "50%3B.py", " c .py", "d\ne.py", os.fsdecode(b"caf\xe9.py")
    download = deliver(tmp_path / "class", dict.fromkeys(names, BOT))
    report = list_entries(download, csv=download / "a.csv")
    assert [*read_grades(download / "a.csv")[1].values()] == ["'=1+1", "", "", *["'=1+1.py"] * 2]
    assert list_entries(download / "a.csv").entries == report.entries


def test_listing_runs_no_code_and_says_what_is_unclear(programs):
    marker = programs.folder / "ran"
    files = DOWNLOAD | {"cy_207_6020_bot.py": f"open({str(marker)!r}, 'w')", "notes.md": ""}
    deliver(programs.folder / "class.zip", files)
    out, _ = programs.run("entries", "class.zip")
    assert "ada will not play: it holds several bots" in out
    assert "Skipped notes.md: a document" in out
    assert "canvas download: 5 students, 4 with a bot" in out
    assert not marker.exists()


@pytest.mark.slow
def test_an_edited_list_plays_as_it_says_and_the_download_reuses_its_games(sample, programs):
    flags = "--boards", 2, "--no-sandbox", "--out", sample.parent / "out", "--grades", "grades.csv"
    programs.run("tournament", "--entries", sample, *flags, "--csv", "games.csv")
    grades, games = (read_grades(programs.folder / name) for name in ("grades.csv", "games.csv"))
    assert [row["status"] for row in grades] == ["played", "missing", "played", "played"]
    assert {game["bot"]: game["turns"] for game in games} == {
        "Ada Quill": "2",
        "Reed, Sam": "4",
        "Zoë Müller": "3",
    }
    with read_results(sample.parent / "out", None) as (_, plan):
        assert [one.bot for one in Roll.of(plan).students] == [row[3] for row in ROWS]
    _, err = programs.run("tournament", "--entries", sample.parent / "class.zip", *flags)
    assert "Reused 2 saved games" in err


@pytest.mark.bubblewrap
@pytest.mark.parametrize("form", [blackboard, brightspace])
def test_nothing_handed_out_holds_what_a_site_put_in_a_files_name(programs, form):
    telltale = "def move(view): raise OSError(__file__)"
    files = form(CLASS[0], {"bot.py": telltale}) | form(CLASS[1], {"bot.py": "("})
    deliver(programs.folder / "class", files | form(CLASS[2], {"a.py": BOT, "b.py": BOT}))
    programs.run("entries", "class", "--csv", "lists/a.csv")
    outputs = "--html", "pages/site", "--feedback", "pages/feedback"
    programs.run("tournament", "--entries", "lists/a.csv", "--boards", 1, *outputs)
    text = "".join(page.read_text() for page in programs.folder.glob("pages/**/*.html"))
    private = "_attempt_", "55501", str(programs.folder), *(pupil.id for pupil in CLASS)
    assert "OSError" in text
    assert [word for word in private if word in text] == []


@pytest.mark.slow
def test_check_takes_the_same_choice_and_adapter_in_a_students_own_folder(programs):
    files = {"ai.py": "1 / 0", "final/ai.py": BOT, "final/game.py": "1 / 0"}
    course = {"course/bot.py": "import game\nfrom ai import move", "course/game.py": ""}
    deliver(programs.folder, files | course)
    command = "check", ".", "--as-entry", "--no-sandbox", "--boards", 1, "--adapter", "course"
    assert "plays by the rules" in programs.run(*command, "--bot", "final/ai.py")[0]
    assert "ZeroDivisionError" in programs.run(*command, "--bot", "ai.py", code=1)[0]


@pytest.mark.slow
def test_a_missing_module_is_reported_and_nobody_is_told_to_install_it(programs):
    deliver(programs.folder / "class", {"ada.py": "import my_helper", "bo.py": BOT})
    text = "".join(programs.run("tournament", "--entries", "class", "--boards", 1, "--no-sandbox"))
    assert "my_helper (1 bot)" in text
    assert "install" not in text.lower()
