"""A bot in a child process. After any fault the process is replaced, so no answer comes late."""

import re
import sys

from msgspec import DecodeError, ValidationError, json

from arena.game import Allowance, Cell, Unavailable, View, explain, harmless_lines
from arena.players.child import Child, quote
from arena.players.lines import Answer, RunnerAnswer, Turn
from arena.players.player import Fault, Outcome
from arena.players.spec import BotKind, BotSpec

_OUT_OF_MEMORY = re.compile(r"MemoryError|out of memory|allocation failed|bad_alloc", re.IGNORECASE)


class Piped:
    def __init__(self, bot: BotSpec, allowance: Allowance) -> None:
        self._bot = bot
        self._allowance = allowance
        self._in_runner = bot.kind is not BotKind.COMMAND
        self._decoder = json.Decoder(RunnerAnswer if self._in_runner else Answer)
        self._child: Child | None = None
        self._warm = False  # Whether this process is past its start-up.
        self._has_run = False  # Whether any process of this bot ever was.
        self._games = 0

    def start(self) -> None:
        if self._child:
            return
        runner = [sys.executable, "-P", "-m", "arena.players.runner"] if self._in_runner else []
        self._child = child = Child([*runner, *self._bot.target], self._allowance.memory_mb)
        self._warm = self._in_runner  # A command cannot say when it is ready; our runner does.
        if self._in_runner:
            try:
                child.exchange(
                    json.encode(self._bot.pickle) + b"\n", self._allowance.startup_seconds
                )
            except Fault as fault:
                raise self._explained(fault, never_ran=not self._has_run) from None
            self._has_run = True

    def move(self, view: View) -> list[Cell]:
        if self._child and self._warm and (stray := self._child.stray_output()):
            if view.turn > 1:
                raise Fault(Outcome.ILLEGAL, f"it wrote a line out of turn: {quote(stray)}")
            self.stop()  # That belongs to the last game, and must not cost this one.
        self.start()
        child = self._child
        if child is None:
            raise Fault(Outcome.CRASHED, "it was stopped")
        self._games += view.turn == 1
        turn = Turn(
            self._games,
            view.turn,
            view.width,
            view.height,
            view.mines,
            view.start,
            view.seed,
            tuple(view.rows),
            tuple(view.opened),
            view.first_click,
        )
        seconds = self._allowance.move_seconds + (
            0 if self._warm else self._allowance.startup_seconds
        )
        try:
            cells = self._read(child.exchange(json.encode(turn) + b"\n", seconds))
        except Fault as fault:
            stillborn = fault.outcome is Outcome.CRASHED and child.ignored_its_input
            raise self._explained(fault, never_ran=stillborn and not self._has_run) from None
        self._warm = self._has_run = True
        return cells

    def stop(self) -> str:
        child = self._child
        stderr = child.stop() if child else ""
        self._child = None
        return stderr

    def _read(self, line: bytes) -> list[Cell]:
        try:
            answer = self._decoder.decode(line)
        except ValidationError as error:
            reason = f'it wrote {quote(line)}, not {{"open": [[x, y], ...]}} ({explain(error)})'
            raise Fault(Outcome.ILLEGAL, reason) from None
        except (DecodeError, UnicodeError, RecursionError):
            reason = f"it wrote {quote(line)}, which is not JSON; log to standard error instead"
            raise Fault(Outcome.ILLEGAL, reason) from None
        if isinstance(answer, RunnerAnswer) and answer.fault:
            raise Fault(*answer.fault)
        cells: list[Cell] = answer.open
        return cells

    def _explained(self, fault: Fault, *, never_ran: bool) -> Exception:
        fault.stderr = self.stop()
        if fault.outcome is Outcome.CRASHED and _OUT_OF_MEMORY.search(fault.stderr):
            fault.reason = f"it ran out of memory (the limit is {self._allowance.memory_mb} MB)"
        if never_ran:
            hint = (
                "A command must read turns from standard input; give a Python bot as just its path."
            )
            said = harmless_lines(fault.stderr) or hint * (not self._in_runner)
            return Unavailable(f"cannot start {self._bot.name}: {fault.reason}\n{said}".rstrip())
        self._has_run = True
        return fault
