"""Which games to play, running them, their statistics and reports. `run.py` is the way in."""

from arena.tournament.checking import BotCheck, checking
from arena.tournament.decisions import Choice, Decision, GamePhase
from arena.tournament.game import Game, LateFault, Round, unpack_record
from arena.tournament.history import History
from arena.tournament.mistakes import MOST_SUSPECTS, Suspect, confirm_mistakes, cost_in_points
from arena.tournament.options import RunOptions, read_options
from arena.tournament.outputs import ReportFiles
from arena.tournament.parting import Diff, find_partings
from arena.tournament.plan import Contest, Entrant, Memory, Plan, Score, Student
from arena.tournament.planning import plan_boards, why_not_expected
from arena.tournament.progress import RunProgress, ShownProgress, read_progress
from arena.tournament.report import markdown, table, wording
from arena.tournament.report.shown import TournamentReport, tournament_report
from arena.tournament.report.sweep import SweepReport
from arena.tournament.reproduce import describe_boards, entry_flags
from arena.tournament.results import Results, read_results
from arena.tournament.results_format import RESULTS
from arena.tournament.run import TOURNAMENT_BOARDS, compare, play_tournament, so_far
from arena.tournament.saved_runs import (
    Run,
    list_runs,
    name_in,
    report_again,
    save_positions,
    saved_game,
)
from arena.tournament.schedule import rounds
from arena.tournament.session import open_session
from arena.tournament.site.charts import Axis
from arena.tournament.site.highlights import Highlights
from arena.tournament.site.page_names import page_name
from arena.tournament.site.redaction import Redactor, public_plan
from arena.tournament.statistics.fixed_sample import ALPHA, difference_interval, holm, paired
from arena.tournament.statistics.sequential import Verdict
from arena.tournament.summary import LATE, BotStanding, Comparison, FirstFault, Summary, feedback
from arena.tournament.sweeping import sweep
from arena.tournament.tally import LESSONS, Tally

__all__ = [
    "ALPHA",
    "LATE",
    "LESSONS",
    "MOST_SUSPECTS",
    "RESULTS",
    "TOURNAMENT_BOARDS",
    "Axis",
    "BotCheck",
    "BotStanding",
    "Choice",
    "Comparison",
    "Contest",
    "Decision",
    "Diff",
    "Entrant",
    "FirstFault",
    "Game",
    "GamePhase",
    "Highlights",
    "History",
    "LateFault",
    "Memory",
    "Plan",
    "Redactor",
    "ReportFiles",
    "Results",
    "Round",
    "Run",
    "RunOptions",
    "RunProgress",
    "Score",
    "ShownProgress",
    "Student",
    "Summary",
    "Suspect",
    "SweepReport",
    "Tally",
    "TournamentReport",
    "Verdict",
    "checking",
    "compare",
    "confirm_mistakes",
    "cost_in_points",
    "describe_boards",
    "difference_interval",
    "entry_flags",
    "feedback",
    "find_partings",
    "holm",
    "list_runs",
    "markdown",
    "name_in",
    "open_session",
    "page_name",
    "paired",
    "plan_boards",
    "play_tournament",
    "public_plan",
    "read_options",
    "read_progress",
    "read_results",
    "report_again",
    "rounds",
    "save_positions",
    "saved_game",
    "so_far",
    "sweep",
    "table",
    "tournament_report",
    "unpack_record",
    "why_not_expected",
    "wording",
]
