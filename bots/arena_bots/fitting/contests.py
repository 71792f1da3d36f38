"""Contests: positions in which rival guesses have been played out on the same layouts."""

from collections.abc import Iterator
from contextlib import suppress
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from arena import Cell, Position, Simulation, fifty_fifties
from arena_bots.fitting.play_outs import (
    PlayOuts,
    TooLarge,
    next_move,
    promise,
    quick_guess,
)
from arena_bots.lookahead.arrays import Floats, Indexes
from arena_bots.lookahead.candidates import candidates
from arena_bots.lookahead.ingredients import ENDGAME
from arena_bots.lookahead.shortlist import guess_facts
from arena_bots.lookahead.traps import Traps
from arena_bots.lookahead.two_step import futures_of, outcome_facts

START = (3, 3)
RIVALS = 6
LAYOUTS = 8
SHUFFLE = 0.03  # The noise in a candidate's promise, so that the rule of thumb is put to the test.
STAKE_BONUS = 0.5  # Traps make some risky guesses good, so their cells are tried more often.


class Contests(NamedTuple):
    """The rivals of one contest follow each other, and so do the outcomes of one rival."""

    # A row for each contest.
    rivals: Indexes
    # A row for each rival.
    guess_facts: Floats
    safeties: Floats
    scores: Floats  # On each layout, once the guess is survived. NaN where it is a mine.
    outcomes: Indexes
    # A row for each outcome.
    outcome_facts: Floats  # Those that follow the guess's own.
    chances: Floats  # They add up to 1 for each rival.


def joined(parts: list[Contests]) -> Contests:
    return Contests(*map(np.concatenate, zip(*parts, strict=True)))


def play_contests(level: str, seed: str, boards: range) -> list[Contests]:
    """A contest for each position of these boards in which `lookahead` would ask its networks."""
    played = []
    for board in boards:
        rng = Random(f"{seed} {board}")
        with suppress(TooLarge):
            for position in _positions(Simulation(level, seed=seed, board=board, start=START)):
                if contest := _contest(position, rng):
                    played.append(contest)
    return played


def _positions(game: Simulation) -> Iterator[Position]:
    while game.status == "playing":
        move = next_move(game.view)
        if not isinstance(move, Position):
            game.open(move)
        elif move.layouts <= ENDGAME:
            return
        elif unavoidable := fifty_fifties(move):
            game.open(unavoidable[0][0])
        else:
            yield move
            game.open(quick_guess(move))


def _contest(position: Position, rng: Random) -> Contests | None:
    traps = Traps(position)
    futures = futures_of(position, _rivals(position, traps, rng))
    if len(futures) < 2:
        return None
    cells = list(futures)
    facts = guess_facts(position, traps, cells)
    after = outcome_facts(position, traps, dict(zip(cells, facts, strict=True)), futures)
    layouts = [PlayOuts(position.view, rng.getrandbits(64)) for _ in range(LAYOUTS)]
    counts = [[outcome.layouts for outcome in outcomes] for outcomes in futures.values()]
    return Contests(
        rivals=np.array([len(cells)]),
        guess_facts=facts.astype(np.float32),
        safeties=np.array([1 - position.risk(cell) for cell in cells]),
        scores=np.array([[layout.after(cell) for layout in layouts] for cell in cells], float),
        outcomes=np.array(list(map(len, counts))),
        outcome_facts=after[:, facts.shape[1] :].astype(np.float32),
        chances=np.array([count / sum(own) for own in counts for count in own]),
    )


def _rivals(position: Position, traps: Traps, rng: Random) -> list[Cell]:
    cells = candidates(position, traps)
    appeal = {
        cell: log(promise(position, cell)) + STAKE_BONUS * stake + rng.gauss(0, SHUFFLE)
        for cell, stake in zip(cells, traps.stakes(cells), strict=True)
    }
    return sorted(cells, key=appeal.__getitem__, reverse=True)[:RIVALS]
