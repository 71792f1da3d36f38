"""What an entry gets, and that none can change another's games."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import arena
from arena.players.sources import cache, entries
from tests.cluster import Cluster
from tests.contest.classes import CAREFUL, deliver, read_grades, zipped
from tests.programs import ARENA, PATIENCE

# It has the interface of CS50's project, and only ever guesses.
CS50 = """
import random
class MinesweeperAI:
    def __init__(self, height=8, width=8):
        self.cells = {(i, j) for i in range(height) for j in range(width)}
        self.moves_made, self.safes, self.mines = set(), set(), set()
    def add_knowledge(self, cell, count):
        assert cell in self.cells - self.moves_made
        self.moves_made.add(cell)
    def make_safe_move(self):
        return None
    def make_random_move(self):
        return random.choice(sorted(self.cells - self.moves_made))
"""
SLOW = """
import arena, time
def move(view):
    time.sleep(0.4)
    return arena.analyze(view).safest
"""


def play(tmp_path, files, bots=(), **options):
    options = {"level": "easy", "boards": 6, "seed": "a-long-enough-seed", "jobs": 2} | options
    return arena.run_tournament(list(bots), entries=deliver(tmp_path / "class", files), **options)


def reasons(report):
    return {entry.bot: entry.reason for entry in report.not_started}


@pytest.mark.bubblewrap
def test_an_entry_gets_analyze_but_neither_the_bundled_bots_nor_evaluate(tmp_path):
    files = {
        "bundled.py": "from arena_bots.lookahead import *",
        "evaluating.py": f"from arena import evaluate\n{CAREFUL}",
        "searching.py": f"import arena.evaluation.endgame\n{CAREFUL}",
        "engine.py": f"import arena.engine\n{CAREFUL}",
        "building/arena.toml": f"build = \"{sys.executable} -c 'import arena_bots'\"",
        "building/bot.py": CAREFUL,
        "careful.py": CAREFUL,
    }
    own = deliver(tmp_path, {"own.py": "from arena_bots.exact import move"}) / "own.py"
    report = play(tmp_path, files, [own])
    assert {row.bot: row.faults for row in report.standings} == {"own": 0, "careful": 0}
    assert len(report.not_started) == 5
    for reason in reasons(report).values():
        assert "is withheld from the entries" in reason


@pytest.mark.bubblewrap
def test_check_shows_an_entrant_the_same_conditions(programs):
    deliver(programs.folder, {"mine.zip": zipped({"work/solver.py": CAREFUL}), "a.py": CAREFUL})
    flags = "--as-entry", "--level", "easy", "--boards", 1
    assert "mine plays by the rules" in programs.run("check", "mine.zip", *flags)[0]
    out, _ = programs.run("check", "mine.zip", *flags, "--no-analysis", code=1)
    assert "arena.analysis is withheld" in out
    programs.write("why.py", "from arena import explain")
    out, _ = programs.run("check", "why.py", *flags, "--no-analysis", code=1)
    assert "arena.proofs is withheld" in out
    programs.write("lone.py", "from a import move")
    assert "No module named 'a'" in programs.run("check", "lone.py", *flags, code=1)[0]


@pytest.mark.slow
def test_the_manuals_adapter_plays_a_cs50_project(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/contests.md").read_text()
    (adapter,) = re.findall(r"```py\n(# cs50\.py\n.*?)```", manual, re.DOTALL)
    files = {"ada/minesweeper.py": CS50, "ada/runner.py": "import pygame", "bo/ai.py": CS50}
    files |= {"cy.zip": zipped({"m/minesweeper.py": f"{CS50}# a copy"}), "cs50.py": adapter}
    options = {"adapter": tmp_path / "class/cs50.py", "grades": tmp_path / "grades.csv"}
    options |= {"html": tmp_path / "class/site", "out": tmp_path / "class/out"}
    report = play(tmp_path, files, level="12x5/3", sandbox=False, **options)
    assert {row.bot: row.faults for row in report.standings} == {"ada": 0, "cy": 0}
    assert report.standings[0].cleared
    assert "it imports minesweeper" in reasons(report)["bo"]
    assert [row["same_as"] for row in read_grades(options["grades"])] == [
        "cy (moves)",
        "",
        "ada (moves)",
    ]


@pytest.mark.dask
@pytest.mark.bubblewrap
def test_a_cluster_withholds_the_same_things(tmp_path):
    files = {"late.py": "def move(view): import arena_bots", "a.zip": zipped({"b.py": CAREFUL})}
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_worker(HOME=str(tmp_path / "worker"))
        report = play(tmp_path, files, scheduler=cluster.address, jobs=None, boards=2)
    assert {row.bot: row.faults for row in report.standings} == {"a": 0, "late": 2}
    assert "arena_bots is withheld" in report.first_faults[0].reason


@pytest.mark.slow
def test_an_entry_that_starts_only_once_ends_no_contest(tmp_path):
    moody = f"open({str(tmp_path / 'started')!r}, 'x')\ndef move(view): return []"
    report = play(tmp_path, {"moody.py": moody}, ["random"], sandbox=False, boards=3)
    assert {row.bot: row.faults for row in report.standings} == {"random": 0, "moody": 3}


@pytest.mark.bubblewrap
def test_slow_huge_and_hostile_entries_change_no_other_entrys_games(tmp_path, monkeypatch):
    def games(report):
        honest = (row for row in report.games if row["bot"] in ("mid", "zed"))
        return [(row["bot"], row["outcome"], row["opened"], row["turns"]) for row in honest]

    honest = {"mid.py": CAREFUL, "zed/arena.toml": 'build = "cp a bot.py"\nentry = "bot.py"'}
    honest["zed/a"] = CAREFUL + "# built"
    alone = play(tmp_path / "alone", honest)

    monkeypatch.setattr(cache, "SHARE_MB", 8)
    monkeypatch.setattr(entries, "MAX_FILES", 2000)
    hostile = {
        "a-slow.py": SLOW,
        "b-filler/arena.toml": 'build = "head -c 20000000 /dev/zero > big; chmod 0 ."',
        "b-filler/bot.py": CAREFUL,
        "c-links/bot.py": CAREFUL,
        "d-bomb.zip": zipped({"bot.py": CAREFUL, "zeros": bytes(2**24)}),
        # It claims to have read a file of ours, which has since changed.
        "e-liar.py": "import sys, os\ndef move(view):\n"
        "    for pipe in range(5, 30):\n"
        '        try: os.write(pipe, b\'["read", "%s", [1, 1]]\\n\' % sys.executable.encode())\n'
        "        except OSError: pass\n"
        "    return []",
    }
    folder = deliver(tmp_path / "mixed/class", hostile)
    for number in range(26):
        (folder / f"c-links/{number}").mkdir()
        for name in "ab":
            (folder / f"c-links/{number}/{name}").symlink_to(f"../{number + 1}")
    mixed = play(tmp_path / "mixed", honest, game_time=1)
    assert len(games(alone)) == 12
    assert games(mixed) == games(alone)
    assert reasons(mixed).keys() == {"b-filler", "c-links", "d-bomb"}
    assert "share of the disk" in reasons(mixed)["b-filler"]
    assert "used up its 1 s" in mixed.first_faults[0].reason
    assert not list(cache.cache_place().parent.glob("*/tree/big"))


@pytest.mark.bubblewrap
def test_a_class_needs_no_more_open_files_than_a_few_entries(tmp_path):
    """Each running entry takes five descriptors. The benchmark plays 300 under a limit of 1024."""
    deliver(tmp_path / "class", {f"{n}.py": f"def move(view): return []  # {n}" for n in range(16)})
    flags = "--entries", "class", "--boards", "2", "--jobs", "1", "--grades", "grades.csv"
    command = ["sh", "-c", 'ulimit -n 40; exec "$@"', "sh", *ARENA, "tournament", *flags]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=3 * PATIENCE)
    rows = read_grades(tmp_path / "grades.csv")
    assert [(row["played"], row["faults"]) for row in rows] == [("2", "0")] * 16
