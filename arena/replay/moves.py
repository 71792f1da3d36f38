"""Go through one player's game cell by cell, and judge each by what could have been known."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from arena.analysis import Analysis, analyze
from arena.game import BadInput, FirstClick, GameVerdict, Label, Record, Step, View
from arena.referee import Board
from arena.replay.costs import affordable, with_cost
from arena.replay.judging import judged_step
from arena.replay.verdict import verdict_of
from arena.replay.verification import Unsound, rerun


class Replay:
    """One player's game. Its `outcome` is its `status`, unless a bot's `fault` ended it.

    `reason` explains that fault.

    `printed` has what a bot printed in each turn, by the index of the turn's first step. A turn
    that ended the game without opening a cell comes after the last step.
    """

    def __init__(
        self,
        record: Record,
        player: str,
        *,
        fault: str | None = None,
        reason: str = "",
        printed: Mapping[int, str] | None = None,
    ) -> None:
        try:
            race = rerun(record)
        except Unsound as error:
            raise BadInput(f"the record cannot be replayed: {error}") from None
        assert race.layout
        self.record = record
        self.player = player
        self.reason = reason
        self.printed = printed or {}
        self.status = race.boards[player].status
        self.outcome = fault or str(self.status)
        self._layout = race.layout
        self._cells = [
            (cell, move.seconds)
            for move in race.moves
            if move.player == player
            for cell in move.cells
        ]

    def view(self, steps: int) -> View:
        """Return what the player saw after that many steps."""
        board = self._first_board()
        board.open(cell for cell, _ in self._cells[:steps])
        return self._view_of(board)

    def views(self) -> Iterator[View]:
        """Yield what the player saw before each step, and after the last."""
        board = self._first_board()
        yield self._view_of(board)
        for cell, _ in self._cells:
            board.open([cell])
            yield self._view_of(board)

    def probabilities(self, steps: int) -> list[list[float | None]]:
        view = self.view(steps)
        return risks(view, analyze_with_start(view))

    @cached_property
    def steps(self) -> list[Step]:
        """Each opened cell with its label. It has a cost only once `add_cost` has given it one."""
        board, start, steps = self._first_board(), self._layout.start, []
        mines = set(self._layout.mines)
        safe = {start}  # A cell that is proven safe stays so, and needs no further analysis.
        for cell, seconds in self._cells:
            if cell in safe:
                step = Step(cell, seconds, Label.PROVEN_SAFE, 0.0, 0.0, exploded=False)
            else:
                analysis, offer = analyze_with_start(self._view_of(board)), board.is_closed(start)
                step = judged_step(
                    analysis, cell, seconds, exploded=cell in mines, safe_on_offer=offer
                )
                safe.update(analysis.safe)
            board.open([cell])
            steps.append(step)
        return steps

    @property
    def verdict(self) -> GameVerdict:
        return verdict_of(self.outcome, self.steps)

    @property
    def guesses_to_cost(self) -> list[int]:
        """The indexes of the guesses that the budget allows to be evaluated, the last first."""
        return affordable(self.steps, self._layout.level)

    def add_cost(self, made: int, note: Callable[[str], object] | None = None) -> None:
        """Work out the cost of step `made`, one of `guesses_to_cost`. It may take seconds.

        `note` is called with a message if the engine must first be compiled.
        """
        view, start = self.view(made), self._layout.start
        closed_start = start if view.number(start) is None else None
        if closed_start and view.first_click != FirstClick.ZERO:
            return  # A view has no way to mark the start cell as safe without giving its number.
        self.steps[made] = with_cost(
            self.steps[made],
            _with_start(view),
            guesses=len(self.guesses_to_cost),
            closed_start=closed_start,
            note=note,
        )

    def _view_of(self, board: Board) -> View:
        start, first_click = self._layout.start, self.record.first_click
        return View(board.rows(), board.level.mines, start, first_click=first_click)

    def _first_board(self) -> Board:
        board = Board(self._layout.level, self._layout)
        if self.record.rules.safe_start:
            board.open([self._layout.start])
        return board


def analyze_with_start(view: View) -> Analysis:
    """Analyse `view`, using the knowledge that a start cell that is still closed is a zero."""
    return analyze(_with_start(view))


def _with_start(view: View) -> View:
    rows = list(view.rows)
    if view.start and view.number(view.start) is None and view.first_click == FirstClick.ZERO:
        x, y = view.start
        rows[y] = f"{rows[y][:x]}0{rows[y][x + 1 :]}"
    return View(rows, view.mines)


def risks(view: View, analysis: Analysis) -> list[list[float | None]]:
    """Return the probabilities of `analysis`, with a start cell that is still closed as safe."""
    rows = [row.copy() for row in analysis.probabilities]
    if view.start and view.number(view.start) is None:
        rows[view.start[1]][view.start[0]] = 0.0
    return rows
