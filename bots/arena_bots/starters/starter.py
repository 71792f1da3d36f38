"""A Minesweeper bot. Try it with `arena check` and measure it with `arena compare`.

It plays what single numbers prove, and otherwise guesses at random. For a stronger bot, compare
overlapping numbers, or ask `arena.analyze(view)` for exact odds. You may print freely.
"""

import random

from arena import Cell, View


def move(view: View) -> Cell | list[Cell]:
    """Return the cell `(x, y)` to open, or a list of cells. An empty list resigns."""
    closed = view.closed()
    # Each number beside a closed cell, with the closed cells around it.
    around: dict[Cell, set[Cell]] = {}
    for cell in closed:
        for neighbour in view.neighbours(cell):
            if view.number(neighbour):
                around.setdefault(neighbour, set()).add(cell)

    mines: set[Cell] = set()
    for number, cells in around.items():
        if view.number(number) == len(cells):
            mines |= cells

    safe: set[Cell] = set()
    for number, cells in around.items():
        if view.number(number) == len(cells & mines):
            safe |= cells - mines

    # The arena seeds `random` for each game, so the same board gives the same guesses.
    return sorted(safe) or random.choice([cell for cell in closed if cell not in mines])
