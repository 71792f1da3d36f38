"""The assists: keep the server's analysis up with the board, and put it into words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import trio

from arena.client import Client
from arena.game import CLOSED, Cell, percent
from arena.protocol import AnalysisReply, Refused
from arena.terminal.board.picture import Picture
from arena.terminal.player_profile import Assist
from arena.terminal.window import Window

_RETRY_SECONDS = 1


class Objection(NamedTuple):
    """Cells that Guard would not open, and why."""

    cells: list[Cell]
    reason: str
    mine: Cell | None = None  # One of them that is proven to be a mine.


def safest_guess(analysis: AnalysisReply) -> Cell | None:
    """Return the first cell with the lowest risk, if a guess is needed."""
    if analysis.safe or analysis.too_large:
        return None
    rows = analysis.probabilities
    risk, y = min((min(filter(None, row), default=1), y) for y, row in enumerate(rows))
    return (rows[y].index(risk), y) if risk < 1 else None


@dataclass
class _Answer:
    opened: int  # Within a game, this count tells positions apart.
    analysis: AnalysisReply

    @cached_property
    def safest(self) -> Cell | None:
        return safest_guess(self.analysis)

    def risk(self, cell: Cell) -> float | None:
        return self.analysis.probabilities[cell[1]][cell[0]]


class Advisor:
    """The assists of one game. It asks for one analysis at a time, and drops an outdated one."""

    def __init__(self, window: Window, client: Client, assist: Callable[[], Assist]) -> None:
        self._window = window
        self._client = client
        self._state = client.state
        self._assist = assist
        self._answer: _Answer | None = None
        self._trouble = ""
        # Odds change with every move, but a proof holds for the rest of the game.
        self._safe: set[Cell] = set()
        self._mines: set[Cell] = set()

    @property
    def _on(self) -> bool:
        return self._assist() is not Assist.OFF and self._state.can_move

    @property
    def _current(self) -> _Answer | None:
        answer = self._answer
        return answer if answer and answer.opened == len(self._state.revealed) else None

    async def run(self) -> None:
        while True:
            await self._window.until(lambda: self._on and not self._current)
            opened = len(self._state.revealed)
            try:
                analysis = await self._client.analyze()
            except Refused as refusal:
                self._trouble = str(refusal)
                self._window.refresh()
                await trio.sleep(_RETRY_SECONDS)
                continue
            self._trouble = ""
            if opened == len(self._state.revealed):
                self._answer = _Answer(opened, analysis)
                self._safe.update(analysis.safe)
                self._mines.update(analysis.mines)
                self._window.refresh()

    async def objection(self, cells: list[Cell], called: str) -> Objection | None:
        """Return why Guard would not open `cells`, or None if it would.

        It waits for the analysis only if one of them is not proven yet. The answer refers to the
        riskiest of them as `called`.
        """
        if not self._state.revealed or self._safe.issuperset(cells):
            return None
        await self._window.until(
            lambda: not self._on or self._mines & set(cells) or self._current or self._trouble
        )
        if not self._on or self._safe.issuperset(cells):
            return None
        if mines := self._mines & set(cells):
            return Objection(cells, f"{called} is certainly a mine.", min(mines))
        if not (answer := self._current):
            return Objection(cells, f"the server could not check {called}.")
        if not answer.analysis.safe:
            return None
        risk = max(answer.risk(cell) or 0 for cell in cells)
        guess = f"a {percent(risk)} risk" if risk else "a guess"
        return Objection(cells, f"{called} is {guess}, and another cell is proven safe.")

    def annotate(self, picture: Picture) -> None:
        if not (self._on and self._assist().marks_cells and self._state.revealed):
            return
        picture.proven_safe, picture.proven_mines = self._safe, self._mines
        answer = self._current
        picture.safest = answer.safest if answer else None
        if self._assist() is Assist.BEST:
            picture.odds = answer.analysis.probabilities if answer else ()

    def suggestion(self, near: Cell) -> Cell | None:
        """Return the nearest other safe cell, or else the one with the lowest risk."""
        if not (self._on and self._assist().marks_cells and self._state.revealed):
            return None
        safe = [(x, y) for x, y in self._safe if self._state.rows[y][x] == CLOSED]
        if not safe:
            return self._current.safest if self._current else None
        return min(safe, key=lambda c: (c == near, abs(c[0] - near[0]) + abs(c[1] - near[1]), c))

    def summary(self, cursor: Cell) -> str:
        if not (self._on and self._state.revealed):
            return ""
        if not (answer := self._current):
            return f"No analysis: {self._trouble}." if self._trouble else "Thinking…"
        safe, marks_cells = len(answer.analysis.safe), self._assist().marks_cells
        if answer.analysis.too_large:
            return "This position is too large to count; only what is proven is known."
        if answer.safest:
            x, y = answer.safest
            where = "blue, underlined" if marks_cells else f"cell {x},{y}"
            lowest = percent(answer.risk(answer.safest) or 0)
            words = f"No cell is provably safe. Lowest risk: {lowest} ({where})."
        elif marks_cells:
            words = f"{safe} cell{' is' if safe == 1 else 's are'} proven safe."
        else:
            words = "A safe cell can be proven."
        if self._assist() is Assist.BEST and (risk := answer.risk(cursor)) is not None:
            words += f" Here: {percent(risk)}."
        return words
