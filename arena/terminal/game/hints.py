"""Hints: ask the server for a proof, and keep it on show until the board changes."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from arena.client import Client
from arena.game import Cell, Proof, percent
from arena.protocol import AnalysisReply, Refused
from arena.terminal.board.explanation import (
    NEXT_STEP,
    Explanation,
    Slide,
    place,
    proof_slides,
    unproven_slide,
)
from arena.terminal.drawing.key_bar import Shortcut
from arena.terminal.drawing.text import sentence
from arena.terminal.game.advisor import safest_guess
from arena.terminal.window import Window

HINT = Shortcut(NEXT_STEP, "hint")
WHY = Shortcut("w", "why")


class _Question(NamedTuple):
    cell: Cell | None  # None asks for any safe cell.
    gently: bool  # Whether the answer starts by only pointing at the numbers.


class _Answer(NamedTuple):
    question: _Question
    opened: int  # Within a game, this count tells positions apart.
    explanation: Explanation


class Hints:
    """The hints of one game. `flush` waits for the moves that were made before a question."""

    def __init__(
        self, window: Window, client: Client, flush: Callable[[], Awaitable[None]]
    ) -> None:
        self.were_given = False
        self._window = window
        self._client = client
        self._state = client.state
        self._flush = flush
        self._question: _Question | None = None
        self._answer: _Answer | None = None

    @property
    def is_waiting(self) -> bool:
        return self._question is not None

    @property
    def shown(self) -> Explanation | None:
        answer, state = self._answer, self._state
        is_current = answer and answer.opened == len(state.revealed) and not state.over
        return answer.explanation if answer and is_current else None

    def next(self) -> None:
        """Go on with the hint that is shown, or ask for one."""
        if self.shown:
            self.shown.advance()
        elif not self.is_waiting:
            self._ask(_Question(None, gently=True))

    def why(self, cell: Cell | None) -> None:
        """Ask for the proof of `cell`, or of any safe cell. Asking again goes on with it."""
        question = _Question(cell, gently=False)
        if self.shown and self._answer and self._answer.question == question:
            self.shown.advance()
        else:
            self._ask(question)

    def close(self) -> None:
        self._question = self._answer = None

    async def run(self) -> None:
        while True:
            await self._window.until(lambda: self._question)
            await self._flush()
            if question := self._question:
                await self._answer_to(question)

    def _ask(self, question: _Question) -> None:
        self._question, self._answer = question, None
        self._window.refresh()

    async def _answer_to(self, question: _Question) -> None:
        opened = len(self._state.revealed)
        try:
            slides, helps = await self._slides(question)
        except Refused as refusal:
            slides, helps = [Slide("No hint", sentence(refusal))], False
        if question is self._question:
            self._question, self._answer = None, _Answer(question, opened, Explanation(slides))
            self.were_given |= helps and self.shown is not None
            self._window.refresh()

    async def _slides(self, question: _Question) -> tuple[list[Slide], bool]:
        """Return the answer, and whether it tells the player anything about the mines."""
        cell, view = question.cell, self._state.view
        if not (view and self._state.revealed):
            return [Slide("No hint yet", "The first cell is always safe.")], False
        if cell and view.number(cell) is not None:
            text = f"{place(cell)} is open. Put the cursor on a closed cell to ask about it."
            return [Slide("No hint", text)], False
        if proof := await self._client.explain(cell):
            return [
                *([_where_to_look(proof)] if question.gently else []),
                *proof_slides(proof),
            ], True
        analysis = await self._client.analyze()
        if cell:
            return [unproven_slide(cell, analysis.probabilities[cell[1]][cell[0]])], True
        return [_lowest_risk(analysis)], True


def _where_to_look(proof: Proof) -> Slide:
    numbers = list(dict.fromkeys(number for step in proof.steps for number in step.numbers))
    clues = [f"the marked number{'s' if numbers[1:] else ''}"] if numbers else []
    if any(step.total for step in proof.steps):
        clues.append("how many mines are left")
    return Slide("Hint", f"A cell can be proven safe. Look at {', and at '.join(clues)}.", numbers)


def _lowest_risk(analysis: AnalysisReply) -> Slide:
    if not (cell := safest_guess(analysis)):
        return Slide("No proof", "No safe cell was found, and the position is too large to count.")
    risk = percent(analysis.probabilities[cell[1]][cell[0]] or 0)
    text = f"No cell is provably safe. The lowest risk is {risk}, at {place(cell)}."
    return Slide("No proof", text, [cell])
