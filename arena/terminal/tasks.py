"""What runs beside a page: work in the background, and reasons to cut the page short."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import trio

from arena.client import Client
from arena.game import lone_errors
from arena.terminal.window import Window

_PATIENCE_SECONDS = 0.5


@asynccontextmanager
async def alongside(*tasks: Callable[[], Awaitable[object]]) -> AsyncIterator[trio.Nursery]:
    """Run `tasks` for no longer than the block."""
    with lone_errors():
        async with trio.open_nursery() as nursery:
            for task in tasks:
                nursery.start_soon(task)
            yield nursery
            nursery.cancel_scope.cancel()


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


@asynccontextmanager
async def following(window: Window, client: Client) -> AsyncIterator[None]:
    """Keep the window up with the server. Raises `Disconnected` if the seat is lost for good."""

    async def follow() -> None:
        while True:
            window.disconnected = not client.state.connected
            window.refresh()
            await client.changed()

    try:
        async with alongside(follow):
            yield
    finally:
        window.disconnected = False
