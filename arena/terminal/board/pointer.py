"""Read the mouse on a board: a click, a hold or a drag."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from arena.game import Cell
from arena.terminal.board.viewport import Viewport
from arena.terminal.window import Gesture, Mouse

HOLD_SECONDS = 0.4
_WHEEL = {Gesture.WHEEL_UP: -2, Gesture.WHEEL_DOWN: 2}


class Click(NamedTuple):
    """What the mouse does to a cell: it `marks` it, or else opens it."""

    cell: Cell
    marks: bool


@dataclass
class _Press:
    cell: Cell | None  # None once it has become a drag.
    x: int
    y: int
    marks_from: float


class Pointer:
    """Nothing happens until the button is let go, since until then it may become a drag."""

    def __init__(self, viewport: Viewport, is_closed: Callable[[Cell], bool]) -> None:
        self._viewport = viewport
        self._is_closed = is_closed
        self._press: _Press | None = None

    def pending(self, now: float) -> Click | None:
        """The click that letting go would make."""
        press = self._press
        return Click(press.cell, now >= press.marks_from) if press and press.cell else None

    def held(self, now: float) -> float:
        """How far a held button has come towards marking, from 0 to 1."""
        if not (self._press and self._press.cell):
            return 0
        return min(max(1 - (self._press.marks_from - now) / HOLD_SECONDS, 0), 1)

    def take(self, mouse: Mouse) -> Click | None:
        viewport, cell = self._viewport, self._viewport.cell_at(mouse.x, mouse.y)
        match mouse.gesture:
            case Gesture.LEFT_PRESS | Gesture.MIDDLE_PRESS | Gesture.RIGHT_PRESS:
                self._press = self._pressed(cell, mouse) if cell else None
                viewport.cursor = cell or viewport.cursor
            case Gesture.DRAG if self._press and (cell is None or cell != self._press.cell):
                self._drag(self._press, mouse)
            case Gesture.RELEASE:
                click, self._press = self.pending(mouse.at), None
                return click if click and click.cell == cell else None
            case Gesture.WHEEL_UP | Gesture.WHEEL_DOWN:
                viewport.scroll(0, _WHEEL[mouse.gesture])
        return None

    def _pressed(self, cell: Cell, mouse: Mouse) -> _Press | None:
        if self._is_closed(cell):
            if mouse.gesture is Gesture.MIDDLE_PRESS:
                return None
            wait = HOLD_SECONDS if mouse.gesture is Gesture.LEFT_PRESS else 0
        else:
            # A number chords however long it is held, and under both buttons too.
            right_alone = mouse.gesture is Gesture.RIGHT_PRESS and not self._press
            wait = 0 if right_alone else inf
        return _Press(cell, mouse.x, mouse.y, mouse.at + wait)

    def _drag(self, press: _Press, mouse: Mouse) -> None:
        width, height = self._viewport.zoom
        right, down = int((press.x - mouse.x) / width), int((press.y - mouse.y) / height)
        press.cell, press.x, press.y = None, press.x - right * width, press.y - down * height
        self._viewport.scroll(right, down)
