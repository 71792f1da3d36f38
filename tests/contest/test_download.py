"""From a download to each student's bot, without running any."""

import os
import stat
import sys
import zipfile

import pytest

from arena.contest import list_entries, zip_files
from arena.contest.entry_list import open_entries
from arena.contest.terms import Terms
from arena.game import Allowance, BadInput
from arena.players import prepare
from tests.contest.classes import (
    CLASS,
    blackboard,
    brightspace,
    canvas,
    classroom,
    deliver,
    moodle,
    whole_class,
    zipped,
)

BOT = "def move(view): return 1, 2"
ADA, BO = CLASS[:2]


def read(download, terms=None):
    """For each name, the bot's main file and its files with their text, or why it is refused."""
    found = {}
    with open_entries(download, None, None) as listed:
        for submission in listed.entries:
            try:
                bot, _ = (terms or Terms()).bot_in(submission, submission.name)
                code = prepare(bot, Allowance(), print, here=False).code
                files = {name: path.read_text() for name, path in code.own_files.items()}
                found[submission.name] = code.entry or " ".join(code.command), files
            except BadInput as error:
                found[submission.name] = str(error)
    return found


def one_entry(tmp_path, files, terms=None):
    files = {f"ada/{name}": content for name, content in files.items()} | {"bo.py": BOT}
    return read(deliver(tmp_path / "class", files), terms)["ada"]


@pytest.mark.parametrize("name", ["class", "class.zip"])
@pytest.mark.parametrize(
    ("form", "field"), [(canvas, 1), (moodle, 0), (blackboard, 2), (brightspace, 0), (classroom, 2)]
)
def test_each_student_has_one_entry_under_their_whole_name(tmp_path, form, field, name):
    files = whole_class(form)
    report = list_entries(deliver(tmp_path / name, files))
    wanted = [(pupil[field], "" if field == 2 else pupil.id) for pupil in CLASS]
    assert report.site == form.__name__
    assert sorted((one.name, one.id) for one in report.entries) == sorted(wanted)
    assert [one.id for one in report.entries if one.late] == [CLASS[4].id] * (form is canvas)
    accounted = [*report.skipped, *(file for one in report.entries for file in one.files)]
    assert sorted(accounted) == sorted({path.split("/")[0] for path in files})


@pytest.mark.parametrize(
    ("files", "site", "rows"),
    [
        (
            ["ada_20261201_101500_bot.py", "bo_20261201_143000_bot.py"],
            "plain",
            [("ada_20261201_101500_bot", "", 1), ("bo_20261201_143000_bot", "", 1)],
        ),
        (
            ["red_1_204_6007_bot.py", "tan_1_LATE_205_6008_bot.py", "al_206_6009_2026_bot.py"],
            "canvas",
            [("al", "206", 1), ("red_1", "204", 1), ("tan_1", "205", 1)],
        ),
        (
            ["LATE_anon_aB3xZ_5001_bot.py", "LATE_anon_aB3xZ_5002_a.py", "anon_ab3xz_5003_bot.py"],
            "canvas",
            [("anon", "aB3xZ", 2), ("anon", "ab3xz", 1)],
        ),
        (
            ["Default group_assignsubmission_file/bot.py", "Red_7_assignsubmission_file/bot.py"],
            "moodle",
            [("Default group", "", 1), ("Red", "7", 1)],
        ),
        (
            [f"P_1_{one}_reed_attempt_2026-03-02-23-40-11_bot.py" for one in "ab"],
            "blackboard",
            [("a_reed", "", 1), ("b_reed", "", 1)],
        ),
        (
            [f"11-55 - Ann Lee-Roy - Mar 2, 2026 140 PM - {one}" for one in ("bot.py", "a - b.py")],
            "brightspace",
            [("Ann Lee-Roy", "11", 2)],
        ),
        (
            ["submission_701/bot.py", "submission_metadata.yml"],
            "plain",
            [("submission_701", "", 1)],
        ),
    ],
)
def test_files_belong_together_only_if_the_site_says_so(tmp_path, files, site, rows):
    report = list_entries(deliver(tmp_path / "class", dict.fromkeys(files, BOT)))
    assert report.site == site
    assert [(one.name, one.id, len(one.files)) for one in report.entries] == rows
    assert all(one.bot.endswith("bot.py") for one in report.entries)


@pytest.mark.parametrize("form", [blackboard, brightspace])
def test_only_the_last_attempt_plays(tmp_path, form):
    files = form(ADA, {"bot.py": "old", "dropped.py": ""}) | form(
        ADA, {"bot.py": BOT, "a.py": ""}, 1
    )
    assert list(read(deliver(tmp_path / "class", files)).values()) == [
        ("bot.py", {"a.py": "", "bot.py": BOT})
    ]


