"""Bots that are functions or classes are sent to a process of their own."""

import os
import subprocess
import sys
import sysconfig
import threading
from functools import partial
from pathlib import Path

import pytest

from arena import View
from arena.game.allowance import Allowance
from arena.game.errors import BadInput
from arena.game.level import Level
from arena.players.process.launch import launched
from arena.players.sources.arguments import parse_bot, parse_bots
from arena.runs.plan import Entrant, Plan
from arena.runs.results import open_results
from arena.simulation import tournament_rules

VIEW = View(("HHHH",) * 4, 1, (0, 0), seed=5)
SCRIPT = """
import abc, dataclasses, enum, functools, re, typing
from random import choice
import beside
from beside import helper

T = typing.TypeVar("T")
WORDS = {"alpha", "beta", "gamma", ("x", frozenset("yz"))}
LIMIT = 3
unused = 1

class Mood(enum.Enum):
    BOLD = 1

class Pair(typing.NamedTuple):
    x: int

@dataclasses.dataclass
class Base(abc.ABC, typing.Generic[T]):
    moods: set = dataclasses.field(default_factory=lambda: {Mood.BOLD})
    @property
    def size(self): return 10

@functools.cache
def count(n): return count(n - 1) + 1 if n else 0

def make(weight):
    class Bot(Base):
        def __init__(self, depth=0, extra=100): self.depth = depth + extra
        def move(self, view):
            from late import inner
            known = len(WORDS) + LIMIT + self.size + count(2) + Pair(Mood.BOLD.value).x
            known += "a" in {"a", "b", "c"} and bool(re.match("a", "a"))
            total = known + weight[0] + self.depth + helper() + beside.TABLE["k"] + inner.VALUE
            return total, choice(range(10**6))
    return Bot

bot = functools.partial(make([1000]), depth=20000)
"""
FILES = {
    "script.py": SCRIPT,
    "beside.py": "TABLE = {'k': 300000}\ndef helper(): return deeper()\ndef deeper(): return 0",
    "late/inner.py": "VALUE = 4000000",
}
REPORT = """
import random, shutil
from arena import View
from arena.game import Allowance
from arena.players import launched, parse_bot
spec = parse_bot(bot)
"""
PLAY = """
shutil.rmtree("late"), shutil.move("beside.py", "gone")
with launched(spec, Allowance(60, 60)) as player:
    print(player.move(View(["HH"], 1, seed=7)) == [(4321121, random.Random(7).randrange(10**6))])
"""


def run_script(programs, files, ending=""):
    for name, text in files.items():
        programs.write(name, text + REPORT + ending if name == "script.py" else text)
    command = [sys.executable, "-B", "script.py"]
    return subprocess.check_output(command, cwd=programs.folder, text=True).split()


def test_a_scripts_class_plays_without_its_files(programs):
    assert run_script(programs, FILES, PLAY) == ["True"]


def test_a_function_gets_a_process_of_its_own():
    with launched(parse_bot(lambda view: (os.getpid(), 0)), Allowance(60, 60)) as player:
        assert player.move(VIEW) != [(os.getpid(), 0)]


def test_bots_are_named_by_a_mapping_or_after_themselves(programs):
    from arena_bots import exact

    def careful(view, depth=0): ...

    path = programs.folder / programs.write("a=b.py", "")
    bots = [careful, partial(careful, depth=2), lambda view: [], lambda view: [], exact.move, path]
    names = ["careful", "careful depth=2", "lambda", "lambda-2", "exact", "a=b"]
    assert [bot.name for bot in parse_bots(bots)] == names
    by_name = parse_bots({"a": careful, "b": "exact", "c": Path(path)})
    assert [(bot.name, bot.kind) for bot in by_name] == [
        ("a", "function"),
        ("b", "bundled"),
        ("c", "file"),
    ]


def test_a_function_that_cannot_be_sent_is_refused_with_the_cause():
    guard = threading.Lock()

    def locked(view):
        return guard

    with pytest.raises(BadInput, match=r"cannot send locked .*_thread.lock.* through `guard`"):
        parse_bots([locked])


@pytest.mark.parametrize("bots", ["exact", [3], {"a": "exact", "A": "random"}, {"": "exact"}])
def test_what_is_not_a_list_of_bots_is_bad_input(bots):
    with pytest.raises(BadInput):
        parse_bots(bots)


def test_a_stored_plan_holds_no_pickle(tmp_path):
    rules = tournament_rules(Level(9, 9, 10), no_guess=False)
    plan = Plan([Entrant(parse_bot(lambda view: []), "key")], 1, "seed", rules, None, Allowance())
    with open_results(tmp_path) as results:
        results.begin(plan)
        (stored,) = results.plan().entrants
    assert plan.entrants[0].bot.code.pickle
    assert (stored.bot.resolved, stored.identity) == (None, "key")


@pytest.mark.java
def test_a_compiled_module_beside_the_script_is_found(programs):
    source = """
        #include <Python.h>
        static PyObject *x(PyObject *self, PyObject *none) { return PyLong_FromLong(X); }
        static PyMethodDef methods[] = {{"x", x, METH_NOARGS}, {0}};
        static PyModuleDef module = {PyModuleDef_HEAD_INIT, "fast", 0, -1, methods};
        PyObject *PyInit_fast(void) { return PyModule_Create(&module); }
    """
    programs.write("fast.c", source)
    files = {"script.py": "import fast\nbot = lambda view: (fast.x(), 0)"}
    play = "with launched(spec, Allowance(60, 60)) as it: print(it.move(View(['H'], 1))[0][0])"
    answers = []
    for x in "12":
        flags = "-shared", "-fPIC", f"-DX={x}", f"-I{sysconfig.get_path('include')}"
        subprocess.run(["cc", *flags, "-o", "fast.so", "fast.c"], cwd=programs.folder, check=True)
        answers.append(run_script(programs, files, play)[0])
    assert answers == ["1", "2"]


def test_a_function_is_sent_beside_an_object_that_only_poses_as_a_module(monkeypatch):
    class Poser:
        __slots__ = ()
        __class__ = type(sys)

    monkeypatch.setitem(sys.modules, "poser", Poser())
    assert parse_bots([lambda view: []])[0].code.pickle


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_a_function_is_sent_although_its_annotations_name_what_was_never_imported(programs):
    script = """
from typing import TYPE_CHECKING, NamedTuple
if TYPE_CHECKING:
    from elsewhere import Board
class Move(NamedTuple):
    x: int
    y: int
class Bot:
    board: Board
    def move(self, view: Board) -> Board: return Move(1, 0)
bot = Bot
"""
    play = "with launched(spec, Allowance(60, 60)) as it: print(it.move(View(['HH'], 1))[0][0])"
    assert run_script(programs, {"script.py": script}, play)[0] == "1"
