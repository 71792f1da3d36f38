"""How far `search` is ahead of `lookahead`, in real games.

Each rule takes two or three hours of CPU. The games are saved in `build/searching`, so a run
that is stopped resumes, as long as the arena's code is unchanged.
"""

from tests.benchmarks.clear_rates import describe_lead, describe_share, expected_tournament
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import ROOT

SEED = "searching 1"  # Never tune on this seed. `overruling` is for that.
RULES = {  # A classic game has more guesses to search, so the same time buys fewer boards.
    "from (3,3)": (13_000, {"start": (3, 3)}),
    "from a corner, classic": (6_000, {"start": (0, 0), "first_click": "safe"}),
}


def measure(scale):
    for place, (kind, (planned, rules)) in enumerate(RULES.items()):
        boards, out = max(round(planned * scale), 2), ROOT / "build" / "searching" / str(place)
        bots = "search", "lookahead"
        report = expected_tournament(bots, seed=SEED, boards=boards, out=out, **rules)
        yield Figure(
            f"`search` over `lookahead`, on {boards:,} `expert` boards {kind}",
            describe_lead(report, *bots),
        )
        for row in report.standings:
            yield Figure(
                f"`{row.bot}` on those boards",
                describe_share(row.expected, *row.expected_interval),
                f"{row.seconds / boards:.2f} s of thinking a game",
            )
