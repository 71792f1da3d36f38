"""What the bot's tests share."""

from pathlib import Path

from arena_bots.lookahead.candidates import find_candidates
from arena_bots.lookahead.network import SHIPPED, read_networks
from arena_bots.lookahead.outcomes import likely_numbers
from arena_bots.lookahead.traps import Traps

NETWORKS = read_networks(SHIPPED)
RELEASED = str(Path(__file__).parents[2] / "samples" / "weights-1")  # Shipped with 1.0.0.


def candidates_in(position):
    return find_candidates(position, Traps(position))


def imagined(position, cell):
    """Return each position that opening `cell` may lead to."""
    afters = (position.showing(cell, number) for number in likely_numbers(position, cell))
    return list(filter(None, afters))
