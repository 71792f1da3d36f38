"""A bot in a child process. After any fault the process is replaced, so no answer comes late."""

import os
import re
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import UNSET, DecodeError, Struct, UnsetType, ValidationError, json

from arena.game import (
    Allowance,
    Cell,
    Revealed,
    Unavailable,
    View,
    harmless,
    harmless_lines,
    validation_problem,
)
from arena.players.process.child import Child, quote
from arena.players.process.player import Fault, Outcome, outage_error
from arena.players.process.program import bot_program, runner_greeting
from arena.players.sources.spec import BotSpec

OUT_OF_MEMORY = "it ran out of memory"  # How the reason for such a fault begins.
# What Python, node, C++, PyTorch and the JVM say when they are refused memory.
_REFUSED_MEMORY = re.compile(
    r"MemoryError|out of memory|allocation failed|bad_alloc|can(no|')t allocate memory"
    r"|insufficient memory|not enough space|could not reserve enough space|commit_memory"
    r"|failed to map segment",
    re.IGNORECASE,
)
# A JVM that is dying says so on standard output, and begins like this.
_JVM_FAILURE = re.compile(rb"#\s*$|Error occurred during initialization of VM")

_NOT_BUILT = "A commit lacks what git ignores; if that has to be made, give arena.toml a `build`."
_MUST_READ = "A command must read turns from standard input; give a Python bot as just its path."


class Turn(Struct, tag="turn", tag_field="type"):
    """What a bot is sent: its view, and the game that it belongs to."""

    game: int
    turn: int
    width: int
    height: int
    mines: int
    start: Cell | None
    seed: int
    rows: tuple[str, ...]
    opened: tuple[Revealed, ...]
    first_click: str


class Answer(Struct):
    """A bot's move, or why something that it depends on keeps it from making one."""

    open: list[Cell] | UnsetType = UNSET
    unavailable: str | None = None


class RunnerAnswer(Answer, omit_defaults=True):
    """Our own Python runner can also say exactly how the bot broke.

    The bot shares its process and could write this too, so it can name no other outcome.
    """

    fault: tuple[Literal["crashed", "illegal"], str] | None = None


