"""Run async code from a command."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

import trio

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def run_async(
    main: Callable[[*_Arguments], Awaitable[_Result]], *arguments: *_Arguments
) -> _Result:
    """Run `main`, and deliver Ctrl-C only to it. Elsewhere it could pass for a dropped link."""
    return trio.run(main, *arguments, restrict_keyboard_interrupt_to_checkpoints=True)
