"""Which games to play, running them, their statistics and reports."""

from arena.tournament.game import Game, play_game, unpack_record
from arena.tournament.plan import Plan, enter
from arena.tournament.pools.cluster import cluster_pool
from arena.tournament.pools.local import local_pool
from arena.tournament.pools.pool import Pool
from arena.tournament.report import table, wording
from arena.tournament.report.csv_rows import CsvRows
from arena.tournament.report.markdown import markdown
from arena.tournament.report.summary import Comparison, Summary
from arena.tournament.report.tally import LESSONS, Tally
from arena.tournament.results import RESULTS, open_results, read_results
from arena.tournament.schedule import rounds
from arena.tournament.statistics.sequential import Verdict

__all__ = [
    "LESSONS",
    "RESULTS",
    "Comparison",
    "CsvRows",
    "Game",
    "Plan",
    "Pool",
    "Summary",
    "Tally",
    "Verdict",
    "cluster_pool",
    "enter",
    "local_pool",
    "markdown",
    "open_results",
    "play_game",
    "read_results",
    "rounds",
    "table",
    "unpack_record",
    "wording",
]
