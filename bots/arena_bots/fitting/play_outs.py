"""Play rival guesses to the end on one layout, with a quick bot that needs no weights."""

from itertools import islice, product
from random import Random
from typing import NamedTuple

from arena import Cell, Position, Simulation, View, living_cells, search_endgame
from arena_bots.lookahead import analyze_enough

ENDGAME = 100  # With this many layouts, a play-out scores the share that the search wins.
USUAL_SCORE = 0.6  # Roughly what a play-out scores once it has survived a guess.
SAFEST_TRIED = 8
ZERO_BONUS = 0.1  # A sure zero is worth about this share of a guess's safety.


class TooLarge(Exception):
    """A game has reached a position whose layouts cannot be counted."""


def promise(position: Position, cell: Cell) -> float:
    """A rule of thumb for a guess: its safety, and a little more if it may show a zero."""
    return (1 - position.risk(cell)) * (1 + ZERO_BONUS * position.zero_chance(cell))


def quick_guess(position: Position) -> Cell:
    """The most promising of the safest cells and the corners, and a living one if possible."""
    view = position.view
    corners = product((0, view.width - 1), (0, view.height - 1))
    cells = [cell for cell, _ in islice(position.analysis.guesses(), SAFEST_TRIED)]
    cells += [corner for corner in corners if corner in position.inland]
    return max(living_cells(position, cells) or cells, key=lambda cell: promise(position, cell))


def next_move(view: View) -> list[Cell] | Position:
    """The cells that are proven safe, or else the position in which to guess.

    Raises `TooLarge` if there is neither.
    """
    analysis = analyze_enough(view)
    if analysis.safe:
        return analysis.safe
    if analysis.too_large:
        raise TooLarge
    return Position(analysis)


class _Reached(NamedTuple):
    """A position in which a play-out had to guess."""

    guesses: list[Cell]  # Those that led to it.
    opened: frozenset[Cell]  # All that it had opened by then.


class PlayOuts:
    """Games from one view on one layout, which share their luck and most of their work."""

    def __init__(self, view: View, seed: int) -> None:
        self._view, self._seed = view, seed
        self._closed = frozenset(view.closed())
        self._scores: dict[tuple[str, ...], float] = {}
        self._reached: list[_Reached] = []

    def after(self, guess: Cell) -> float | None:
        """The score once `guess` has been survived, or None if it is a mine.

        Over the layouts, its mean is the quick bot's chance of winning. Raises `TooLarge`.
        """
        game = Simulation.from_view(self._view, Random(self._seed))
        return None if game.open(guess) == "exploded" else self._play_on(game, [guess])

    def _play_on(self, game: Simulation, guesses: list[Cell]) -> float:
        earlier = self._reached[::-1]
        while game.status == "playing":
            view = game.view
            rows = tuple(view.rows)
            if rows in self._scores:
                return self._scores[rows]
            move = _catch_up(view, earlier) or next_move(view)
            if isinstance(move, Position):
                self._reached.append(_Reached(guesses, self._closed & move.opened))
                self._scores[rows] = self._guess(game, move, guesses)
                return self._scores[rows]
            game.open(move)
        return 1.0

    def _guess(self, game: Simulation, position: Position, guesses: list[Cell]) -> float:
        if position.layouts <= ENDGAME and (play := search_endgame(position, width=2)):
            return play.wins / position.layouts
        guess = quick_guess(position)
        # Surviving is charged for and dying is refunded. That cancels on average, and takes most
        # of the guess's luck out of the score.
        risk = position.risk(guess)
        if game.open(guess) == "exploded":
            return USUAL_SCORE * (1 - risk)
        return self._play_on(game, [*guesses, guess]) - USUAL_SCORE * risk


def _catch_up(view: View, earlier: list[_Reached]) -> frozenset[Cell] | None:
    """Once an earlier game's guesses are open, all that it proved from them follows at once.

    That game is taken off the list.
    """
    for place, reached in enumerate(earlier):
        if None not in map(view.number, reached.guesses):
            return earlier.pop(place).opened
    return None
