"""Start a program so that neither it nor anything that it starts can outlive us."""

import os
import secrets
import subprocess
from collections.abc import Sequence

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


class ProcessTree:
    def __init__(self, command: Sequence[str], memory_mb: int, stdin: int) -> None:
        mark = secrets.token_hex(16)
        self._reaper = subprocess.Popen(
            ["/bin/sh", "-c", _REAPER, "arena-reaper", mark],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.root = subprocess.Popen(
            ["/bin/sh", "-c", _LAUNCHER, "arena", str(memory_mb * 1024), *command],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            env={"PYTHONHASHSEED": "0", **os.environ, "ARENA_BOT_MARK": mark},
        )
        assert self._reaper.stdin
        os.write(self._reaper.stdin.fileno(), b"%d\n" % self.root.pid)

    def kill(self) -> None:
        """Return once the program is gone. Its pipes stay open, to be read to their end."""
        assert self._reaper.stdin
        self._reaper.stdin.close()
        self._reaper.wait()
        self.root.kill()
        self.root.wait()
