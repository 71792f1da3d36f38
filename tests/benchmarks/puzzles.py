"""What the bundled bots score on each grade of puzzle."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figure import Figure
from tests.programs import ARENA

COUNT = 200
BOTS = "random", "constraint", "exact", "lookahead", "search"


def measure(scale):
    count = max(round(COUNT * scale), 1)
    with TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.jsonl")
        arena("puzzles", file, "--count", count, "--seed", "benchmark")
        for bot in BOTS:
            for row in json.loads(arena("check", bot, "--position", file, "--json"))["grades"]:
                low, high = row["interval"]
                yield Figure(
                    f"`{bot}` on {count} `{row['grade']}` puzzles of `expert`",
                    f"{row['solved'] / count:.1%} ({low:.1%} to {high:.1%})",
                    f"{row['random']:.1%}, a random closed cell",
                )


def arena(*arguments):
    return subprocess.check_output([*ARENA, *map(str, arguments)], stderr=subprocess.DEVNULL)
