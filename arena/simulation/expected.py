"""Score a game without its luck: by the odds of each guess, and not by how it fell.

A guess multiplies the score by its chance of being safe. If it was a mine, the layout is drawn
again so that it is not, and the bot plays on. Weighted by the score, the layout is then once more
uniform given what the bot has seen. So the mean score of any bot is exactly its clear rate.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import takewhile
from random import Random

from arena.analysis import Analysis, analyze, part_around
from arena.game import Cell, Revealed, Status, View
from arena.simulation.fixture import Fixture
from arena.simulation.stepping import TimedSimulation

_WORK_LIMIT = 500_000  # Twenty times what the hardest guess of a real game takes.
_HOPELESS = 0.01  # Below this chance of having come so far, a game is not worth the analyses.


class ScoredSimulation(TimedSimulation):
    """The game that a bot would have had if every guess had held, and its `score`.

    It is the plain game until that explodes. `dice` gives the randomness for a cell's redraw.
    """

    def __init__(self, fixture: Fixture, dice: Callable[[Cell], Random] | None = None) -> None:
        super().__init__(fixture)
        # No cell is guessed twice, so each redraw is independent of the others. No bot can foresee
        # it, and two bots that make the same guess in the same position get the same one.
        self._dice = dice or (lambda cell: Random(fixture.secret + b"redraw %d,%d" % cell))
        self._weight = Fraction(1)
        self._hope = 1.0  # The product of the safeties that the bot could see.

    @property
    def score(self) -> Fraction:
        return self._weight if self.status is Status.CLEARED else Fraction(0)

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
        """The first of `cells` that can be opened together: those that are safe, or one guess.

        Whether the layout is left to decide depends only on what the bot has seen. If it depended
        on the score, which knows the hidden mines, the mean would be off.
        """
        if self._hope < _HOPELESS:
            return cells
        if not self._board.opened:
            return cells[:1]  # The mines were laid around it.
        view = View(self._board.rows(), self._board.level.mines)
        analysis = analyze(view, work_limit=0)
        if any(analysis.probability(cell) != 0 for cell in cells):
            analysis = analyze(view, work_limit=_WORK_LIMIT)
        if safe := list(takewhile(lambda cell: analysis.probability(cell) == 0, cells)):
            return safe
        if analysis.too_large:
            self._hope = 0
        else:
            self._survive(cells[0], analysis)
        return cells[:1]

    def _survive(self, guess: Cell, analysis: Analysis) -> None:
        """Charge for `guess` and make it safe, unless it has no chance."""
        risk = analysis.probability(guess)
        assert risk is not None
        self._hope *= 1 - risk
        if risk == 1:
            return
        mines = set(self._mines)
        part = part_around(guess, analysis, mines)
        self._weight *= part.safety
        if self._weight and guess in mines:
            self._lay(part.redraw(mines, self._dice(guess)))
