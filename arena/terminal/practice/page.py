"""The page of one puzzle: first the question, and then the explained answer."""

from functools import partial

import trio

from arena.game import Cell, Mark
from arena.puzzles import Puzzle
from arena.terminal.board.explanation import NEXT_STEP, Explanation, Slide
from arena.terminal.board.keys import steer
from arena.terminal.board.page import paint_message
from arena.terminal.board.picture import Picture
from arena.terminal.board.pointer import Click, Pointer
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing.key_bar import Shortcut, paint_keys
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BAD, GOOD, NOTICE, QUIET, STRONG
from arena.terminal.drawing.text import Line
from arena.terminal.practice.answers import explain_answer, task
from arena.terminal.window import LEAVING, Mouse, Window

_GIVE_UP = Shortcut("g", "give up")
_LEAVE = Shortcut("Esc", "menu")
_ASKING_KEYS = [Shortcut("Space", "open"), Shortcut("f", "flag"), _GIVE_UP, _LEAVE]
_ANSWERED_KEYS = [Shortcut(NEXT_STEP, "next step"), Shortcut("Enter", "next puzzle"), _LEAVE]


class PuzzlePage:
    """One puzzle. `source` says where it is from, and `note` is shown under the board."""

    def __init__(self, window: Window, puzzle: Puzzle, source: str, note: str) -> None:
        view = puzzle.view
        self._window = window
        self._puzzle = puzzle
        self._source = source
        self._note = note
        self._viewport = Viewport(view.width, view.height, self._first_cursor())
        self._pointer = Pointer(self._viewport, self._is_closed)
        self._flags: set[Cell] = set()
        self._explanation = Explanation([Slide("Your move", task(puzzle))])
        self._answer: Cell | None = None
        self._verdict: Line = []
        self._is_answered = False

    async def ask(self) -> bool | None:
        """Return whether the answer is right, or None if the player leaves without giving one."""
        while (event := await self._window.event(self._paint)) not in LEAVING:
            self._verdict = []
            if event == _GIVE_UP.key:
                return False
            if isinstance(event, Mouse):
                click = self._pointer.take(event)
            elif event in (" ", "enter", "f", "F"):
                click = Click(self._viewport.cursor, marks=event in ("f", "F"))
            else:
                self._browse(event)
                continue
            if click and self._opens(click):
                self._answer = click.cell
                return self._puzzle.is_solved_by([click.cell])
        return None

    async def explain(self, note: str) -> bool:
        """Explain the answer, and return whether the player wants another puzzle."""
        explaining = partial(explain_answer, self._puzzle, self._answer)
        verdict, slides = await trio.to_thread.run_sync(explaining, abandon_on_cancel=True)
        look = GOOD if self._answer in self._puzzle.answers else BAD if self._answer else NOTICE
        self._verdict, self._note, self._is_answered = [(verdict, look)], note, True
        self._explanation = Explanation(slides)
        while (event := await self._window.event(self._paint)) not in (*LEAVING, "enter"):
            if isinstance(event, Mouse):
                self._pointer.take(event)  # It only scrolls now.
            else:
                self._browse(event)
        return event == "enter"

    def _browse(self, key: str) -> None:
        if key == NEXT_STEP:
            self._explanation.advance()
        else:
            steer(self._viewport, key)

    def _opens(self, click: Click) -> bool:
        """Return whether `click` is an answer. If it is a flag, place it or take it off."""
        if not self._is_closed(click.cell):
            self._verdict = [("That cell is open; choose a closed one.", NOTICE)]
        elif click.marks:
            self._flags ^= {click.cell}
        elif click.cell in self._flags:
            self._verdict = [("That cell is flagged; press f to take the flag off.", NOTICE)]
        else:
            return True
        return False

    def _is_closed(self, cell: Cell) -> bool:
        return self._puzzle.view.number(cell) is None

    def _first_cursor(self) -> Cell:
        """Start on a number that touches a closed cell, so that a stray key is not an answer."""
        view = self._puzzle.view
        edge = (near for cell in view.closed() for near in view.neighbours(cell))
        return next((cell for cell in edge if not self._is_closed(cell)), (0, 0))

    def _paint(self, sheet: Sheet) -> None:
        view = self._puzzle.view
        picture = Picture(view.rows, dict.fromkeys(self._flags, Mark.FLAG))
        title = f"{view.mines} mines" + (f", {len(self._flags)} flagged" if self._flags else "")
        panels = self._explanation.paint(sheet, self._viewport, picture, title, cursor=True)
        header = [("Practice", STRONG), (f": {self._source}", QUIET)]
        sheet.centre(panels.header, panels.header.top, header)
        paint_message(sheet, panels.message, [self._verdict, [(self._note, QUIET)]])
        paint_keys(sheet, _ANSWERED_KEYS if self._is_answered else _ASKING_KEYS)
