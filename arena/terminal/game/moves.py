"""Send the player's moves in order, so that the keys wait for neither the server nor Guard."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf

import trio

from arena.game import CLOSED, Cell, Mark, neighbours
from arena.protocol import Code, Refused
from arena.terminal.drawing.text import sentence
from arena.terminal.game.advisor import Advisor, Objection
from arena.terminal.game.stay import Stay

_FLUSH_SECONDS = 2
_REPLY_SECONDS = 0.015  # A near server answers within this, and then one frame shows it all.


class Moves:
    """Sends the player's opens and marks to the server, in order."""

    def __init__(self, stay: Stay, advisor: Advisor) -> None:
        self.objection: Objection | None = None  # Guard's question, until it is answered.
        self.remark = ""  # Why the last move did nothing.
        self.clicks = 0  # Opens, marks and chords, even those that did nothing.
        self._window = stay.window
        self._client = stay.client
        self._state = stay.state
        self._profile = stay.profile
        self._advisor = advisor
        self._waiting: deque[Callable[[], Awaitable[object]]] = deque()

    def open(self, cell: Cell) -> None:
        """Open a closed cell, or chord an open one."""
        self._add(partial(self._open, cell))

    def overrule(self, objection: Objection) -> None:
        self._add(partial(self._client.open, objection.cells))

    def mark(self, cell: Cell) -> None:
        self._add(partial(self._mark, cell))

    def resign(self) -> None:
        self._add(self._client.resign)

    def erase_unwanted_questions(self) -> None:
        if not self._profile.settings.question_marks:
            for cell, mark in self._state.marks.items():
                if mark is Mark.QUESTION:
                    self._add(partial(self._client.mark, cell, Mark.NONE))

    async def run(self) -> None:
        while True:
            await self._window.until(lambda: self._waiting)
            try:
                if self._state.can_move:
                    await self._waiting[0]()
            except Refused as refusal:
                if refusal.code not in (Code.STALE, Code.NOT_RACING):  # The page shows those.
                    self.remark = sentence(refusal)
            self._waiting.popleft()
            self._window.hold_until = -inf
            if self.objection:
                self._waiting.clear()  # They were made in the belief that the cell had opened.
            self._window.refresh()

    async def flush(self) -> None:
        """Let the last moves reach the server before the player leaves."""
        with trio.move_on_after(_FLUSH_SECONDS):
            await self._window.until(lambda: not (self._waiting and self._can_send))

    @property
    def _can_send(self) -> bool:
        return self._state.can_move and self._state.connected

    def _add(self, move: Callable[[], Awaitable[object]]) -> None:
        if self._can_send:
            self._waiting.append(move)
            self._window.hold_until = trio.current_time() + _REPLY_SECONDS

    async def _open(self, cell: Cell) -> None:
        self.clicks += 1
        if not self.is_closed(cell):
            await self._chord(cell)
        elif self._state.marks.get(cell) is Mark.FLAG:
            self.remark = "That cell is flagged; press f to take the flag off."
        else:
            await self._open_past_guard([cell], "that cell")

    async def _chord(self, cell: Cell) -> None:
        (x, y), rows = cell, self._state.rows
        closed = list(filter(self.is_closed, neighbours(x, y, len(rows[0]), len(rows))))
        others = [near for near in closed if self._state.marks.get(near) is not Mark.FLAG]
        if not others:
            return
        number, flags = int(rows[y][x]), len(closed) - len(others)
        if flags == number:
            await self._open_past_guard(others, "a cell of that chord")
        else:
            self.remark = f"A chord needs as many flags as its number: that {number} has {flags}."

    async def _open_past_guard(self, cells: list[Cell], called: str) -> None:
        if objection := await self._advisor.objection(cells, called):
            self.objection = objection
        else:
            await self._client.open(cells)

    async def _mark(self, cell: Cell) -> None:
        self.clicks += 1
        if self.is_closed(cell):
            await self._client.mark(cell, self.next_mark(cell))

    def next_mark(self, cell: Cell) -> Mark:
        mark = self._state.marks.get(cell)
        if mark is Mark.FLAG and self._profile.settings.question_marks:
            return Mark.QUESTION
        return Mark.NONE if mark else Mark.FLAG

    def is_closed(self, cell: Cell) -> bool:
        return self._state.rows[cell[1]][cell[0]] == CLOSED
