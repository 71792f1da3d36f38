"""The `arena` command with one change: every board has the same secret, so tests know the mines."""

import os
from types import SimpleNamespace

from arena.game.level import parse_level
from arena.referee.board import Board
from arena.referee.dealing import deal
from arena.referee.layout import SECRET_BYTES, start_cell
from arena.server import hub

SECRET = bytes([51]) * SECRET_BYTES  # From the centre of `easy`: safe cells, mines and guesses.
SEEDED_OS = SimpleNamespace(urandom=lambda n: SECRET if n == SECRET_BYTES else os.urandom(n))


class Known:
    """The layout of a solo game whose first open is `start`, or with None of a race."""

    def __init__(self, level="easy", start=None):
        self.level = parse_level(level)
        self.start = start or start_cell(SECRET, self.level)
        layout = deal(SECRET, self.level, self.start, no_guess=False)
        self.mines = sorted(layout.mines)
        cells = [(x, y) for y in range(self.level.height) for x in range(self.level.width)]
        self.safe = [cell for cell in cells if cell not in self.mines]
        self.solution = Board(self.level, layout).open([self.start, *self.safe]).played


if __name__ == "__main__":
    from arena.cli import main

    hub.os = SEEDED_OS
    main()
