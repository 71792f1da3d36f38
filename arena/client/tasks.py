"""Run async code from a command, and run tasks beside a block."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

import trio

from arena.game import lone_errors

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def run_async(
    main: Callable[[*_Arguments], Awaitable[_Result]], *arguments: *_Arguments
) -> _Result:
    """Run `main`, and deliver Ctrl-C only to it. Elsewhere it could pass for a dropped link."""
    return trio.run(main, *arguments, restrict_keyboard_interrupt_to_checkpoints=True)


@asynccontextmanager
async def alongside(*tasks: Callable[[], Awaitable[object]]) -> AsyncIterator[trio.Nursery]:
    """Run `tasks` for no longer than the block."""
    with lone_errors():
        async with trio.open_nursery() as nursery:
            for task in tasks:
                nursery.start_soon(task)
            yield nursery
            nursery.cancel_scope.cancel()
