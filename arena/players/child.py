"""Trade lines with a child process, by a deadline, whatever it does."""

import os
import select
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from arena.game import harmless
from arena.players.player import Fault, Outcome
from arena.players.process_tree import ProcessTree

LINE_BYTES = 2 * 2**20
STDERR_BYTES = 4000
_GLANCE_MS = 50  # A grandchild may hold the pipes open, so only polling shows that a child died.


class Child:
    def __init__(self, command: Sequence[str], memory_mb: int) -> None:
        # We keep the child's end of its input too, to see whether it ever read from it.
        self._unread, self._input = os.pipe()
        self._tree = ProcessTree(command, memory_mb, self._unread)
        root = self._tree.root
        assert root.stdout
        assert root.stderr
        self._pipes = root.stdout, root.stderr
        self._output, self._errors = root.stdout.fileno(), root.stderr.fileno()
        for pipe in self._input, self._output, self._errors:
            os.set_blocking(pipe, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._heard = bytearray()
        self._stderr = b""
        self._stopped = False
        self._in_use = threading.Lock()  # `stop` may come from another thread.

    @property
    def ignored_its_input(self) -> bool:
        with self._in_use:
            if self._stopped:
                return False
            unread = select.poll()
            unread.register(self._unread, select.POLLIN)
            return bool(unread.poll(0))

    def stray_output(self) -> bytes:
        """What it has written since its last answer."""
        with self._in_use:
            if not self._stopped:
                self._listen(0)
            return bytes(self._heard.strip())

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Send `line`, which may be empty, and return the next line that is not blank."""
        with self._in_use:
            if self._stopped:
                raise Fault(Outcome.CRASHED, "it was stopped")
            return self._await_line(memoryview(line), seconds)

    def stop(self) -> str:
        """End the child and all that it started, and return the end of its standard error."""
        self._tree.kill()
        with self._in_use:
            if not self._stopped:
                self._stopped = True
                self._listen(0)
                for pipe in self._pipes:
                    pipe.close()
                os.close(self._input)
                os.close(self._unread)
        return self._stderr.decode(errors="replace")

    def _await_line(self, unsent: memoryview, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        exit_code = None
        while True:
            if unsent:
                with suppress(BlockingIOError):
                    unsent = unsent[os.write(self._input, unsent) :]
            self._listen(1 if unsent else _GLANCE_MS)
            late = time.monotonic() > deadline
            line, ended, rest = self._heard.lstrip().partition(b"\n")
            if ended and not late:
                self._heard = rest
                return bytes(line)
            if len(self._heard) > LINE_BYTES:
                raise Fault(Outcome.ILLEGAL, f"it wrote an endless line: {quote(line)}")
            if exit_code is not None:  # And what it wrote before that has now been read.
                raise Fault(Outcome.CRASHED, _how_it_ended(exit_code))
            if late:
                hint = f"; {quote(line)} lacks a newline" if line and not ended else ""
                raise Fault(Outcome.TIMEOUT, f"no answer in {seconds:g} s{hint}")
            exit_code = self._tree.root.poll()

    def _listen(self, milliseconds: int) -> None:
        for pipe, _ in self._poll.poll(milliseconds):
            data = os.read(pipe, 65_536)
            if not data:
                self._poll.unregister(pipe)
            elif pipe == self._output:
                self._heard += data
            else:
                self._stderr = (self._stderr + data)[-STDERR_BYTES:]


def quote(line: bytes | bytearray) -> str:
    return f"`{harmless(line[:400].decode(errors='replace').strip(), 100)}`"


def _how_it_ended(exit_code: int) -> str:
    if exit_code >= 0:
        return f"it exited with code {exit_code}"
    return f"it died of signal {-exit_code} ({signal.strsignal(-exit_code)})"
