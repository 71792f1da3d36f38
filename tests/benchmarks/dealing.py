"""Dealing `no_guess` boards, and that `exact` then never has to guess."""

import time
from statistics import median

from arena import View, analyze
from arena.game.level import LEVELS
from arena.game.status import Status
from arena.referee.board import Board
from arena.referee.dealing import deal
from arena.referee.layout import start_cell
from arena_bots import exact
from tests.benchmarks.figure import Figure

EXPERT = LEVELS["expert"]


def timed_deal(secret, no_guess):
    began = time.process_time()
    layout = deal(secret, EXPERT, start_cell(secret, EXPERT), no_guess=no_guess)
    return layout, 1000 * (time.process_time() - began)


def cleared_with_no_guess(layout):
    board = Board(EXPERT, layout)
    board.open([layout.start])
    while board.status is Status.PLAYING:
        view = View(board.rows(), EXPERT.mines)
        if not analyze(view).safe:
            return False
        board.open(exact.move(view))
    return board.status is Status.CLEARED


def measure(scale):
    secrets = [number.to_bytes(32) for number in range(max(10, round(1000 * scale)))]
    layouts, times = zip(*(timed_deal(secret, no_guess=True) for secret in secrets), strict=True)
    plain, plain_times = zip(
        *(timed_deal(secret, no_guess=False) for secret in secrets), strict=True
    )
    yield Figure(
        "Dealing a `no_guess` board on `expert`, median",
        f"{median(times):.0f} ms (worst {max(times):.0f})",
        f"ordinary deal {median(plain_times):.2f} ms",
    )
    cleared = sum(map(cleared_with_no_guess, layouts))
    yield Figure(
        "`no_guess` boards that `exact` clears with no guess",
        f"{cleared:,} of {len(secrets):,}",
        f"ordinary boards {sum(map(cleared_with_no_guess, plain)):,}",
    )
