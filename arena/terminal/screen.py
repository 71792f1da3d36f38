"""Put a window on the real terminal with urwid, and give the terminal back whatever happens."""

import codecs
import locale
import logging
import os
import signal
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from math import inf
from typing import Any

import trio
import urwid

from arena.client import alongside
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import Style
from arena.terminal.drawing.text import sentence
from arena.terminal.window import Gesture, Mouse, Window

_ESCAPE_SECONDS = 0.05  # How long Esc might still be the start of an arrow key.
_PRESSES = {
    1: Gesture.LEFT_PRESS,
    2: Gesture.MIDDLE_PRESS,
    3: Gesture.RIGHT_PRESS,
    4: Gesture.WHEEL_UP,
    5: Gesture.WHEEL_DOWN,
}
_ASCII = dict(
    zip("╭╮╰╯─│▀█━╌•·…⚑✱✹✗✓★▲▼◀▶▂▃▄▅▆▇", "++++-| ##-*.~F*@X+S^v<>__--==", strict=True),
)


def run_on_terminal(program: Callable[[Window], Awaitable[None]]) -> None:
    """Run `program` on the real terminal. Raises `KeyboardInterrupt` if a signal ends it."""
    if trio.run(_run, program):
        raise KeyboardInterrupt


async def _run(program: Callable[[Window], Awaitable[None]]) -> bool:
    unicode = codecs.lookup(locale.getencoding()).name == "utf-8"
    urwid.set_encoding("utf-8" if unicode else "ascii")
    screen = _Screen()
    screen.set_input_timeouts(complete_wait=_ESCAPE_SECONDS)
    window, event_loop = Window(screen.get_cols_rows()), urwid.TrioEventLoop()
    no_colour = bool(os.environ.get("NO_COLOR"))
    pane = _Pane(window, lambda: 1 if no_colour else screen.colors, event_loop, unicode)
    loop = urwid.MainLoop(pane, screen=screen, event_loop=event_loop, input_filter=pane.take)

    async def stop_on_signal() -> None:
        await anext(signals)
        nursery.cancel_scope.cancel()

    with (
        trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals,
        _logging_to(window),
        loop.start(),
    ):
        async with alongside(event_loop.run_async, stop_on_signal) as nursery:
            await program(window)
            return False
    return True


class _Screen(urwid.display.raw.Screen):
    def get_cols_rows(self) -> tuple[int, int]:
        """Take 80x24 for a size of zero, as a serial line or a script's terminal may report."""
        columns, rows = super().get_cols_rows()
        return columns or 80, rows or 24


class _Pane(urwid.Widget):
    _sizing = frozenset([urwid.Sizing.BOX])

    def __init__(
        self, window: Window, colours: Callable[[], int], loop: urwid.TrioEventLoop, unicode: bool
    ) -> None:
        super().__init__()
        self._window = window
        self._colours = colours  # It can grow once the terminal has answered urwid's questions.
        self._loop = loop
        self._unicode = unicode
        self._alarm: trio.CancelScope | None = None
        self._stale_at = inf
        window.on_refresh = self._outdate
        loop.enter_idle(self._plan_frame)  # Before urwid's own callback, which draws.

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._window.size, self._window.shaded = size, self._unicode and self._colours() >= 256
        sheet = self._window.frame()
        self._stale_at = sheet.stale_at
        self._plan_frame()
        return _to_canvas(sheet, self._colours(), unicode=self._unicode)

    def take(self, inputs: list[Any], raw: list[int]) -> list[Any]:
        """Feed the window, and leave to urwid only what makes it draw afresh."""
        left = []
        for given in inputs:
            if given in ("window resize", "ctrl l"):
                left.append(given)
            elif isinstance(given, str):
                self._window.feed(given)
            elif urwid.is_mouse_event(given) and (gesture := _gesture(*given[:2])):
                self._window.feed(Mouse(gesture, given[2], given[3], trio.current_time()))
        return left

    def _outdate(self) -> None:
        self._stale_at = -inf

    def _plan_frame(self) -> None:
        wait = max(self._stale_at, self._window.hold_until) - trio.current_time()
        if self._alarm:
            self._loop.remove_alarm(self._alarm)
        if wait <= 0:
            self._invalidate()
        elif wait < inf:
            self._alarm = self._loop.alarm(wait, self._invalidate)


def _gesture(name: str, button: int) -> Gesture | None:
    if name.endswith("press"):
        return _PRESSES.get(button)
    return {"drag": Gesture.DRAG, "release": Gesture.RELEASE}.get(name.split()[-1])


@contextmanager
def _logging_to(window: Window) -> Iterator[None]:
    """Show the arena's warnings as notices, and drop other logs, which would spoil the screen."""
    token = trio.lowlevel.current_trio_token()

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.name.startswith("arena."):
                token.run_sync_soon(window.notify, sentence(record.getMessage()))

    handler = Notices(logging.WARNING)
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)


def _to_canvas(sheet: Sheet, colours: int, *, unicode: bool) -> urwid.TextCanvas:
    texts: list[bytes] = []
    looks: list[list[tuple[Hashable, int]]] = []
    for chars, styles in zip(sheet.chars, sheet.styles, strict=True):
        if not unicode:
            chars = [char if char and char.isascii() else _ASCII.get(char, "?") for char in chars]
        runs: list[tuple[Hashable, int]] = []
        x = 0
        for style, run in groupby(styles):
            start, x = x, x + len(list(run))
            runs.append((_attribute(style, colours), len("".join(chars[start:x]).encode())))
        texts.append("".join(chars).encode())
        looks.append(runs)
    return urwid.TextCanvas(texts, looks, maxcol=sheet.area.width, check_width=False)


@cache
def _attribute(style: Style, colours: int) -> urwid.AttrSpec:
    effect = f",{style.effect}" if style.effect else ""
    if colours >= 256:
        return urwid.AttrSpec(f"h{style.ink.shade}{effect}", f"h{style.paper.shade}", 256)
    if colours >= 16:
        return urwid.AttrSpec(style.ink.basic + effect, style.paper.basic, 16)
    return urwid.AttrSpec(f"default{effect}", "default", 1)
