"""The moment after a board is decided: the mine flickers, or green code rains."""

from random import Random

import trio

from arena.client import RoomState
from arena.game import Status
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import FOREST, GREEN, STRONG, Style
from arena.terminal.window import Window

_SECONDS = {Status.EXPLODED: 1.6, Status.CLEARED: 2.5}
_FLICKER_SECONDS = 0.2  # Under three flashes a second, the limit for photosensitive eyes.
_FRAME_SECONDS = 0.06
_CODE = "01{}<>=;&$%#"


class EndAnimation:
    """The short animation at the end of a game."""

    def __init__(self, window: Window, state: RoomState) -> None:
        self._window = window
        self._state = state
        self._began: float | None = None
        self._done = state.status in _SECONDS  # An ending is not shown twice.

    @property
    def running(self) -> bool:
        return self._state.status in _SECONDS and not self._done

    async def run(self) -> None:
        await self._window.until(lambda: self.running)
        self._began = trio.current_time()
        await trio.sleep(_SECONDS[self._state.status or Status.CLEARED])
        self.skip()

    def skip(self) -> None:
        self._done = True
        self._window.refresh()

    def hit_is_lit(self, now: float) -> bool:
        return not self.running or int(self._age(now) / _FLICKER_SECONDS) % 2 == 0

    def paint(self, sheet: Sheet, sky: Rect) -> None:
        if not self.running:
            return
        sheet.repaint_in(_FRAME_SECONDS)
        if self._state.status is Status.CLEARED:
            share = self._age(sheet.now) / _SECONDS[Status.CLEARED]
            for x in range(sky.left, sky.right, 2):
                _paint_streak(sheet, sky, x, share)

    def _age(self, now: float) -> float:
        return 0 if self._began is None else now - self._began


def _paint_streak(sheet: Sheet, sky: Rect, x: int, share: float) -> None:
    """Paint one column's streak. It is seeded by `x`, and falls out of sight by the end."""
    random = Random(x)
    length = random.randint(sky.height // 3, sky.height) + 1
    starts, lasts = random.uniform(0, 0.4), random.uniform(0.4, 0.6)
    head = int((share - starts) / lasts * (sky.height + length))
    for y in range(max(head - length, 0), min(head, sky.height)):
        look = STRONG if y == head - 1 else Style(GREEN if head - y < length / 2 else FOREST)
        sheet.put(x, sky.top + y, _CODE[hash((x, y, head // 3)) % len(_CODE)], look)
