"""The command's own process: its output streams, its signals and its terminal."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO


class _OutputFile(io.FileIO):
    """A standard stream that ignores a closed pipe, so that `| head` ends no command or room.

    Any other failure is raised once, and not again when Python flushes the stream at exit.
    """

    may_fail = False
    _failed = _reported = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self._failed or isinstance(error, BrokenPipeError):
                return len(data)
            problem = f"cannot write the output: {error.strerror}"
            if not self.may_fail:
                self._failed = True
                raise OSError(problem) from None
            if not self._reported:
                self._reported = True
                with suppress(OSError):
                    os.write(2, f"arena: {problem}; carrying on without it\n".encode())
            return len(data)


@contextmanager
def output_may_fail() -> Iterator[None]:
    """Drop what cannot be written during the block, for work that others depend on."""
    _OutputFile.may_fail = True
    try:
        yield
    finally:
        _OutputFile.may_fail = False


def require_posix() -> None:
    if not hasattr(signal, "SIGHUP"):
        sys.exit("arena: it needs Linux or macOS; on Windows, run it in WSL (wsl --install)")


def harden_streams() -> None:
    sys.stdout, sys.stderr = _hardened(sys.stdout), _hardened(sys.stderr)


def _hardened(stream: TextIO) -> TextIO:
    try:
        raw = _OutputFile(stream.fileno(), "w", closefd=False)
    except (AttributeError, OSError):
        return stream
    # A name may not fit the terminal's encoding.
    return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, "replace", line_buffering=True)


def treat_termination_as_ctrl_c() -> None:
    # A script's background job inherits SIGINT as ignored, and trio would then not take it over.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) is signal.SIG_DFL:  # Leave nohup's choice alone.
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM") != "dumb"


def require_terminal(command: str) -> None:
    from arena.game import BadInput

    if not has_terminal():
        raise BadInput(f"{command} needs a terminal; run it in one, with no pipe or redirection")