def test_brightspaces_times_are_read_on_a_clock_of_twelve_hours_or_not_at_all(tmp_path):
    times = {"1205 AM": "old", "1150 AM": "old", "1259 PM": "old", "120 PM": BOT}
    files = {f"1-5 - Al - Mar 2, 2026 {time}/bot.py": text for time, text in times.items()}
    files |= {f"2-5 - Bo - {day} mars 2026 2340/bot.py": BOT for day in (9, 10)}
    found = read(deliver(tmp_path / "class", files))
    assert found["Al"] == ("bot.py", {"bot.py": BOT})
    assert "two files called bot.py" in found["Bo"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            ["al_12_3456_a.py", "Bo_5_assignsubmission_file_a.py"],
            "`from_=canvas` or `from_=moodle`",
        ),
        (["al_2026_1201_a.py", "bo.py", "cy.py"], "`from_=canvas` or `from_=plain`"),
        (["al_1_301_a.py", "bo_1_302_a.py", "cy_2_303_a.py", "di_3_304_a.py"], "several names"),
    ],
)
def test_a_download_with_two_readings_stops_until_one_is_chosen(tmp_path, files, message):
    download = deliver(tmp_path / "class", dict.fromkeys(files, BOT))
    with pytest.raises(ValueError, match=message):
        list_entries(download)
    assert [one.name + ".py" for one in list_entries(download, site="plain").entries] == files
    with pytest.raises(ValueError, match="no file in the download"):
        list_entries(download, site="blackboard")


@pytest.mark.parametrize(
    ("name", "files", "names"),
    [
        ("all.zip", {"class/ada.py": BOT, "class/bo.py": BOT, "__MACOSX/x": ""}, ["ada", "bo"]),
        ("all.zip", {"ada/bot.py": BOT}, ["ada"]),
        ("all.zip", {"ada\\bot.py": BOT, "bo\\bot.py": BOT}, ["ada", "bo"]),
        ("all", {"ada/solver.py": BOT}, ["ada"]),
        ("all", {"in.zip": zipped(canvas(ADA, {"bot.py": BOT}))}, ["quillada"]),
        ("all", {"p3-submissions/p3-ada-q/bot.py": BOT}, ["ada-q"]),
        ("all", {"team-red/bot.py": BOT, "team-tan/bot.py": BOT}, ["team-red", "team-tan"]),
        ("all", {"ada_2026_12_01.py": BOT}, ["ada_2026_12_01"]),
        ("all", {"Zoe\u0308\u200b.py": BOT}, ["Zoë"]),
        ("all", {"Ada Q_12_assignsubmission_file_bot.py": BOT}, ["Ada Q"]),
        ("all", {"Ada Q_12_assignsubmission_file_/bot.py": BOT}, ["Ada Q"]),
    ],
)
def test_wrappers_and_other_spellings_are_understood(tmp_path, name, files, names):
    found = read(deliver(tmp_path / name, files))
    assert list(found) == names
    assert all(list(files.values()) == [BOT] for _, files in found.values())


def test_a_zip_file_from_macos_keeps_its_accents(tmp_path):
    data = zipped({"Zo__.py": BOT, "bo.py": BOT}).replace(b"Zo__", "Zoë".encode())
    assert list(read(deliver(tmp_path, {"all.zip": data}) / "all.zip")) == ["bo", "Zoë"]


def test_documents_and_litter_are_skipped_with_a_note(tmp_path):
    files = {"ada/bot.py": BOT, "ada.zip": "", ".DS_Store": "", "README.md": "", "flo.py.txt": BOT}
    report = list_entries(deliver(tmp_path / "class", files))
    assert [one.name for one in report.entries] == ["ada", "flo.py"]
    assert report.skipped == {
        ".DS_Store": "left by a tool",
        "README.md": "a document",
        "ada.zip": "unpacked beside it",
    }


def test_canvas_files_get_their_own_names_back_and_none_replaces_another(tmp_path):
    files = canvas(ADA, {"bot.py": BOT}, 2) | {f"quillada_{ADA.id}_555_model-1.weights.h5": "w"}
    files |= canvas(BO, {"bot.py": BOT, "starter.zip": zipped({"bot.py": BOT})})
    files |= canvas(CLASS[3], {"bot.py": BOT}) | canvas(CLASS[3], {"bot.py": BOT}, 1)
    found = read(deliver(tmp_path / "class", files))
    data = {"model.weights.h5": "w", "model-1.weights.h5": "w"}
    assert found["quillada"] == ("bot.py", {"bot.py": BOT} | data)
    assert "several bots: bot.py, starter.zip/bot.py" in found["nakamurabo"]
    assert "several bots: bot-1.py, bot.py" in found["reedsam"]


