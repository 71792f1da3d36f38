"""Where pages meet the player: a page offers a painter, and gets the next key or click."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import NamedTuple

import trio

from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BANNER, NOTICE
from arena.terminal.drawing.text import fit, wrap

SMALLEST = 30, 10
LEAVING = "esc", "q"
_MOST_NOTICES = 3


class Gesture(Enum):
    """What the mouse did."""

    LEFT_PRESS = auto()
    MIDDLE_PRESS = auto()
    RIGHT_PRESS = auto()
    DRAG = auto()
    RELEASE = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


class Mouse(NamedTuple):
    """A gesture at a column and row of the screen, and its time."""

    gesture: Gesture
    x: int
    y: int
    at: float


Input = str | Mouse
"""A key goes by urwid's name for it."""

Painter = Callable[[Sheet], None]


class Window:
    """The player's input and screen.

    It knows no terminal, so a test can type into it and read it.
    """

    def __init__(self, size: tuple[int, int] = (80, 24)) -> None:
        self.size = size
        self.shaded = True
        self.on_refresh: Callable[[], None] = lambda: None
        self.disconnected = False
        self.stalled = False  # No page has listened for a while.
        self.hold_until = -inf  # A frame is about to be outdated, so do not paint before then.
        self.events: deque[Input] = deque()
        self._notices: list[str] = []
        self._painter: Painter | None = None
        self._painted_by: Painter | None = None
        self._sheet = Sheet(0, 0)
        self._refreshed = trio.Event()

    @property
    def listening(self) -> bool:
        """Whether a page is waiting for the player."""
        return self._painter is not None

    @property
    def too_small(self) -> bool:
        return self.size[0] < SMALLEST[0] or self.size[1] < SMALLEST[1]

    def feed(self, event: Input) -> None:
        if self.too_small and event != "esc":
            return  # Nobody should open a cell that they cannot see.
        self._notices.clear()
        self.events.append(event)
        self.refresh()

    def notify(self, text: str) -> None:
        """Show `text` over any page until the next key."""
        self._notices.append(text)
        self.refresh()

    def refresh(self) -> None:
        """Something changed: paint again, and let `until` look again."""
        self._refreshed.set()
        self._refreshed = trio.Event()
        self.on_refresh()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._refreshed.wait()

    async def event(self, painter: Painter) -> Input:
        """Show a page until the player does something. A click on a button comes as its key."""
        self._painter = painter
        try:
            if painter != self._painted_by:
                self.frame()  # Keys typed ahead need the page's layout too.
            self.refresh()
            await self.until(lambda: self.events)
        finally:
            self._painter = None
            self.refresh()
        event = self.events.popleft()
        if isinstance(event, Mouse) and event.gesture is Gesture.LEFT_PRESS:
            return self._sheet.key_at(event.x, event.y) or event
        return event

    def frame(self) -> Sheet:
        """Return what to show now. Between two pages that is the last frame, so nothing flashes."""
        sheet = self._blank()
        if self.too_small:
            advice = "Too small: enlarge to {}x{}".format(*SMALLEST)
            for y, line in enumerate(wrap([(advice, NOTICE)], sheet.area.width)):
                sheet.centre(sheet.area, y, line)
            return sheet
        if self._painter:
            self._sheet, self._painted_by = self._blank(), self._painter
            self._painter(self._sheet)
            sheet.stale_at = self._sheet.stale_at
        for y, chars in enumerate(self._sheet.chars):
            sheet.paste(0, y, chars, self._sheet.styles[y])
        self._paint_banners(sheet)
        return sheet

    def _paint_banners(self, sheet: Sheet) -> None:
        banners = self._notices[-_MOST_NOTICES:]
        if self.disconnected:
            banners.append("Connection lost. Reconnecting… your seat is kept.")
        if self.stalled:
            banners.append("One moment… Esc gives up.")
        lines = [line for text in banners for line in wrap([(text, BANNER)], sheet.area.width - 2)]
        for y, ((text, _),) in enumerate(lines, sheet.area.bottom - len(lines)):
            sheet.put(0, y, fit(f" {text}", sheet.area.width), BANNER)

    def _blank(self) -> Sheet:
        return Sheet(*self.size, shaded=self.shaded, now=trio.current_time())
