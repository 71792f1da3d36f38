"""Read the mouse on a board: a click, a hold or a drag."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.game import Cell
from arena.terminal.board.viewport import Viewport
from arena.terminal.window import Gesture, Mouse

HOLD_SECONDS = 0.4
_WHEEL = {Gesture.WHEEL_UP: -2, Gesture.WHEEL_DOWN: 2}


class Click(NamedTuple):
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

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._press: _Press | None = None

    def pending(self, now: float) -> Click | None:
        """The click that letting go would make."""
        press = self._press
        return Click(press.cell, now >= press.marks_from) if press and press.cell else None

    def take(self, mouse: Mouse) -> Click | None:
        viewport, cell = self._viewport, self._viewport.cell_at(mouse.x, mouse.y)
        match mouse.gesture:
            case Gesture.LEFT_PRESS | Gesture.RIGHT_PRESS:
                wait = HOLD_SECONDS if mouse.gesture is Gesture.LEFT_PRESS else 0
                self._press = _Press(cell, mouse.x, mouse.y, mouse.at + wait) if cell else None
                viewport.cursor = cell or viewport.cursor
            case Gesture.DRAG if self._press and (cell is None or cell != self._press.cell):
                self._drag(self._press, mouse)
            case Gesture.RELEASE:
                click, self._press = self.pending(mouse.at), None
                return click if click and click.cell == cell else None
            case Gesture.WHEEL_UP | Gesture.WHEEL_DOWN:
                viewport.scroll(0, _WHEEL[mouse.gesture])
        return None

    def _drag(self, press: _Press, mouse: Mouse) -> None:
        width, height = self._viewport.zoom
        right, down = int((press.x - mouse.x) / width), int((press.y - mouse.y) / height)
        press.cell, press.x, press.y = None, press.x - right * width, press.y - down * height
        self._viewport.scroll(right, down)
