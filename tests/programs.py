"""Run the real `arena` command."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ARENA = [sys.executable, "-P", "-m", "arena"]
PATIENCE = 90  # Only a failing test waits this long.


class Programs:
    def __init__(self, folder):
        self.folder = folder
        self._started = []

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return name

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [*ARENA, *map(str, arguments)]
        self._started.append(
            subprocess.Popen(command, cwd=self.folder, text=True, **pipes | options)
        )
        return self._started[-1]

    def run(self, *arguments, code=0, stdin=""):
        """Standard output and error. The exit code must be `code`, with no traceback of ours."""
        process = self.start(*arguments)
        out, err = process.communicate(stdin, PATIENCE)
        assert process.returncode == code, out + err
        assert "arena/cli" not in err
        return out, err

    def json(self, *arguments, code=0):
        return json.loads(self.run(*arguments, "--json", code=code)[0])

    def serve(self, *arguments, port=0, **options):
        """A server process on this folder's data, and its address."""
        with (self.folder / "server.log").open("a") as log:
            command = "serve", "--port", port, "--data", "data", *arguments
            process = self.start(*command, **{"stderr": log} | options)
        line = process.stdout.readline()
        assert line.startswith("listening on "), (self.folder / "server.log").read_text()
        return process, line.split()[-1]

    def kill_all(self):
        for process in self._started:
            with process:
                process.kill()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def is_alive(pid):
    """A zombie is dead: in a container, nothing may be there to reap it."""
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not Path("/proc/self").exists() or ") Z " not in stat.read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False
