"""Go through one player's game cell by cell, and judge each by what could have been known."""

from collections.abc import Iterator
from functools import cached_property

from arena.analysis import Analysis, analyze
from arena.game import BadInput, Cell, FirstClick, Label, Record, Status, Step, View
from arena.referee import Board
from arena.replay.verification import Unsound, rerun


class Replay:
    """One player's game. Its `outcome` is its `status`, unless a bot's `fault` ended it."""

    def __init__(self, record: Record, player: str, *, fault: str | None = None) -> None:
        try:
            race = rerun(record)
        except Unsound as error:
            raise BadInput(f"the record cannot be replayed: {error}") from None
        assert race.layout
        self.record = record
        self.player = player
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
        """What the player saw after that many steps."""
        board = self._first_board()
        board.open(cell for cell, _ in self._cells[:steps])
        return self._view_of(board)

    def views(self) -> Iterator[View]:
        """What the player saw before each step, and after the last."""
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
        board, start, steps = self._first_board(), self._layout.start, []
        safe = {start}  # Proofs add up, so few cells need an analysis.
        for cell, seconds in self._cells:
            if cell in safe:
                judged: Judgement = Label.PROVEN_SAFE, 0.0, 0.0
            else:
                analysis = analyze_with_start(self._view_of(board))
                judged = judge(analysis, cell, safe_on_offer=board.is_closed(start))
                safe.update(analysis.safe)
            board.open([cell])
            steps.append(Step(cell, seconds, *judged, exploded=board.status is Status.EXPLODED))
        return steps

    def _view_of(self, board: Board) -> View:
        start, first_click = self._layout.start, self.record.first_click
        return View(board.rows(), board.level.mines, start, first_click=first_click)

    def _first_board(self) -> Board:
        board = Board(self._layout.level, self._layout)
        if self.record.rules.safe_start:
            board.open([self._layout.start])
        return board


def analyze_with_start(view: View) -> Analysis:
    """Where a start cell that is still closed is known to be a zero, count as if it showed one."""
    rows = list(view.rows)
    if view.start and view.number(view.start) is None and view.first_click == FirstClick.ZERO:
        x, y = view.start
        rows[y] = f"{rows[y][:x]}0{rows[y][x + 1 :]}"
    return analyze(View(rows, view.mines))


def risks(view: View, analysis: Analysis) -> list[list[float | None]]:
    """The probabilities of `analysis`, in which a start cell that is still closed is safe."""
    rows = [row.copy() for row in analysis.probabilities]
    if view.start and view.number(view.start) is None:
        rows[view.start[1]][view.start[0]] = 0.0
    return rows


Judgement = tuple[Label, float | None, float | None]
"""A label, the cell's risk and the lowest risk on offer."""


def judge(analysis: Analysis, cell: Cell, *, safe_on_offer: bool = False) -> Judgement:
    """`safe_on_offer` tells of a safe cell that the numbers do not show: the start cell."""
    risk = analysis.probability(cell)
    if risk == 0:
        return Label.PROVEN_SAFE, risk, 0.0
    if analysis.safe or safe_on_offer:
        return Label.NEEDLESS_RISK, risk, 0.0
    lowest = analysis.probability(analysis.safest) if analysis.safest else None
    if risk == 1:
        return Label.NEEDLESS_RISK, risk, lowest
    return Label.UNKNOWN if risk is None else Label.FORCED_GUESS, risk, lowest
