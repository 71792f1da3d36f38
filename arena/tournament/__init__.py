"""Tournaments, comparisons and sweeps: tallies and verdicts. `run.py` is the way in."""

# mypy: implicit-reexport
from arena.tournament.documents import FEW_BOTS, TournamentReport, all_rivals, standings_document
from arena.tournament.highlights import Highlights, standing_blocks
from arena.tournament.run import compare, play_tournament, write_standings
from arena.tournament.saved_runs import Run, list_runs, report_again, save_training_data, saved_game
from arena.tournament.site_pages import site_kind
from arena.tournament.summary import Comparison, Summary, for_one_bot, public_summary
from arena.tournament.sweeps import sweep
from arena.tournament.tally import LESSONS, Tally
from arena.tournament.verdict import saved_tally
