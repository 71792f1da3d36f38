"""The engine's two entry points: survey a position, and play it out."""

from math import exp
from typing import NamedTuple

import numpy as np

from arena.engine.board import (
    CELLS_LEFT,
    MINE,
    MINES_LEFT,
    UNKNOWN,
    FlatBoard,
    copy_board,
    decide,
    is_won,
    new_board,
)
from arena.engine.compiling import Floats, Ints, compiled, inlined
from arena.engine.dealing import RngState, deal, move_mines_away, seed_rng
from arena.engine.guessing import choose_guess, estimate_risks
from arena.engine.proving import Counter, new_counter, prove
from arena.engine.weighing import density

PLAY_OUT_WORK = 30_000_000  # After this many steps, a play-out only estimates its risks.
PAUSE_WORK = 3_000_000  # Compiled code cannot see Ctrl-C, so it returns after this many steps.
NO_GUESS, TOO_WIDE = 0, -1


class Workspace(NamedTuple):
    """A surveyed position, and the preallocated arrays in which it is played out."""

    root: FlatBoard
    root_counter: Counter
    inland: Ints  # The root's unknown cells that touch no number.
    dealt: FlatBoard  # The root with the layout that is being played.
    board: FlatBoard
    counter: Counter
    rng: RngState


def new_workspace(stride: int, size: int, root_nodes: int, nodes: int) -> Workspace:
    return Workspace(
        root=new_board(stride, size, has_layout=False),
        root_counter=new_counter(size, root_nodes),
        inland=np.zeros(0, np.int64),
        dealt=new_board(stride, size, has_layout=True),
        board=new_board(stride, size, has_layout=True),
        counter=new_counter(size, nodes),
        rng=np.zeros(1, np.uint64),
    )


def survey(board: FlatBoard, counter: Counter) -> int:
    """Prove what can be proven in a position, and work out its risks.

    Return the cell that the policy would guess, or `NO_GUESS` or `TOO_WIDE`.
    """
    if not prove(board, counter, counter.diagram.work[0] + PLAY_OUT_WORK):
        return TOO_WIDE
    return NO_GUESS if is_won(board) else choose_guess(board, counter.weights.risks)


def play(
    workspace: Workspace, cells: Ints, reach: int, seed: int, first: int, scores: Floats
) -> int:
    """Score play-outs from number `first` on, and return how many of `scores` were filled in.

    Play-out `n` opens `cells[n % len(cells)]` on the layout number `n // len(cells)`. With a
    `reach` of 0 or more, the mines within that many steps of the cell are first moved away.
    """
    board, work = workspace.board, workspace.counter.diagram.work
    pause = work[0] + PAUSE_WORK
    for done in range(len(scores)):
        if work[0] >= pause:
            return done
        layout, cell = (first + done) // len(cells), cells[(first + done) % len(cells)]
        if done == 0 or (first + done) % len(cells) == 0:
            seed_rng(workspace.rng, seed, 2 * layout)
            copy_board(workspace.root, workspace.dealt)
            if not is_won(workspace.root):
                deal(workspace.dealt, workspace.root_counter, workspace.inland, workspace.rng)
        copy_board(workspace.dealt, board)
        work[0] += 16 + board.left[CELLS_LEFT]
        seed_rng(workspace.rng, seed, 2 * layout + 1)
        move_mines_away(board, cell, reach, workspace.inland, workspace.rng)
        scores[done] = _score_after(board, workspace.counter, cell)
    return len(scores)


@compiled
def _score_after(board: FlatBoard, counter: Counter, cell: int) -> float:
    """Open `cell`, play to the end and return the score, or NaN if that first cell is a mine.

    A win scores 1 and a loss 0, minus a control variate for the luck of the later guesses: each
    guess that is survived lowers the score a little, and one that hits a mine raises it. The
    correction has a mean of zero, so it removes much of the variance and adds no bias.
    """
    if board.mined[cell] or board.kinds[cell] == MINE:
        return np.nan
    if board.kinds[cell] == UNKNOWN:
        decide(board, cell, 0)
    risks, work_limit = counter.weights.risks, counter.diagram.work[0] + PLAY_OUT_WORK
    luck = 0.0
    while True:
        is_exact = prove(board, counter, work_limit)
        if is_won(board):
            return 1 - luck
        if not is_exact:
            estimate_risks(board, risks)
            counter.diagram.work[0] += len(risks)
        guess = choose_guess(board, risks)
        if is_exact:
            luck += _usual_chance(board) * (risks[guess] - board.mined[guess])
        if board.mined[guess]:
            return -luck
        decide(board, guess, 0)


@inlined
def _usual_chance(board: FlatBoard) -> float:
    """Return a rough chance of winning from here, which is what a guess puts at stake.

    Any function of the position leaves the mean score unbiased. A better one leaves less noise.
    """
    return 0.85 * exp(-2 * board.left[MINES_LEFT] * density(board) ** 4)
