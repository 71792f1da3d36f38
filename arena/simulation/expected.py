"""Score a game by the odds of each guess, and not by whether the guess happened to be safe.

A guess multiplies the score by its chance of being safe. If it was a mine, the layout is drawn
again so that it is not, and the bot plays on. This is importance sampling: weighted by the score,
the layout is still uniform given what the bot has seen. So the mean score of any bot is exactly its
clear rate.
"""

from fractions import Fraction
from hashlib import sha256
from heapq import nsmallest
from itertools import takewhile
from random import Random
from typing import Self

from arena.analysis import Analysis, analyze, part_around, quick_proofs
from arena.game import Cell, Revealed, Status, View
from arena.simulation.fixture import Fixture
from arena.simulation.stepping import TimedSimulation

_WORK_LIMIT = 500_000  # Twenty times what the hardest guess of a real game takes.
# Once the chance of surviving this far is lower, the rest is played as a plain game.
_HOPELESS = 0.01
_FEW_LAYOUTS = 2000  # With no more layouts than this, the whole board is redrawn, not a `Part`.


class RedrawRng:
    """The randomness of one board's redraws. It follows from the secret, so no bot can foresee it.

    As far as possible it is the same for every bot, so that they share their luck.
    """

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def for_guess(self, cell: Cell) -> Random:
        """Return the generator for one redraw. No cell is guessed twice, so each is independent."""
        return Random(self._secret + b"redraw %d,%d" % cell)

    def pick_inland(self, cells: list[Cell], count: int) -> list[Cell]:
        """Return the `count` of `cells` that come first in one random order of the whole board.

        Bots that guess in different places then still move the same mine. Reusing the order is
        fair, since it favours no inland cell over another.
        """
        return nsmallest(count, cells, lambda c: sha256(self._secret + b"order %d,%d" % c).digest())


class ScoredSimulation(TimedSimulation):
    """The game that a bot would have had if every guess had been safe, and its `score`.

    It is the same as the plain game up to the first mine that the plain game hits.
    """

    def __init__(self, fixture: Fixture, rng: RedrawRng | None = None) -> None:
        super().__init__(fixture)
        self._rng = rng or RedrawRng(fixture.secret)
        self._weight = Fraction(1)
        self._safe: set[Cell] = set()  # A cell that is proven safe stays so, and needs no analysis.
        self._survival_chance = 1.0  # The product of the guesses' safeties, as the bot saw them.

    @property
    def score(self) -> Fraction:
        return self._weight if self.status is Status.CLEARED else Fraction(0)

    def copy(self) -> Self:
        """Return an independent game with the same score so far, and the same rng."""
        twin = super().copy()
        twin._safe = self._safe.copy()
        return twin

    def _open(self, cells: list[Cell]) -> tuple[list[Cell], list[Revealed]]:
        board = self._board
        played: list[Cell] = []
        revealed: list[Revealed] = []
        while board.status is Status.PLAYING and (cells := list(filter(board.is_closed, cells))):
            opening = board.open(self._next_cells(cells))
            played += opening.played
            revealed += opening.revealed
        return played, revealed

    def _next_cells(self, cells: list[Cell]) -> list[Cell]:
        """Return the leading `cells` that can be opened together: the safe ones, or one guess.

        The choice to stop redrawing must depend only on what the bot has seen. The score depends on
        the hidden mines, so stopping by the score would bias the mean.
        """
        if self._survival_chance < _HOPELESS:
            return cells
        if not self._board.opened:
            return cells[:1]  # The mines were laid around it.
        if cells[0] not in self._safe:
            view = View(self._board.rows(), self._board.level.mines)
            self._safe.update(quick_proofs(view, cells, _WORK_LIMIT))
            if cells[0] not in self._safe:
                analysis = analyze(view, work_limit=_WORK_LIMIT)
                self._safe.update(analysis.safe)
                if cells[0] not in self._safe:
                    self._survive(cells[0], analysis)
                    return cells[:1]
        return list(takewhile(self._safe.__contains__, cells))

    def _survive(self, guess: Cell, analysis: Analysis) -> None:
        """Multiply the score by the safety of `guess`, and redraw the layout if it is a mine.

        If it is a proven mine, or the position is too large to count, stop redrawing instead.
        """
        risk = analysis.probability(guess)
        if analysis.layouts is None or risk is None or risk == 1:
            self._survival_chance = 0  # It is too large to count, or the cell is a proven mine.
            return
        self._survival_chance *= 1 - risk
        mines = set(self._mines)
        if analysis.layouts <= _FEW_LAYOUTS:
            # With few inland cells, a `Part`'s safety would vary widely with its mine count.
            self._weight *= Fraction(round(analysis.layouts * (1 - risk)), analysis.layouts)
            if guess in mines:
                safe = [layout for layout in analysis.list_layouts() if guess not in layout]
                (drawn,) = self._rng.for_guess(guess).sample(safe, 1)
                self._lay(analysis.mines + drawn)
        else:
            part = part_around(guess, analysis, mines)
            self._weight *= part.safety
            if self._weight and guess in mines:
                self._lay(part.redraw(mines, self._rng.for_guess(guess), self._rng.pick_inland))
