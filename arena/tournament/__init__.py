"""Which games to play, running them, their statistics and reports. `run.py` is the way in."""

from arena.tournament.checking import BotCheck, checking
from arena.tournament.game import Game, LateFault, unpack_record
from arena.tournament.outputs import ReportFiles
from arena.tournament.parting import Diff, diff
from arena.tournament.progress import ShownProgress
from arena.tournament.report import table, wording
from arena.tournament.results_format import RESULTS
from arena.tournament.run import compare, run_tournament
from arena.tournament.saved_runs import Run, list_runs, report_again, save_positions, saved_game
from arena.tournament.statistics.sequential import Verdict
from arena.tournament.summary import LATE, Comparison, Summary

__all__ = [
    "LATE",
    "RESULTS",
    "BotCheck",
    "Comparison",
    "Diff",
    "Game",
    "LateFault",
    "ReportFiles",
    "Run",
    "ShownProgress",
    "Summary",
    "Verdict",
    "checking",
    "compare",
    "diff",
    "list_runs",
    "report_again",
    "run_tournament",
    "save_positions",
    "saved_game",
    "table",
    "unpack_record",
    "wording",
]
