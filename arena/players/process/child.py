"""Exchange lines with a child process under a time limit, however badly it behaves."""

import os
import select
import signal
import threading
import time
from contextlib import suppress

from arena.game import harmless
from arena.players.process.clock import Clock
from arena.players.process.player import Fault, Outcome
from arena.players.process.process_tree import ProcessTree, Program
from arena.players.process.sandbox import MAX_TASKS
from arena.players.process.usage import Meter

LINE_BYTES = 2 * 2**20
STDERR_BYTES = 4000
_OPENING_BYTES = 1000
PRINTED_BYTES = 8000  # The most that is kept of one turn's standard error.
_POLL_MS = 50  # A grandchild may hold the pipes open, so only polling shows that a child died.
_COUNT_SECONDS = 0.25


class Child:
    """A bot's process, with its pipes and its clock."""

    def __init__(self, program: Program) -> None:
        # We keep the child's end of its input too, to see whether it ever read from it.
        self._unread, self._input = os.pipe()
        try:
            self._tree = ProcessTree(program, self._unread)
        except OSError:
            self._close_our_pipes()
            raise
        root = self._tree.root
        assert root.stdout
        assert root.stderr
        self._pipes = root.stdout, root.stderr
        self._output, self._errors = root.stdout.fileno(), root.stderr.fileno()
        for pipe in self._input, self._output, self._errors:
            os.set_blocking(pipe, False)
        self._poll = select.poll()
        for pipe in self._output, self._errors:
            self._poll.register(pipe, select.POLLIN)
        self._heard = bytearray()
        self._stderr = b""
        self._opening = b""  # The start of its standard error since the last turn began.
        self.printed = b""  # The end of its standard error since the last turn began.
        self._stopped = False
        self._in_use = threading.Lock()  # `stop` may come from another thread.
        self._confined = program.confined
        self._meter = Meter(root.pid, strict=program.is_entry)
        self.clock = Clock(self._meter.read, strict=program.is_entry)
        # Linux holds everyone but root to the sandbox's cap on processes.
        self._count_at = 0.0 if program.confined and os.getuid() == 0 else float("inf")

    @property
    def ignored_its_input(self) -> bool:
        with self._in_use:
            return not self._stopped and self._has_unread()

    @property
    def last_output(self) -> str:
        """This is what the process wrote after the last line that was read."""
        return self._heard[-STDERR_BYTES:].decode(errors="replace")

    def stray_output(self) -> bytes:
        """Return what it has written since its last answer."""
        with self._in_use:
            if not self._stopped:
                self._listen(0)
            return bytes(self._heard.strip())

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Send `line`, and return the next line that is not blank."""
        with self._in_use:
            if self._stopped:
                raise Fault(Outcome.CRASHED, "it was stopped")
            self.printed = self._opening = b""
            self.clock.begin_turn(seconds)
            answer = self._await_line(memoryview(line))
            self.clock.end_turn()
            return answer

    def await_reading(self, seconds: float) -> None:
        """Begin a line, and wait for any sign that it will be read. Raises if the child ends."""
        os.write(self._input, b"{")
        self.clock.begin_turn(seconds)
        while not (self._heard or self.clock.overrun(answered=False)):
            exit_code = self._tree.root.poll()
            self._listen(5)
            if not self._has_unread():
                return
            if exit_code is not None:
                raise Fault(Outcome.CRASHED, self._how_it_ended(exit_code))

    def stop(self) -> str:
        """End the child and all that it started, and return what is kept of its standard error."""
        self._tree.kill()
        with self._in_use:
            if not self._stopped:
                self._stopped = True
                self._listen(0)
                for pipe in self._pipes:
                    pipe.close()
                self._close_our_pipes()
        said = self._stderr
        if len(self.printed) > STDERR_BYTES:  # Node names the cause first, and Python last.
            head, tail = self._opening.rpartition(b"\n")[0], said[_OPENING_BYTES + 5 :]
            said = b"\n...\n".join([head, tail.partition(b"\n")[2]]) if head else said
        return said.decode(errors="replace")

    def _close_our_pipes(self) -> None:
        for pipe in self._input, self._unread:
            os.close(pipe)

    def _await_line(self, unsent: memoryview) -> bytes:
        exit_code = None
        while True:
            if unsent:
                with suppress(BlockingIOError):
                    unsent = unsent[os.write(self._input, unsent) :]
            left_ms = 1000 * self.clock.seconds_left()
            self._listen(1 if unsent else min(max(left_ms, 10), _POLL_MS))
            line, ended, rest = self._heard.lstrip().partition(b"\n")
            late = self.clock.overrun(answered=bool(ended))
            self._count_tasks()
            if ended and not late:
                self._heard = rest
                return bytes(line)
            if len(self._heard) > LINE_BYTES:
                raise Fault(Outcome.ILLEGAL, f"it wrote an endless line: {quote(line)}")
            if exit_code is not None:  # All that it wrote before it ended has now been read.
                raise Fault(Outcome.CRASHED, self._how_it_ended(exit_code))
            if late:
                hint = f"; {quote(line)} lacks a newline" if line and not ended else ""
                raise Fault(Outcome.TIMEOUT, late + hint)
            exit_code = self._tree.root.poll()

    def _count_tasks(self) -> None:
        if time.monotonic() > self._count_at:
            if self._meter.count_tasks() > MAX_TASKS:
                raise Fault(Outcome.CRASHED, f"it started over {MAX_TASKS} processes and threads")
            self._count_at = time.monotonic() + _COUNT_SECONDS

    def _has_unread(self) -> bool:
        unread = select.poll()
        unread.register(self._unread, select.POLLIN)
        return bool(unread.poll(0))

    def _listen(self, milliseconds: float) -> None:
        for pipe, _ in self._poll.poll(milliseconds):
            data = os.read(pipe, 65_536)
            if not data:
                self._poll.unregister(pipe)
            elif pipe == self._output:
                self._heard += data
            else:
                self._stderr = (self._stderr + data)[-STDERR_BYTES:]
                self._opening = (self._opening + data)[:_OPENING_BYTES]
                self.printed = (self.printed + data)[-PRINTED_BYTES:]

    def _how_it_ended(self, exit_code: int) -> str:
        if self._confined and 128 < exit_code < 128 + signal.NSIG:  # As bwrap reports a signal.
            exit_code = 128 - exit_code
        if exit_code >= 0:
            return f"it exited with code {exit_code}"
        return f"it died of signal {-exit_code} ({signal.strsignal(-exit_code)})"


def quote(line: bytes | bytearray) -> str:
    return f"`{harmless(line[:400].decode(errors='replace').strip(), 100)}`"