def test_a_student_who_handed_in_no_code_is_not_lost(tmp_path):
    files = canvas(ADA, {"report.pdf": ""}) | {"reedsam_77_link.html": ""}
    found = read(deliver(tmp_path / "class", files))
    assert found["quillada"] == "it holds no code, only report.pdf"
    assert found["reedsam"] == "it holds no code, only link.html"
    files = {"Bo N_5_assignsubmission_onlinetext/onlinetext.html": ""}
    assert "only onlinetext.html" in read(deliver(tmp_path / "moodle", files))["Bo N"]


@pytest.mark.parametrize(
    ("files", "main", "own"),
    [
        ({"a.py": BOT, "b.py": "N = 1", "data.txt": ""}, "a.py", "a.py b.py data.txt"),
        ({"a.py": "class Bot: pass", "tests/t.py": BOT}, "a.py", "a.py tests/t.py"),
        ({"src/a.py": BOT, "run.py": ""}, "src/a.py", "run.py src/a.py"),
        ({"src/bot.py": BOT, "data.txt": ""}, "src/bot.py", "data.txt src/bot.py"),
        (
            {"src/p/__init__.py": "", "src/p/a.py": f"from . import b\n{BOT}"},
            "p.a",
            "src/p/__init__.py src/p/a.py",
        ),
        ({"p/__init__.py": "", "p/bot.py": BOT}, "bot.py", "__init__.py bot.py"),
        ({"bot.py": BOT, "old.py": BOT}, "bot.py", "bot.py old.py"),
        ({"bot.py": "from ai.core import move", "ai/core.py": BOT}, "bot.py", "ai/core.py bot.py"),
        ({"a.zip": zipped({"a.py": BOT}), "w.npz": ""}, "a.py", "a.py w.npz"),
        ({"a.py": "def play(view): pass", "README.md": ""}, "a.py", "README.md a.py"),
        ({"x/y/arena.toml": 'entry = "m:f"', "x/y/m.py": BOT}, "m:f", "arena.toml m.py"),
        ({"mine.js": ""}, "node ./mine.js", "mine.js"),
        ({"bot.py": BOT, "data.zip": "PK"}, "bot.py", "bot.py data.zip"),
        ({"a.zip": zipped({"a.py": BOT, "v/pyvenv.cfg": "", "v/b.py": BOT})}, "a.py", "a.py"),
    ],
)
def test_the_bot_is_found(tmp_path, files, main, own):
    found, listed = one_entry(tmp_path, files)
    assert (found, list(listed)) == (main, own.split())


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.py": BOT, "src/b.py": BOT}, "several bots: a.py, src/b.py"),
        ({"a.py": BOT, "old/bot.py": BOT}, "several bots: a.py, old/bot.py"),
        ({"a.zip": zipped({"bot.py": BOT, "final/bot.py": BOT})}, "name one in the entry list"),
        ({"v1/bot.js": "", "v2/bot.js": ""}, "several bots: v1/bot.js, v2/bot.js"),
        ({"a.py": "", "b.py": ""}, "none of its Python files (a.py, b.py) defines"),
        ({"a.ipynb": "", "a.pdf": ""}, "only a notebook, a.ipynb"),
        ({"Main.java": ""}, "add an arena.toml"),
        ({"bot.py.txt": BOT}, "rename"),
        ({"a.7z": ""}, "unpack it"),
        ({"a.zip": "not one"}, "a.zip is damaged"),
        ({"a.zip": zipped({"../../bot.py": BOT})}, "leads outside"),
        ({"a.zip": zipped({"/bot.py": BOT})}, "leads outside"),
        ({"a.zip": zipped({"bot.py": BOT, "a": "", "a/b": ""})}, "cannot read a/b"),
        ({"a.zip": zipped({"a/" * 99 + "bot.py": BOT})}, "over 30 deep"),
    ],
)
def test_an_entry_with_no_one_bot_is_refused_and_the_cause_is_named(tmp_path, files, reason):
    assert reason in one_entry(tmp_path, files)
    assert not list(tmp_path.parent.glob("bot.py"))


def test_zip_files_may_be_nested_three_deep(tmp_path):
    files = {"bot.py": BOT}
    for _ in range(3):
        files = {"a.zip": zipped(files)}
    assert one_entry(tmp_path / "three", files) == ("bot.py", {"bot.py": BOT})
    assert "more than 3 deep" in one_entry(tmp_path / "four", {"a.zip": zipped(files)})


