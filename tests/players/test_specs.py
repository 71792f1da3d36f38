"""Reading BOT arguments, finding the bot in a file, and telling an edited bot from its old self."""

import sys

import numpy
import pytest

from arena import View
from arena.game.allowance import Allowance
from arena.game.errors import BadInput
from arena.players import digest_bot
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched
from arena.players.sources import listing
from arena.players.sources.arguments import parse_bot, parse_bots
from tests.players.projects import identity

VIEW = View(("HHHH",) * 4, 1, (0, 0), seed=5)


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


def test_each_kind_of_argument_gets_a_distinct_name(programs):
    for name in "old/bot.py", "new/bot.py", "a b.py", "x=y.py", "run.sh":
        programs.write(name, "")
    typed = ["exact", "exact", "old/bot.py", "new/bot.py", "a b.py", "x=y.py"]
    typed += ["sh run.sh --depth=3", "[red] me=random"]
    assert [(bot.name, bot.kind) for bot in parse_bots(typed)] == [
        ("exact", "bundled"),
        ("exact-2", "bundled"),
        ("old/bot", "file"),
        ("new/bot", "file"),
        ("a b", "file"),
        ("x=y", "file"),
        ("run", "command"),
        ("[red] me", "bundled"),
    ]


@pytest.mark.parametrize("typed", [["a=exact", "A=random"], ["=exact"], ["a="], ["sh 'open"]])
def test_a_bad_argument_is_bad_input(typed):
    with pytest.raises(BadInput):
        parse_bots(typed)


@pytest.mark.parametrize(
    "code",
    [
        "def helper(): ...\ndef move(view): return 1, 2",
        "def choose(view): return [[1, 2]]\nif __name__ == '__main__': raise SystemExit",
        "class Bot:\n    def move(self, view): return {(1, 2)}\ndef move(): ...",
        "from dataclasses import dataclass\n@dataclass\nclass Mine:\n    x: 'int' = 1\n"
        "    def __call__(self, view): yield self.x, 2",
        "from beside import CELL, Bot\ndef move(view): return CELL",
        "from beside import Bot\nclass Better(Bot):\n    def move(self, view): return 1, 2",
        "from beside import answer as move",
    ],
)
def test_the_bot_in_a_file_is_found(programs, code):
    programs.write("mine/beside.py", "CELL = 1, 2\ndef answer(view): return CELL\nclass Bot: ...")
    with launched(parse_bot(programs.write("mine/bot.py", code)), Allowance(60, 60)) as player:
        assert player.move(VIEW) == [(1, 2)]


def test_another_packages_bot_is_found_by_its_entry_point(programs, monkeypatch):
    programs.write("site/theirs.py", "def move(view): return 1, 2")
    programs.write("site/theirs-1.dist-info/METADATA", "Name: theirs\nVersion: 1\n")
    programs.write("site/theirs-1.dist-info/entry_points.txt", "[arena.bots]\nguest = theirs:move")
    monkeypatch.syspath_prepend("site")
    monkeypatch.setenv("PYTHONPATH", "site")
    bot = parse_bot("guest")
    with launched(bot, Allowance(60, 60)) as player:
        assert player.move(VIEW) == [(1, 2)]
    assert "theirs" not in sys.modules
    before = digest_bot(bot.code)
    programs.write("site/theirs.py", "def move(view): return 2, 1")
    assert digest_bot(parse_bot("guest").code) != before


def test_a_class_is_made_afresh_for_each_board():
    class Counting:
        turns = 0

        def move(self, view):
            self.turns += 1
            return numpy.array([self.turns, 0])

    player = InProcess(Counting)
    moves = [player.move(View(VIEW.rows, 1, turn=turn)) for turn in (1, 2, 1)]
    assert moves == [[(1, 0)], [(2, 0)], [(1, 0)]]


@pytest.mark.parametrize(
    "typed", ["bot.py", f"{sys.executable} bot.py", f"{sys.executable} -m bot"]
)
@pytest.mark.parametrize(
    ("edited", "counts"),
    [
        ("bot.py", True),
        ("near.py", True),
        ("deep/inner.py", True),
        ("deep/far.py", True),
        ("unused.py", False),
    ],
)
def test_identity_follows_the_file_and_the_local_modules_it_imports(
    programs, typed, edited, counts
):
    files = {
        "bot.py": "import json, near",
        "near.py": "def later():\n    from deep import inner",
        "deep/inner.py": "from .far import *",
        "deep/far.py": "import near",
        "unused.py": "",
    }
    for name, code in files.items():
        programs.write(name, code)
    before = digest_bot(parse_bot(typed).code)
    programs.write(edited, files[edited] + "\n# edited")
    assert (digest_bot(parse_bot(typed).code) != before) == counts


def test_a_bundled_bots_identity_covers_the_arenas_code_and_weights(programs, monkeypatch):
    monkeypatch.setattr(listing, "arena_folders", lambda: [programs.folder / "copy"])
    seen = set()
    for name in "analysis/exact.py", "weights/value.npz", "notes.txt":
        programs.write(f"copy/{name}", "changed")
        seen.add(identity("exact"))
    assert len(seen) == 2


@pytest.mark.parametrize("folder", ["2026", "'my weights'", "1.5"])
def test_a_bundled_bots_identity_covers_a_folder_that_a_parameter_names(programs, folder):
    def identity_with(weights):
        programs.write(folder.strip("'") + "/value.npz", weights)
        return digest_bot(parse_bot(f"lookahead weights={folder}").code)

    assert identity_with("1") != identity_with("2")


def test_the_same_code_in_two_folders_is_two_bots(programs):
    one, other = (parse_bot(programs.write(f"{folder}/bot.py", "")) for folder in "ab")
    assert one.settings != other.settings


def test_a_commands_identity_covers_its_words_and_the_files_they_name(programs):
    seen = set()
    for weights, depth in ("1", 1), ("2", 1), ("2", 2):
        programs.write("weights", weights)
        seen.add(identity(f"sh --weights=weights --depth {depth}"))
    assert len(seen) == 3


def test_a_file_that_a_parameter_names_is_listed(programs):
    programs.write("net.py", "")
    seen = set()
    for weights in "1", "2":
        programs.write("data/weights.json", weights)
        seen |= {identity("net.py ckpt=data/weights.json"), identity("net.py ckpt=none")}
    assert len(seen) == 3
