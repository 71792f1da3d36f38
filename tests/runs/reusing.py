"""Small bots whose play depends on something outside their own text, and a way to run them."""

import re
from pathlib import Path

import pytest

import arena
from arena.runs.progress import RunProgress
from arena.runs.results import read_results

# Each bot built on this plays well while `knob()` is "good", and otherwise resigns.
ON_A_KNOB = """
from arena_bots import exact
def move(view, **parameters):
    return exact.move(view) if knob(**parameters) == "good" else []
"""
BOARDS = 12
QUICK = {"level": "easy", "boards": BOARDS, "jobs": 1, "out": "out"}


class Run(RunProgress):
    """One tournament of one bot, into `out`, and what it said."""

    def __init__(self, bot, seed="s", **options):
        super().__init__()
        self.notes = ""
        bots = bot if isinstance(bot, list | dict) else [bot]
        self.report = arena.run_tournament(bots, **QUICK | options, seed=seed, progress=self)
        self.standing = self.report.standings[0]
        self.reused = sum(map(int, re.findall(r"Reused (\d+)", self.notes)))

    def note(self, text):
        self.notes += f"{text}\n"


def interrupted(bot):
    """Stop a tournament of `bot` after five boards, and return its seed."""

    def stop_at_five(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena.run_tournament([bot], **QUICK, progress=stop_at_five)
    with read_results(Path(QUICK["out"])) as (_, plan):
        return plan.seed