class Piped:
    """A `Player` that speaks JSON lines: a command, or our runner with a Python bot in it."""

    def __init__(self, bot: BotSpec, allowance: Allowance) -> None:
        self._bot = bot
        self._allowance = allowance
        self._in_runner = bot.code.is_python
        self._is_built = bool(bot.code.project and bot.code.project.settings.build)
        self._decoder = json.Decoder(RunnerAnswer if self._in_runner else Answer)
        self._child: Child | None = None
        self._warm = False  # Whether this process is past its start-up.
        self._has_run = bot.code.has_run  # Whether any process of this bot ever got that far.
        self._games = 0
        self._mover: Child | None = None  # The process that was last asked for a move.
        self._stop_lock = threading.Lock()  # `stop` may come from another thread.

    def start(self) -> None:
        if self._child:
            return
        self._child = child = self._spawn()
        self._warm = self._in_runner  # A command cannot say when it is ready; our runner does.
        if self._in_runner:
            greeting = runner_greeting(self._bot, confined=self._allowance.sandbox)
            try:
                self._read(child.exchange(greeting, self._allowance.startup_seconds))
            except Fault as fault:
                raise self._explained(fault, never_ran=not self._has_run) from None
            child.clock.settle()
            self._has_run = True

    def try_starting(self) -> None:
        """Start a process and end it again. Raises `Unavailable` if the bot cannot start."""
        self._has_run = False
        try:
            with suppress(Fault):  # It ran out of memory, which its games will report.
                self.start()
                if self._child and not self._in_runner:
                    self._await_reading(self._child)
        finally:
            self.stop()

    def move(self, view: View) -> list[Cell]:
        self._mover = None
        if self._child and self._warm and (stray := self._child.stray_output()):
            if view.turn > 1:
                raise Fault(Outcome.ILLEGAL, f"it wrote a line out of turn: {quote(stray)}")
            self.stop()  # That output is from the last game, and is no fault in this one.
        self.start()
        child = self._child
        if child is None:
            raise Fault(Outcome.CRASHED, "it was stopped")
        self._mover = child
        self._games += view.turn == 1
        turn = Turn(
            game=self._games,
            turn=view.turn,
            width=view.width,
            height=view.height,
            mines=view.mines,
            start=view.start,
            seed=view.seed,
            rows=tuple(view.rows),
            opened=tuple(view.opened),
            first_click=view.first_click,
        )
        seconds, budget = self._allowance.move_seconds, self._allowance.game_seconds
        if not self._warm:
            seconds = min(seconds, budget or seconds) + self._allowance.startup_seconds
        elif budget and view.turn == 1:
            child.clock.begin_game(budget)
        try:
            cells = self._read(child.exchange(json.encode(turn) + b"\n", seconds))
        except Fault as fault:
            died_unread = fault.outcome is Outcome.CRASHED and child.ignored_its_input
            raise self._explained(fault, never_ran=died_unread and not self._has_run) from None
        if not self._warm:  # That turn was also its start-up, so the game's time begins now.
            child.clock.settle()
            if budget:
                child.clock.begin_game(budget)
        self._warm = self._has_run = True
        return cells

    def stop(self) -> str:
        with self._stop_lock:
            stderr = self._child.stop() if self._child else ""
            self._child = None
        return stderr

    def printed(self) -> str:
        return self._mover.printed.decode(errors="replace") if self._mover else ""

    def _await_reading(self, child: Child) -> None:
        try:
            child.await_reading(self._allowance.startup_seconds)
        except Fault as fault:
            raise self._explained(fault, never_ran=True) from None

    def _spawn(self) -> Child:
        try:
            return Child(bot_program(self._bot, self._allowance))
        except OSError as error:
            raise Unavailable(f"cannot start {self._bot.name}: {harmless(str(error))}") from None

    def _read(self, line: bytes) -> list[Cell]:
        try:
            answer = self._decoder.decode(line)
        except ValidationError as error:
            raise _not_a_move(line, validation_problem(error)) from None
        except (DecodeError, UnicodeError, RecursionError):
            if _REFUSED_MEMORY.search(line.decode(errors="replace")) or _JVM_FAILURE.match(line):
                raise Fault(Outcome.CRASHED, f"it wrote {quote(line)}") from None
            reason = f"it wrote {quote(line)}, which is not JSON; log to standard error instead"
            raise Fault(Outcome.ILLEGAL, reason) from None
        if isinstance(answer, RunnerAnswer) and answer.fault:
            outcome, reason = answer.fault
            raise Fault(Outcome(outcome), harmless(reason, 500))
        if answer.unavailable is not None:
            raise outage_error(answer.unavailable, self._bot.stopping)
        if answer.open is UNSET:
            raise _not_a_move(line, "open is missing")
        cells: list[Cell] = answer.open
        return cells

    def _explained(self, fault: Fault, *, never_ran: bool) -> Exception:
        child, fault.stderr = self._child, self.stop()
        said = f"{fault.reason} {fault.stderr} {child.last_output if child else ''}"
        if fault.outcome is Outcome.CRASHED and _REFUSED_MEMORY.search(said):
            fault.reason = (
                f"{OUT_OF_MEMORY} (the limit is {self._allowance.memory_mb} MB); "
                "raise --memory, and give a JVM an -Xmx well under it"
            )
        elif never_ran:
            said = harmless_lines(fault.stderr)
            if not self._in_runner:
                said = _why_it_cannot_run(self._bot) or said or _MUST_READ
                if self._bot.commit and not self._is_built:
                    said += f"\n{_NOT_BUILT}"
            return Unavailable(f"cannot start {self._bot.name}: {fault.reason}\n{said}".rstrip())
        self._has_run = True
        return fault


def _not_a_move(line: bytes, problem: str) -> Fault:
    wanted = '{"open": [[x, y], ...]}'
    return Fault(Outcome.ILLEGAL, f"it wrote {quote(line)}, not {wanted} ({problem})")


def _why_it_cannot_run(bot: BotSpec) -> str:
    """Explain what is wrong with a command's file, in cases where the shell's message misleads."""
    project, word = bot.code.project, bot.code.command[0]
    if project and os.path.normpath(word) not in project.files:
        return ""
    path = Path(project.source, word) if project else Path(shutil.which(word) or word)
    if not os.access(path, os.R_OK):
        return ""
    with path.open("rb") as file:
        first_line = file.readline(1000)
    if first_line.startswith(b"#!") and first_line.endswith(b"\r\n"):
        return f"{harmless(word)} has Windows line endings (CRLF); save it with LF."
    if not os.access(path, os.X_OK):
        return f"{harmless(word)} is not executable; run chmod +x on it."
    return f"Write ./{harmless(word)} in the command." if project and "/" not in word else ""
