"""A real solo game with Best on, for the picture and the benchmark to play."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.terminal.desk import set_up
from tests.terminal.emulator import Emulator


@contextmanager
def assisted_game(level, size=(80, 24)):
    """The centre is open, and its analysis has come."""
    with TemporaryDirectory() as home:
        set_up(Path(home, "config", "minesweeper-arena"), level=level, assist="best")
        with Emulator(home, "play", size=size) as term:
            term.sees("New game")
            term.press("n")
            term.sees("Open any cell")
            term.press(" ")
            term.sees("proven safe")
            yield term


def board_of(term):
    """What any move of the cursor or open changes, and the clock does not."""
    rows = [term.screen.buffer[y] for y in range(term.screen.lines)]
    framed = [row for row in rows if any(char.data in ("│", "◀") for char in row.values())]
    return [
        (char.reverse, char.bg == "1c1c1c" and char.data, char.reverse and char.data)
        for row in framed
        for char in row.values()
    ]


def settle(term):
    """Until the program has said all that it will about the last key."""
    while term.read(0.03) or term.shows("Thinking…"):
        assert term.process.poll() is None, term.text
