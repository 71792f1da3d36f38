"""A class's contest, from the download to the grades. `running.py` is the way in."""

# mypy: implicit-reexport
from arena.contest.entry_list import EntryReport, list_entries
from arena.contest.ledger import Ledger
from arena.contest.options import ContestOptions
from arena.contest.publishing import for_its_author, hand_out
from arena.contest.running import checking_entry, play_contest
from arena.contest.terms import Terms
