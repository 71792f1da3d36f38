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
    gesture: Gesture
    cell: Cell | None  # None once it has become a drag.
    x: int
    y: int
    marks_from: float
    acts: bool = True  # If False, it can only become a drag or half of a chord.


class Pointer:
    """Turns gestures into clicks. A press acts only on release, as it may yet become a drag."""

    def __init__(
        self,
        viewport: Viewport,
        is_closed: Callable[[Cell], bool],
        left_chords: Callable[[], bool] = lambda: False,
    ) -> None:
        self._viewport = viewport
        self._is_closed = is_closed
        self._left_chords = left_chords
        self._press: _Press | None = None

    def pending(self, now: float) -> Click | None:
        """Return the click that letting go now would make."""
        press = self._press
        if press and press.cell and press.acts:
            return Click(press.cell, now >= press.marks_from)
        return None

    def held(self, now: float) -> float:
        """Return how far a held button has come towards marking, from 0 to 1."""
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
            return _Press(mouse.gesture, cell, mouse.x, mouse.y, mouse.at + wait)
        # On a number, the middle button or both buttons chord, however long they are held.
        left = mouse.gesture is Gesture.LEFT_PRESS
        both = self._press is not None and self._press.gesture is not mouse.gesture
        chords = both or mouse.gesture is Gesture.MIDDLE_PRESS or (left and self._left_chords())
        return _Press(
            mouse.gesture, cell, mouse.x, mouse.y, inf if chords else mouse.at, chords or not left
        )

    def _drag(self, press: _Press, mouse: Mouse) -> None:
        width, height = self._viewport.zoom
        right, down = int((press.x - mouse.x) / width), int((press.y - mouse.y) / height)
        press.cell, press.x, press.y = None, press.x - right * width, press.y - down * height
        self._viewport.scroll(right, down)
