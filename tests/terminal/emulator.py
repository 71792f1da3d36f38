"""Run the real program in a pseudo-terminal, and watch it through a terminal emulator."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

from tests.terminal.reading import Reading

PATIENCE_SECONDS = 60
ROOT = Path(__file__).parents[2]
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "end": "\x1b[F"}
KEYS |= {"enter": "\r", "esc": "\x1b", "tab": "\t", "ctrl c": "\x03"}
LEFT, RIGHT, DRAG = 0, 2, 32
_AMBIENT = "ARENA_", "XDG_", "LC_", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "COLUMNS", "LINES"


class Emulator(Reading):
    def __init__(self, home, *arguments, size=(80, 24), **variables):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        self._set_size(*size)
        self.modes_before = self.modes
        environment = {k: v for k, v in os.environ.items() if not k.startswith(_AMBIENT)}
        environment |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", **variables, **places(home)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.terminal.seeded", *arguments],
            cwd=ROOT,
            env=environment,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=_take_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.kill()
        os.close(self._master)
        os.close(self._slave)

    @property
    def grid(self):
        lines, columns = range(self.screen.lines), range(self.screen.columns)
        return [[self.screen.buffer[y][x].data for x in columns] for y in lines]

    @property
    def modes(self):
        return termios.tcgetattr(self._slave)

    def look(self, cell):
        x, y = self.spot(cell)
        return self.screen.buffer[y][x]

    def press(self, *keys):
        for key in keys:
            os.write(self._master, KEYS.get(key, key).encode())

    def mouse(self, button, x, y, *, release=False):
        self.press(f"\x1b[<{button};{x + 1};{y + 1}{'m' if release else 'M'}")

    def click(self, x, y, button=LEFT):
        """In one write, so that no delay can turn the click into a hold."""
        place = f"\x1b[<{button};{x + 1};{y + 1}"
        self.press(f"{place}M{place}m")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)

    def receive(self, seconds):
        """What the program writes next, or nothing if it is silent for that long."""
        data = b""
        while select.select([self._master], [], [], 0 if data else seconds)[0]:
            data += os.read(self._master, 1 << 16)
        return data

    def display(self, data):
        self.output += data
        self._stream.feed(data)

    def read(self, seconds):
        self.display(data := self.receive(seconds))
        return bool(data)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            ended = self.process.poll() is not None
            if (not self.read(0.05) and ended and not condition()) or time.monotonic() > deadline:
                raise AssertionError(f"waited in vain; the screen is:\n{self.text}")

    def sees(self, *phrases):
        self.wait(lambda: all(map(self.shows, phrases)))

    def exit_code(self):
        self.wait(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _set_size(self, columns, lines):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))


def places(home):
    return {"HOME": str(home), "XDG_DATA_HOME": f"{home}/data", "XDG_CONFIG_HOME": f"{home}/config"}


def _take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
