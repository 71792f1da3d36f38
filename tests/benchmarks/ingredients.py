"""What each ingredient of `lookahead` is worth, and what weights fitted from nothing are worth."""

import csv
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import arena
from tests.benchmarks.clear_rates import describe_difference
from tests.benchmarks.figure import Figure

SEED = "ingredients 1"  # Never fit or tune on this seed.
BOARDS = 2000
FIT_BOARDS = 500  # For each of two rounds.
WITHOUT = ["networks=false"]  # The other ingredients are too small to show on so few boards.


def measure(scale):
    fitted = f"weights={shlex.quote(str(fit(max(round(FIT_BOARDS * scale), 2))))}"
    boards = max(round(BOARDS * scale), 2)
    scores = expected_scores(["", *WITHOUT, fitted], boards)
    for parameter in WITHOUT:
        yield Figure(
            f"`lookahead` over `lookahead {parameter}`, on {boards:,} `expert` boards",
            describe_difference(scores[parameter], scores[""]),
        )
    yield Figure(
        "Weights fitted from nothing, over `lookahead networks=false`",
        describe_difference(scores["networks=false"], scores[fitted]),
        f"the shipped weights lead them by {describe_difference(scores[fitted], scores[''])}",
    )


def fit(boards):
    """Fit weights and return their folder, which is kept so that a second run reuses its games."""
    folder = Path(__file__).parents[2] / "build" / "fit"
    options = "--boards", str(boards), "--rounds", "2"
    command = [sys.executable, "-m", "arena_bots.fitting", folder, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


def expected_scores(parameters, boards):
    """Return the expected score on each board for `lookahead` with each of `parameters`."""
    bots = {f"bot{place}": f"lookahead {text}" for place, text in enumerate(parameters)}
    scores = defaultdict(list)
    with TemporaryDirectory() as scratch:
        games = Path(scratch, "games.csv")
        options = {"seed": SEED, "boards": boards, "start": (3, 3), "score": "expected"}
        report = arena.run_tournament(bots, csv=games, **options)
        assert not any(row.faults or row.late_faults for row in report.standings), report
        rows = csv.DictReader(games.read_text().splitlines())
        for row in sorted(rows, key=lambda row: int(row["board"])):
            scores[row["bot"]].append(float(row["expected"]))
    return {text: scores[name] for text, name in zip(parameters, bots, strict=True)}
