"""Make a fit's training data, which consists of trials.

A *trial* is a position in which several guesses, its *rivals*, are played out on the same
layouts.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from arena import Cell, Position, Simulation, fifty_fifties, play_out
from arena_bots.fitting.plan import FitPlan
from arena_bots.lookahead import ENDGAME, analyze_enough
from arena_bots.lookahead.arrays import Floats, Indexes, rounded
from arena_bots.lookahead.candidates import find_candidates
from arena_bots.lookahead.network import Networks
from arena_bots.lookahead.shortlist import guess_inputs
from arena_bots.lookahead.traps import Traps
from arena_bots.lookahead.two_step import best_guess, futures_of, outcome_inputs
from arena_bots.opening import first_cell

RIVALS = 6
LAYOUTS = 128  # With this many, the play-outs take about as long as all the rest.
NOISE = 0.03  # The standard deviation of the noise in a candidate's appeal, for exploration.
# The first round has no networks, and adds these bonuses to the logarithm of a guess's safety.
ZERO_BONUS = 0.1  # Multiplied by the chance that it shows a zero.
STAKE_BONUS = 0.5  # Multiplied by the chance that it is part of a fifty-fifty.


class Trials(NamedTuple):
    """Several trials as flat arrays, whose field names are also their names in a saved file.

    The rivals of one trial are consecutive rows, and so are the outcomes of one rival.
    """

    # A row for each trial.
    rivals: Indexes  # How many rivals it has.
    # A row for each rival.
    guess_facts: Floats  # The features of the guess.
    safeties: Floats
    scores: Floats  # Its play-out's score on each layout, or NaN where it is a mine.
    outcomes: Indexes  # How many outcomes it has.
    # A row for each outcome.
    outcome_facts: Floats  # The inputs of `value` that come after the features of the guess.
    chances: Floats  # They add up to 1 for each rival.


def joined(parts: list[Trials]) -> Trials:
    return Trials(*map(np.concatenate, zip(*parts, strict=True)))


def play_trials(
    plan: FitPlan, round_number: int, boards: range, networks: Networks | None
) -> list[Trials]:
    """Return a trial for each position of these boards in which `lookahead` asks its networks.

    The boards are played with `networks`, which the round before fitted. The first has none.
    """
    played = []
    for board in boards:
        rng = Random(f"{plan.seed} {round_number} {board}")
        for position, traps in _positions(plan.game(round_number, board), networks):
            if trial := _trial(position, traps, networks, rng):
                played.append(trial)
    return played


def _positions(game: Simulation, networks: Networks | None) -> Iterator[tuple[Position, Traps]]:
    """Play much as `lookahead` does, until the endgame search would take over."""
    game.open(first_cell(game.view) or [])
    while game.status == "playing":
        analysis = analyze_enough(game.view)
        if analysis.safe:
            game.open(analysis.safe)
        elif analysis.layouts is None or analysis.layouts <= ENDGAME:
            return
        elif unavoidable := fifty_fifties(position := Position(analysis)):
            game.open(unavoidable[0][0])
        else:
            traps = Traps(position)
            yield position, traps
            game.open(
                best_guess(position, networks) if networks else find_candidates(position, traps)[0]
            )


def _trial(
    position: Position, traps: Traps, networks: Networks | None, rng: Random
) -> Trials | None:
    futures = futures_of(position, _rivals(position, traps, networks, rng))
    if len(futures) < 2:
        return None
    cells = list(futures)
    try:
        scores = play_out(position.view, cells, LAYOUTS, seed=rng.getrandbits(64))
    except ValueError:  # The position is too large for the engine.
        return None
    features = guess_inputs(position, traps, cells)
    after = outcome_inputs(position, traps, dict(zip(cells, features, strict=True)), futures)
    counts = [[outcome.layouts for outcome in outcomes] for outcomes in futures.values()]
    return Trials(
        rivals=np.array([len(cells)]),
        guess_facts=features.astype(np.float32),
        safeties=np.array([1 - position.risk(cell) for cell in cells]),
        scores=scores.astype(np.float32),
        outcomes=np.array(list(map(len, counts))),
        outcome_facts=after[:, features.shape[1] :].astype(np.float32),
        chances=np.array([count / sum(own) for own in counts for count in own]),
    )


def _rivals(position: Position, traps: Traps, networks: Networks | None, rng: Random) -> list[Cell]:
    """Return the most appealing candidates, by the last round's `glance` or by a heuristic."""
    cells = find_candidates(position, traps)
    if networks:
        worths = np.log(networks.glance(guess_inputs(position, traps, cells)))
    else:
        zero_chances = np.array(list(map(position.zero_chance, cells)))
        worths = ZERO_BONUS * zero_chances + STAKE_BONUS * traps.stakes(cells)
    safeties = np.log([1 - position.risk(cell) for cell in cells])
    appeals = rounded(safeties + worths + [rng.gauss(0, NOISE) for _ in cells])
    return [cells[place] for place in np.argsort(-appeals, kind="stable")[:RIVALS]]
