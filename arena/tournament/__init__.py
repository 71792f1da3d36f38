"""Which games to play, running them, their statistics and reports. `run.py` is the way in."""

from arena.tournament.checking import BotCheck, checking
from arena.tournament.decisions import Choice, Decision, Phase
from arena.tournament.game import Game, LateFault, unpack_record
from arena.tournament.mistakes import MOST_SUSPECTS, Suspect, confirm_mistakes, cost_in_points
from arena.tournament.options import RunOptions, read_options
from arena.tournament.outputs import ReportFiles
from arena.tournament.parting import Diff, find_partings
from arena.tournament.plan import Memory, Plan, Score
from arena.tournament.planning import plan_boards, why_not_expected
from arena.tournament.progress import ShownProgress
from arena.tournament.report import markdown, table, wording
from arena.tournament.report.sweep import SweepReport
from arena.tournament.results import read_results
from arena.tournament.results_format import RESULTS
from arena.tournament.run import compare, run_tournament
from arena.tournament.saved_runs import Run, list_runs, report_again, save_positions, saved_game
from arena.tournament.session import open_session
from arena.tournament.site.charts import Axis
from arena.tournament.site.folder import replace_site
from arena.tournament.site.redaction import public_plan
from arena.tournament.statistics.fixed_sample import ALPHA, difference_interval, holm, paired
from arena.tournament.statistics.sequential import Verdict
from arena.tournament.summary import LATE, Comparison, FirstFault, Summary
from arena.tournament.sweeping import sweep
from arena.tournament.tally import Tally

__all__ = [
    "ALPHA",
    "LATE",
    "MOST_SUSPECTS",
    "RESULTS",
    "Axis",
    "BotCheck",
    "Choice",
    "Comparison",
    "Decision",
    "Diff",
    "FirstFault",
    "Game",
    "LateFault",
    "Memory",
    "Phase",
    "Plan",
    "ReportFiles",
    "Run",
    "RunOptions",
    "Score",
    "ShownProgress",
    "Summary",
    "Suspect",
    "SweepReport",
    "Tally",
    "Verdict",
    "checking",
    "compare",
    "confirm_mistakes",
    "cost_in_points",
    "difference_interval",
    "find_partings",
    "holm",
    "list_runs",
    "markdown",
    "open_session",
    "paired",
    "plan_boards",
    "public_plan",
    "read_options",
    "read_results",
    "replace_site",
    "report_again",
    "run_tournament",
    "save_positions",
    "saved_game",
    "sweep",
    "table",
    "unpack_record",
    "why_not_expected",
    "wording",
]
