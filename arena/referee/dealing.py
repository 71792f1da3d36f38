"""Pick a secret's layout: the first, or under `no_guess` the first that needs no guess."""

from arena.analysis import analyze
from arena.game import Cell, FirstClick, Level, Status, View
from arena.referee.board import Board
from arena.referee.layout import Layout, layouts


def deal(
    secret: bytes,
    level: Level,
    start: Cell,
    *,
    no_guess: bool,
    first_click: FirstClick = FirstClick.ZERO,
) -> Layout:
    series = layouts(secret, level, start, first_click)
    return next(filter(needs_no_guess, series) if no_guess else series)


def needs_no_guess(layout: Layout) -> bool:
    """Say whether opening only proven safe cells clears `layout` from its start cell."""
    board = Board(layout.level, layout)
    safe = [layout.start]
    while safe:
        board.open(safe)
        if board.status is Status.CLEARED:
            return True
        safe = analyze(View(board.rows(), layout.level.mines)).safe
    return False
