"""Reading BOT arguments, finding the bot in a file, and telling an edited bot from its old self."""

import sys
from hashlib import sha256
from pathlib import Path

import numpy
import pytest

from arena import View
from arena.game.allowance import Allowance
from arena.game.errors import BadInput
from arena.players.identity.hashing import covered_files, identify
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched
from arena.players.sources.arguments import parse_bot, parse_bots
from arena.players.sources.spec import BotKind, BotSpec
from arena_bots import lookahead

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
    before = identify(bot)
    programs.write("site/theirs.py", "def move(view): return 2, 1")
    assert identify(bot) != before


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
    before = identify(parse_bot(typed))
    programs.write(edited, files[edited] + "\n# edited")
    assert (identify(parse_bot(typed)) != before) == counts


def test_a_bundled_bots_identity_covers_its_weights(programs, monkeypatch):
    programs.write("site/fitted/__init__.py", "")
    monkeypatch.syspath_prepend(programs.folder / "site")
    bot, seen = BotSpec("fitted", BotKind.BUNDLED, ("fitted:move",), "fitted"), set()
    for weights in "[1]", "[2]":
        programs.write("site/fitted/weights/value.npz", weights)
        seen.add(identify(bot))
    assert len(seen) == 2


def test_lookaheads_identity_covers_every_file_in_its_package():
    package = Path(lookahead.__file__).parent
    files = {path for path in package.rglob("*.*") if "__pycache__" not in path.parts}
    assert files <= set(covered_files(parse_bot("lookahead")))


def test_the_same_code_in_two_folders_is_two_bots(programs):
    one, other = (parse_bot(programs.write(f"{folder}/bot.py", "")) for folder in "ab")
    assert identify(one) != identify(other)


def test_a_commands_identity_covers_its_words_and_the_files_they_name(programs):
    seen = set()
    for weights, depth in ("1", 1), ("2", 1), ("2", 2):
        programs.write("weights", weights)
        seen.add(identify(parse_bot(f"sh --weights=weights --depth {depth}")))
    assert len(seen) == 3


def test_an_installed_bots_identity_leaves_out_the_libraries_that_it_imports():
    package = Path(lookahead.__file__).parents[1]
    assert all(path.is_relative_to(package) for path in covered_files(parse_bot("lookahead")))


def test_a_python_file_keeps_the_identity_that_its_saved_games_have(programs):
    programs.write("near.py", "")
    path = programs.folder.resolve() / programs.write("bot.py", "import near")
    # As version 1.0.0 took it: the path, and then each file's own hash.
    hashed = repr((str(path),)).encode() + sha256(b"import near").digest() + sha256().digest()
    assert identify(parse_bot("bot.py")) == sha256(hashed).hexdigest()[:32]
