"""A large class: whether it plays within the usual limit on open files, and in how much memory."""

import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.figure import Figure
from tests.contest.classes import Pupil, canvas, deliver, read_grades
from tests.programs import ARENA

SMALL, LARGE = 30, 300
# It opens safe cells while there are any, and otherwise guesses in a way of its own.
BOT = """
import arena
def move(view):
    analysis = arena.analyze(view)
    guesses = [] if analysis.safe else [cell for cell, _ in analysis.guesses()]
    return analysis.safe or guesses[{} % len(guesses)]
"""


def contest(students, boards):
    """The peak of the summed memory of all its processes in MB, their most, and the seconds."""
    files = {}
    for number in range(students):
        pupil = Pupil("", f"student{number}", "", str(100_000 + number))
        files |= canvas(pupil, {"bot.py": BOT.format(number)})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        deliver(folder / "class.zip", files)
        flags = f"--level easy --boards {boards} --jobs 2 --out results --grades grades.csv"
        script = f'ulimit -n 1024; XDG_CACHE_HOME="$PWD" exec "$@" --entries class.zip {flags}'
        began, peak, most = time.perf_counter(), 0, 0
        command = ["sh", "-c", script, "sh", *ARENA, "tournament"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with psutil.Popen(command, cwd=folder, **quiet) as run:
            while run.poll() is None:
                with suppress(psutil.Error):  # One of them has just ended.
                    processes = [run, *run.children(recursive=True)]
                    peak = max(peak, sum(one.memory_info().rss for one in processes))
                    most = max(most, len(processes))
                time.sleep(0.05)
        assert run.returncode == 0
        rows = read_grades(folder / "grades.csv")
    assert [(row["played"], row["faults"]) for row in rows] == [(str(boards), "0")] * students
    return peak / 2**20, most, time.perf_counter() - began


def measure(scale):
    boards = max(round(100 * scale), 1)
    (small, few, quick), (large, many, slow) = contest(SMALL, boards), contest(LARGE, boards)
    yield Figure(
        f"Peak memory of {LARGE} entries on {boards:,} `easy` boards, under `ulimit -n 1024`",
        f"{large:.0f} MB, {large / small:.2f}x",
        f"{SMALL} entries {small:.0f} MB",
    )
    yield Figure("The most processes at once", str(many), f"{SMALL} entries {few}")
    yield Figure(
        "From the zip file to the grades", f"{slow:.0f} s", f"{SMALL} entries {quick:.0f} s"
    )
