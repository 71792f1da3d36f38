"""From a download to each student's bot, without running any."""

import os
import stat
import sys
import zipfile

import pytest

from arena.contest import unpacking
from arena.contest.download import open_download
from arena.contest.submissions import sort_submissions
from arena.contest.terms import Terms
from arena.game import Allowance, BadInput
from arena.players import prepare
from tests.contest.classes import CLASS, canvas, classroom, deliver, moodle, whole_class, zipped

BOT = "def move(view): return 1, 2"
ADA, BO = CLASS[:2]


def read(download, terms=None):
    """For each name, the bot's main file and its files with their text, or why it is refused."""
    found = {}
    with open_download(download) as opened:
        for submission in sort_submissions(opened)[0]:
            try:
                bot = (terms or Terms()).bot_in(submission, submission.name)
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
@pytest.mark.parametrize(("form", "field"), [(canvas, 1), (moodle, 0), (classroom, 2)])
def test_each_student_has_one_submission_under_their_whole_name(tmp_path, form, field, name):
    with open_download(deliver(tmp_path / name, whole_class(form))) as download:
        submissions, notes = sort_submissions(download)
    wanted = [(pupil[field], "" if form is classroom else pupil.id) for pupil in CLASS]
    assert sorted((one.name, one.id) for one in submissions) == sorted(wanted)
    assert [one.id for one in submissions if one.late] == [CLASS[4].id] * (form is canvas)
    assert notes == []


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
    with open_download(deliver(tmp_path / "class", files)) as download:
        submissions, notes = sort_submissions(download)
    assert [one.name for one in submissions] == ["ada", "flo.py"]
    assert notes == [
        "Skipped ada.zip, which is unpacked beside it.",
        "Skipped, as not bots: .DS_Store, README.md.",
    ]


def test_canvas_files_get_their_own_names_back_and_the_latest_attempt_wins(tmp_path):
    files = canvas(ADA, {"bot.py": "old", "helpers.py": "kept"})
    files |= canvas(ADA, {"bot.py": BOT, "weights.npz": "new"}, 10, late=True)
    files |= canvas(ADA, {"bot.py": "between"}, 9)
    files |= canvas(BO, {"bot.py": "old"}) | canvas(BO, {"code.zip": zipped({"x/a.py": BOT})}, 1)
    found = read(deliver(tmp_path / "class", files))
    data = {"weights.npz": "new", "weights-10.npz": "new"}
    assert found["quillada"] == ("bot.py", {"bot.py": BOT, "helpers.py": "kept"} | data)
    assert found["nakamurabo"] == ("a.py", {"a.py": BOT})


def test_a_student_who_handed_in_no_code_is_not_lost(tmp_path):
    files = canvas(ADA, {"report.pdf": ""}) | {"reedsam_77_link.html": ""}
    files["Bo N_5_assignsubmission_onlinetext/onlinetext.html"] = ""
    found = read(deliver(tmp_path / "class", files))
    assert found["quillada"] == "it holds no code, only report.pdf"
    assert "only text or a link" in found["reedsam"] == found["Bo N"]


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
        ({"a.py": BOT, "old/bot.py": BOT}, "a.py", "a.py old/bot.py"),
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
        ({"a.py": BOT, "src/b.py": BOT}, "several files that define a bot: a.py, src/b.py"),
        ({"v1/bot.js": "", "v2/bot.js": ""}, "several bots: v1, v2"),
        ({"a.py": "", "b.py": ""}, "none of its Python files (a.py, b.py) defines"),
        ({"a.ipynb": "", "a.pdf": ""}, "only a notebook, a.ipynb"),
        ({"Main.java": ""}, "add an arena.toml"),
        ({"bot.py.txt": BOT}, "rename"),
        ({"a.7z": ""}, "unpack it"),
        ({"a.zip": "not one"}, "a.zip is damaged"),
        ({"a.zip": zipped({"../../bot.py": BOT})}, "leads outside"),
        ({"a.zip": zipped({"/bot.py": BOT})}, "leads outside"),
        ({"a.zip": zipped({"a": "", "a/bot.py": BOT})}, "cannot unpack"),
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
    monkeypatch.setattr(unpacking, "UNPACKED_MB", 1)
    monkeypatch.setattr(unpacking, "UNPACKED_FILES", 20)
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
    with open_download(tmp_path / "class") as download:
        bot = Terms().bot_in(sort_submissions(download)[0][0], "ada")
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
