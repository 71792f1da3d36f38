"""The ways to guess, in the order in which they are tried, and which of them are in use."""

from dataclasses import dataclass

from arena import Cell, Position, fifty_fifties, search_endgame, unbeatable_cells
from arena_bots.lookahead.candidates import candidates
from arena_bots.lookahead.network import read_networks
from arena_bots.lookahead.shortlist import shortlist
from arena_bots.lookahead.traps import Traps
from arena_bots.lookahead.two_step import best_guess

ENDGAME = 2000  # By default, the most layouts that are searched to the end.
LARGEST_ENDGAME = 50_000  # The search declines more layouts than this.
SEARCH_WIDTH = 2  # The cells tried for each move after the first.
SEARCH_BUDGET = 250_000


@dataclass(kw_only=True)
class Guesser:
    """Guesses as the bot's parameters say. Raises `ValueError` for a bad one."""

    weights: str
    fifty_fifties: bool
    endgame: int
    networks: bool
    look_ahead: bool

    def __post_init__(self) -> None:
        if type(self.endgame) is not int or not 0 <= self.endgame <= LARGEST_ENDGAME:
            raise ValueError(f"`endgame` is a number of layouts, from 0 to {LARGEST_ENDGAME}")
        for name in "fifty_fifties", "networks", "look_ahead":
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"`{name}` is true or false, not {getattr(self, name)!r}")
        if self.networks:
            read_networks(self.weights)  # Report a bad folder at once, not at the first guess.

    def guess(self, position: Position) -> Cell:
        if self.fifty_fifties and (unbeatable := unbeatable_cells(position)):
            return unbeatable[0]
        if position.layouts <= self.endgame and (
            play := search_endgame(position, width=SEARCH_WIDTH, budget=SEARCH_BUDGET)
        ):
            return play.cell
        # Neither half of this chain is proven best, but putting it off loses more than it gains.
        chain = next(iter(fifty_fifties(position)), None) if self.fifty_fifties else None
        if not self.networks:
            return (chain or candidates(position, Traps(position)))[0]
        networks = read_networks(self.weights)
        if not self.look_ahead:
            return next(iter(shortlist(position, Traps(position), networks.glance, chain)))
        return best_guess(position, networks, chain)