def test_an_entry_that_unpacks_to_too_much_is_refused_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(zip_files, "UNPACKED_MB", 1)
    monkeypatch.setattr(zip_files, "UNPACKED_FILES", 20)
    half = zipped({"zeros": bytes(600_000)})
    files = {"big/zeros": bytes(2**21), "fine.py": BOT, "split/a.zip": half, "split/b.zip": half}
    files["many.zip"] = zipped({f"{number}.py": "" for number in range(30)})
    found = read(deliver(tmp_path / "class.zip", files))
    assert found["big"] == found["split"] == "it unpacks to over the limit of 1 MB"
    assert "20 files" in found["many"]
    assert found["fine"] == ("fine.py", {"fine.py": BOT})


def test_a_zip_file_makes_no_links_and_keeps_what_is_executable(tmp_path):
    (tmp_path / "class").mkdir()
    with zipfile.ZipFile(tmp_path / "class/ada.zip", "w") as archive:
        for name, mode, text in ("out", stat.S_IFLNK, "/"), ("bot", stat.S_IFREG | 0o755, "#!"):
            member = zipfile.ZipInfo(name)
            member.external_attr = mode << 16
            archive.writestr(member, text)
    with open_entries(tmp_path / "class", None, None) as listed:
        bot, _ = Terms().bot_in(listed.entries[0], "ada")
    assert os.listdir(bot.typed) == ["bot"]  # noqa: PTH208
    assert os.access(f"{bot.typed}/bot", os.X_OK)


@pytest.mark.parametrize(
    ("given", "message"),
    [("all.zip", "damaged"), ("all.tgz", "unpack it"), ("none", "No such"), ("a.py", "is a file")],
)
def test_what_is_not_a_download_is_explained(tmp_path, given, message):
    deliver(tmp_path, {"all.zip": "", "all.tgz": "", "a.py": ""})
    with pytest.raises(BadInput, match=message):
        read(tmp_path / given)


def test_an_adapter_runs_beside_the_students_code(tmp_path):
    terms = Terms(adapter=deliver(tmp_path, {"mine.py": BOT}) / "mine.py")
    files = {"p.zip": zipped({"p/minesweeper.py": "AI = 1", "p/bot.py": "", "p/old/a.py": ""})}
    main, own = one_entry(tmp_path, files, terms)
    assert (main, own[main]) == ("arena_adapter.py", BOT)
    assert list(own) == [main, "bot.py", "minesweeper.py", "old/a.py"]


def test_an_adapter_does_not_choose_between_two_versions_of_the_code(tmp_path):
    terms = Terms(adapter=deliver(tmp_path, {"mine.py": BOT}) / "mine.py")
    reason = one_entry(tmp_path, {"ai.py": "", "final/ai.py": ""}, terms)
    assert "several folders of code: ai.py, final/ai.py" in reason


def test_no_file_of_a_students_takes_the_place_of_one_in_an_adapters_folder(tmp_path):
    course = {"bot.py": BOT, "game.py": "ours", "data/levels.txt": "ours"}
    files = dict.fromkeys([*course, "game/__init__.py", "game.abi3.so"], "theirs")
    own = {"ai.py": "theirs", "game.json": "theirs"}
    terms = Terms(adapter=deliver(tmp_path / "course", course))
    assert one_entry(tmp_path, files | own, terms) == ("bot.py", course | own)
    with pytest.raises(ValueError, match="needs one bot"):
        Terms(adapter=deliver(tmp_path / "none", {"a.py": "", "b.py": ""}))


@pytest.mark.skipif(sys.platform != "linux", reason="macOS allows no such name")
def test_an_entry_with_odd_files_is_refused_alone(tmp_path):
    names = "huge", "latin", "linked", "looped"
    folder = deliver(tmp_path / "class", {f"{name}/bot.py": BOT for name in names})
    deliver(tmp_path / "private", {"exam-answers.txt": ""})
    os.truncate(folder / "huge/bot.py", 2**31)
    (folder / "latin" / os.fsdecode(b"caf\xe9.txt")).touch()
    (folder / "linked/data").symlink_to(tmp_path / "private")
    (folder / "looped/arena.toml").symlink_to("arena.toml")
    (folder / "looped/again").symlink_to(".")
    os.mkfifo(folder / "looped/pipe")
    (folder / "pointer.py").symlink_to("looped/bot.py")
    found = read(folder)
    assert "1024 MB" in found["huge"]
    assert "not valid UTF-8" in found["latin"]
    assert found["linked"].startswith("data is a link to outside")
    assert "is a link" in found["pointer"]
    assert found["looped"] == ("bot.py", {"bot.py": BOT})
