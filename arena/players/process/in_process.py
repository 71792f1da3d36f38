"""A Python bot called directly: a bundled one, or one under a debugger."""

import time
import traceback
from collections.abc import Callable
from math import inf
from typing import Any

from arena.game import Cell, NotCells, Unavailable, View, as_cells, harmless
from arena.players.process.clock import game_timeout, move_timeout
from arena.players.process.player import Fault, Outcome, outage_error
from arena.players.runner.loading import begin_game


class InProcess:
    """A `Player` that calls `bot`: a function of a view, or a class made anew for each board.

    It is charged its thread's CPU time, so waiting for a core or for another bot costs it nothing.
    """

    def __init__(
        self,
        bot: Callable[..., Any],
        move_seconds: float = inf,
        game_seconds: float | None = None,
        stopping: str | None = None,
    ) -> None:
        self._bot = self._move = bot
        self._move_seconds = move_seconds
        self._game_seconds = game_seconds or inf
        self._spent = 0.0
        self._stopping = stopping

    def start(self) -> None:
        pass

    def move(self, view: View) -> list[Cell]:
        began = time.thread_time()
        try:
            if view.turn == 1:
                self._spent, self._move = 0.0, begin_game(self._bot)
            cells = _as_cells(self._move(view))
        except Fault:
            raise
        except Unavailable as error:
            raise outage_error(str(error), self._stopping) from error
        except (Exception, SystemExit) as error:
            raise _crash(error) from error
        seconds = time.thread_time() - began
        self._spent += seconds
        if seconds > self._move_seconds:
            raise Fault(Outcome.TIMEOUT, move_timeout(self._move_seconds))
        if self._spent > self._game_seconds:
            raise Fault(Outcome.TIMEOUT, game_timeout(self._game_seconds))
        return cells

    def stop(self) -> str:
        return ""

    def printed(self) -> str:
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
