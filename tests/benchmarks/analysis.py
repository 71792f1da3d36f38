"""The analysis beside ms-toollib, a Rust library, on hard `expert` positions."""

from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import count, islice
from statistics import median
from time import process_time

from arena import View, analyze
from arena.analysis import sweep
from arena.game.level import LEVELS
from arena.game.status import Status
from arena.referee.board import Board
from arena.referee.layout import layouts
from tests.benchmarks.figure import Figure

POSITIONS = 1000
EXPERT = LEVELS["expert"]
START = (3, 3)
PEER_CLOSED = 10


def measure(scale):
    views = list(islice(hard_positions(), max(round(POSITIONS * scale), 1)))
    # The peer can abort its process, so it gets one of its own.
    with ProcessPoolExecutor(1) as child:
        child.submit(time_peer, views[0]).result()  # Its first call sets up tables.
        runs = [(time_ours(view), child.submit(time_peer, view).result()) for view in views]
    ours = [1000 * seconds for (seconds, _), _ in runs]
    theirs = [1000 * seconds for _, (seconds, _) in runs]
    gap = max(
        abs(our - their)
        for (_, our_rows), (_, their_rows) in runs
        for our_row, their_row in zip(our_rows, their_rows, strict=True)
        for our, their in zip(our_row, their_row, strict=True)
        if our is not None
    )

    what = f"Analysis of {len(views):,} hard `expert` positions"
    yield Figure(
        f"{what}, median",
        f"{median(ours):.2f} ms",
        f"{median(theirs):.2f} ms, ms-toollib",
    )
    yield Figure(
        f"{what}, worst",
        f"{max(ours):.2f} ms",
        f"{max(theirs):,.0f} ms, ms-toollib",
    )
    yield Figure(f"{what}, largest gap from ms-toollib", f"{gap:.0e}", "")


def hard_positions():
    """Yield the position with the longest frontier from each game of lowest-risk play."""
    for game in count():
        secret = sha256(f"analysis {game}".encode()).digest()
        board = Board(EXPERT, next(layouts(secret, EXPERT, START)))
        board.open([START])
        views = []
        while board.status is Status.PLAYING:
            view = View(board.rows(), EXPERT.mines)
            analysis = analyze(view)
            views.append(view)
            board.open(analysis.safe or [analysis.safest])
        yield max(views, key=frontier)


def frontier(view):
    """Count the undecided cells that touch a number."""
    return sum(
        any(view.number(near) is not None for near in view.neighbours(cell))
        for cell, _ in analyze(view).guesses()
    )


def time_ours(view):
    sweep.cache.clear()
    began = process_time()
    probabilities = analyze(view).probabilities
    return process_time() - began, probabilities


def time_peer(view):
    import ms_toollib

    rows = [[int(shown) if shown.isdigit() else PEER_CLOSED for shown in row] for row in view.rows]
    began = process_time()
    probabilities, _ = ms_toollib.cal_probability_onboard(rows, view.mines)
    return process_time() - began, probabilities
