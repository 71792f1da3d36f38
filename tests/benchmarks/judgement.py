"""How often `lookahead` clears a board.

The games are saved in `build/judgement`, so a run that is stopped resumes.
"""

from tests.benchmarks.clear_rates import describe_share, expected_tournament
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import ROOT

SEED = "judgement 1"  # Never fit or tune on this seed. New weights are judged on a new one.
MATCHES = {
    "`expert` boards from (3,3)": (60_000, {"start": (3, 3)}),
    "`expert` boards from a corner, classic": (60_000, {"start": (0, 0), "first_click": "safe"}),
    "`intermediate` boards": (5000, {"level": "intermediate", "start": (3, 3)}),
    "`normal` boards": (5000, {"level": "normal", "start": (3, 3)}),
}


def measure(scale):
    for place, (kind, (count, rules)) in enumerate(MATCHES.items()):
        boards, out = max(round(count * scale), 2), ROOT / "build" / "judgement" / str(place)
        report = expected_tournament(["lookahead"], seed=SEED, boards=boards, out=out, **rules)
        (row,) = report.standings
        yield Figure(
            f"Expected score on {boards:,} {kind}",
            describe_share(row.expected, *row.expected_interval),
            f"boards cleared {describe_share(row.cleared / row.played, *row.interval)}",
        )
