"""Run a command to its end, and measure it together with its children."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.programs import ARENA

ROOT = Path(__file__).parents[2]


class Cost(NamedTuple):
    seconds: float
    cpu: float
    peak_mb: float  # Of the largest process.


def cost(command):
    began = time.perf_counter()
    process = subprocess.Popen(
        [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak)


def on_one_core(*command):
    """Pin a command to the same core as its rival, since two virtual cores can differ in speed."""
    return ["taskset", "-c", str(min(os.sched_getaffinity(0))), *command]


def tournament(*arguments):
    return cost([*ARENA, "tournament", "--seed", "benchmark", *arguments])
