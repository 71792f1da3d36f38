"""A Python bot called directly: a bundled one, one under a debugger, or any in its own child."""

import inspect
import time
import traceback
from collections.abc import Callable
from math import inf
from typing import Any

from arena.game import Cell, NotCells, View, as_cells, harmless
from arena.players.player import Fault, Outcome


class InProcess:
    """`bot` is a function of a view, or a class with a `move` method, made for each board."""

    def __init__(self, bot: Callable[..., Any], move_seconds: float = inf) -> None:
        self._bot = self._move = bot
        self._move_seconds = move_seconds

    def start(self) -> None:
        pass

    def move(self, view: View) -> list[Cell]:
        began = time.perf_counter()
        try:
            if view.turn == 1 and inspect.isclass(getattr(self._bot, "func", self._bot)):
                made: Any = self._bot()
                self._move = getattr(made, "move", made)
            cells = _as_cells(self._move(view))
        except Fault:
            raise
        except (Exception, SystemExit) as error:
            raise _crash(error) from error
        if time.perf_counter() - began > self._move_seconds:
            raise Fault(Outcome.TIMEOUT, f"no answer in {self._move_seconds:g} s")
        return cells

    def stop(self) -> str:
        return ""


def _as_cells(answer: object) -> list[Cell]:
    try:
        return as_cells(answer)
    except NotCells as error:
        raise Fault(Outcome.ILLEGAL, f"it returned {error}") from None


def _crash(error: BaseException) -> Fault:
    summary = traceback.format_exception_only(error)[-1].strip()
    fault = Fault(Outcome.CRASHED, harmless(summary))
    own_frames = error.__traceback__ and error.__traceback__.tb_next
    fault.stderr = "".join(traceback.format_exception(type(error), error, own_frames))
    return fault
