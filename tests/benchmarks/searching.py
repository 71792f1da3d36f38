"""How far `search` is ahead of `lookahead`, in real games.

Each rule takes hours. The games are saved in `build/searching`, so a run that is stopped resumes,
as long as the arena's code is unchanged.
"""

from tests.benchmarks.clear_rates import describe_lead, expected_tournament
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import ROOT

SEED = "searching 1"  # Never tune on this seed. `overruling` is for that.
BOARDS = 8000
RULES = {
    "from (3,3)": {"start": (3, 3)},
    "from a corner, classic": {"start": (0, 0), "first_click": "safe"},
}


def measure(scale):
    boards = max(round(BOARDS * scale), 2)
    for place, (kind, rules) in enumerate(RULES.items()):
        out = ROOT / "build" / "searching" / str(place)
        bots = "search", "lookahead"
        report = expected_tournament(bots, seed=SEED, boards=boards, out=out, **rules)
        seconds = sum(game["seconds"] for game in report.games if game["bot"] == "search")
        yield Figure(
            f"`search` over `lookahead`, on {boards:,} `expert` boards {kind}",
            describe_lead(report, *bots),
            f"{seconds / boards:.2f} s of CPU a game",
        )
