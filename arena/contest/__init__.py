"""A class's contest, from the download to the grades. `running.py` is the way in."""

from arena.contest.entry_list import EntryReport, list_entries
from arena.contest.publishing import Handouts
from arena.contest.running import checking_entry, report, run_tournament
from arena.contest.terms import Terms

__all__ = [
    "EntryReport",
    "Handouts",
    "Terms",
    "checking_entry",
    "list_entries",
    "report",
    "run_tournament",
]
