"""A folder of contest entries, as an organiser gets it."""

import os
import sys

import pytest

from arena.game.errors import BadInput, Unavailable
from arena.players import identify
from arena.players.preparation import prepare
from arena.players.process.launch import launched
from arena.players.sources.entries import read_entries, unwrapped
from tests.players.projects import PACKAGE, PATIENT, VIEW, write

BOT = "def move(view): return 1, 2"


def test_bots_are_found_and_the_rest_is_refused_or_skipped(programs):
    files = {
        "Zoe\u0308 Mu\u0308ller.py": BOT,
        "ada/bot.py": BOT,
        "ada.js": "",
        "ada.zip": "",
        "bo/README.md": "",
        "bo/__MACOSX/._solver": "",
        "cy/mine.py": BOT,
        "di.zip": "",
        "ed/Main.java": "",
        "exact.py": BOT,
        "flo.py.txt": BOT,
        "gus/a.py": BOT,
        "gus/b.py": BOT,
        ".DS_Store": "",
        "__MACOSX/._ada": "",
        "README.md": "",
    }
    folder = write(programs, "entries", files)
    write(programs, "entries/bo/solver-main", PACKAGE)
    (folder / "hal.py").symlink_to("exact.py")
    bots, refused, notes = read_entries(folder, ["exact"])
    assert {bot.name: bot.typed.removeprefix(f"{folder}/") for bot in bots} == {
        "ada": "ada",
        "ada-2": "ada.js",
        "bo": "bo/solver-main",
        "cy": "cy/mine.py",
        "exact-2": "exact.py",
        "Zoë Müller": "Zoe\u0308 Mu\u0308ller.py",
    }
    causes = {
        "di": "unpack it",
        "ed": "arena.toml",
        "flo.py": "rename",
        "gus": "add",
        "hal": "link",
    }
    assert [entry.bot for entry in refused] == list(causes)
    assert all(causes[entry.bot] in entry.reason for entry in refused)
    assert notes == [
        "ada.js plays as ada-2: its name is taken.",
        "Skipped ada.zip, which is unpacked beside it.",
        "exact.py plays as exact-2: its name is taken.",
        "Skipped, as not bots: .DS_Store, __MACOSX, README.md.",
    ]


@pytest.mark.parametrize(
    ("given", "message"), [("all.zip", "unpack it"), ("none", "No such"), ("empty", "no entries")]
)
def test_what_is_not_a_folder_of_entries_is_explained(programs, given, message):
    write(programs, ".", {"all.zip": "", "empty/README.md": ""})
    with pytest.raises(BadInput, match=message):
        read_entries(programs.folder / given)


def test_an_entry_plays_from_a_copy_that_holds_only_its_own_files(programs):
    built = {"built/arena.toml": 'build = "touch made"', "built/bot.py": BOT}
    folder = write(programs, "entries", built | {"copier.py": "from honest import move"})
    programs.write("entries/honest.py", BOT)
    built, copier, honest = read_entries(folder).bots
    with pytest.raises(Unavailable, match="No module named 'honest'"):
        prepare(copier, PATIENT, print)
    with launched(prepare(built, PATIENT, print, trial=False), PATIENT) as player:
        assert player.move(VIEW) == [(1, 2)]
    assert not (folder / "built/made").exists()
    before = identify(prepare(honest, PATIENT, print, trial=False))
    programs.write("entries/late.py", BOT)
    assert identify(prepare(honest, PATIENT, print, trial=False)) == before


@pytest.mark.skipif(sys.platform != "linux", reason="macOS allows no such name")
def test_an_entry_with_odd_files_is_refused_alone_and_the_cause_is_named(programs):
    names = "huge", "latin", "linked", "looped"
    folder = write(programs, "entries", {f"{name}/bot.py": BOT for name in names})
    os.truncate(folder / "huge/bot.py", 2**31)
    (folder / "latin" / os.fsdecode(b"caf\xe9.txt")).touch()
    (folder / "linked/rival.py").symlink_to("../looped/bot.py")
    (folder / "looped/arena.toml").symlink_to("arena.toml")
    (folder / "looped/again").symlink_to(".")
    os.mkfifo(folder / "looped/pipe")
    *bad, looped = read_entries(folder).bots
    for bot, cause in zip(bad, ["1024 MB", "not valid UTF-8", "link to outside"], strict=True):
        with pytest.raises(BadInput, match=cause):
            prepare(bot, PATIENT, print)
    assert prepare(looped, PATIENT, print, trial=False).code.project.files == ("bot.py",)


def test_one_folder_is_unwrapped_as_it_would_be_among_the_entries(programs):
    folder = write(programs, "entries", {"cy/main.py": BOT, "ada/bot.py": BOT, "gus/a.c": ""})
    typed = [f"{folder}/cy", f"{folder}/ada", f"{folder}/gus", "exact"]
    assert list(map(unwrapped, typed)) == [f"{folder}/cy/main.py", *typed[1:]]
