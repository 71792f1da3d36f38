"""Cut a page short: when a condition comes to hold, or when the player tires of waiting."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from arena.client import alongside
from arena.terminal.window import Window

_PATIENCE_SECONDS = 0.5


@asynccontextmanager
async def unless(window: Window, condition: Callable[[], object]) -> AsyncIterator[None]:
    """Cut the block short once `condition` holds."""

    async def watch() -> None:
        await window.until(condition)
        nursery.cancel_scope.cancel()

    async with alongside(watch) as nursery:
        yield


@asynccontextmanager
async def escapable(window: Window) -> AsyncIterator[None]:
    """Whenever the block keeps the player waiting, say so, and let Esc end it."""

    async def watch() -> None:
        while True:
            await window.until(lambda: not window.listening)
            with trio.move_on_after(_PATIENCE_SECONDS):
                await window.until(lambda: window.listening)
                continue
            window.stalled = True
            window.refresh()
            try:
                await window.until(lambda: window.listening or "esc" in window.events)
            finally:
                window.stalled = False
            if not window.listening:
                window.events.clear()
                nursery.cancel_scope.cancel()
                return

    async with alongside(watch) as nursery:
        yield
