"""Start a program so that neither it nor anything that it starts can outlive us."""

import os
import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

# The reaper waits for our end of a pipe to close, which happens even after kill -9. It then
# kills the program's group and, on Linux, whatever left the group but still carries our mark.
_REAPER = """
read -r group; read -r _
kill -s KILL -- "-$group"
for found in $(grep -lsF "$1" /proc/[0-9]*/environ); do
    found=${found#/proc/}; kill -s KILL "${found%/environ}"
done
"""
# RLIMIT_DATA and not RLIMIT_AS: node and the JVM reserve far more than they use.
_LAUNCHER = 'ulimit -d "$1" 2>/dev/null; shift; exec "$@"'
# --die-with-parent follows the thread that started bwrap, and ours come and go. A shell lasts.
_PARENT = "/bin/sh", "-c", '"$@"; exit $?', "arena-sandbox"


class Bubblewrap(NamedTuple):
    """The sandbox around a program."""

    executable: str
    options: list[str]


class Program(NamedTuple):
    """All that is needed to start a process."""

    command: list[str]
    environment: dict[str, str]
    directory: str | None  # None means our own working directory.
    memory_mb: int | None
    sandbox: Bubblewrap | None = None
    is_entry: bool = False  # A contest's entry is timed strictly.

    @property
    def confined(self) -> bool:
        return self.sandbox is not None


class ProcessTree:
    """A running program. Its standard output and error go to `output`, or to pipes."""

    def __init__(self, program: Program, stdin: int, output: int = subprocess.PIPE) -> None:
        mark = secrets.token_hex(16)
        limit = str(program.memory_mb * 1024) if program.memory_mb else "unlimited"
        self._reaper = subprocess.Popen(
            ["/bin/sh", "-c", _REAPER, "arena-reaper", mark],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._reaper.stdin
        try:
            with _command_line(program) as (command, descriptors):
                self.root = subprocess.Popen(
                    ["/bin/sh", "-c", _LAUNCHER, "arena", limit, *command],
                    stdin=stdin,
                    stdout=output,
                    stderr=output,
                    pass_fds=descriptors,
                    cwd=program.directory,
                    start_new_session=True,
                    env={**program.environment, "ARENA_BOT_MARK": mark},
                )
        except BaseException:
            self._reaper.communicate()
            raise
        os.write(self._reaper.stdin.fileno(), b"%d\n" % self.root.pid)

    def kill(self) -> None:
        """Return once the program is gone. Its pipes stay open, to be read to their end."""
        assert self._reaper.stdin
        self._reaper.stdin.close()
        self._reaper.wait()
        self.root.kill()
        self.root.wait()


@contextmanager
def _command_line(program: Program) -> Iterator[tuple[list[str], list[int]]]:
    """Yield the words that start the program, and the descriptors that they name.

    A confined program can read bwrap's command line, so the options, which hold our paths, go to
    bwrap in a file.
    """
    if program.sandbox is None:
        yield program.command, []
        return
    with tempfile.TemporaryFile() as file:
        file.write(b"".join(os.fsencode(word) + b"\0" for word in program.sandbox.options))
        file.seek(0)
        words = program.sandbox.executable, "--args", str(file.fileno()), "--"
        yield [*_PARENT, *words, *program.command], [file.fileno()]
