"""Find each student's costliest mistakes, within one budget for the whole class."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arena.evaluation import move_cost
from arena.game import Label, Record, Step, View
from arena.replay import Replay
from arena.reviews import Mistake, suspect

BUDGET_SECONDS = 120  # Of CPU time, for a class of any size.
MOST_JUDGED = 12  # Moves of one student.
MOST_SHOWN = 3
_PLAY_OUTS = 1000  # For each candidate on an expert board. A larger board gets fewer.
_FEWEST_PLAY_OUTS = 50
_EXPERT_CELLS = 480


class Findings(NamedTuple):
    """One student's mistakes, the costliest first, and how many moves were judged to find them."""

    mistakes: list[Mistake]
    judged: int


class _RiskyMove(NamedTuple):
    """A move that was not proven safe."""

    replay: Replay
    made: int  # How many moves came before it.
    step: Step


class MistakeFinder:
    """Gives each of `students` an equal share of the budget that is left when their turn comes."""

    def __init__(self, students: int) -> None:
        self._students = students
        self._seconds: float = BUDGET_SECONDS

    def find(self, lost: list[Record]) -> Findings:
        """Judge the most doubtful moves of these games. Call it once for each student."""
        began = time.process_time()
        share = self._seconds / self._students
        risks = sorted(_risks(lost, deadline=began + share / 2), key=_doubt, reverse=True)
        found: list[Mistake | None] = []
        for risk in risks[:MOST_JUDGED]:
            if time.process_time() >= began + share:
                break
            found.append(_judged(risk))
        self._seconds -= time.process_time() - began
        self._students -= 1
        mistakes = sorted(filter(None, found), key=lambda mistake: -mistake.cost)
        return Findings(mistakes[:MOST_SHOWN], len(found))


def _risks(lost: Iterable[Record], deadline: float) -> Iterator[_RiskyMove]:
    for record in lost:
        if time.process_time() >= deadline:
            return
        replay = Replay(record, record.players[0])
        for made, step in enumerate(replay.steps):
            if step.label is not Label.PROVEN_SAFE and step.risk is not None:
                yield _RiskyMove(replay, made, step)


def _doubt(risk: _RiskyMove) -> tuple[float, float]:
    """Order moves by how much riskier they were than the safest on offer, and then by risk."""
    taken = risk.step.risk or 0.0
    return taken - (risk.step.lowest or 0.0), taken


def play_outs_for(view: View) -> int:
    scaled = _PLAY_OUTS * _EXPERT_CELLS // (view.width * view.height)
    return min(max(scaled, _FEWEST_PLAY_OUTS), _PLAY_OUTS)


def _judged(risk: _RiskyMove) -> Mistake | None:
    view, cell = risk.replay.view(risk.made), risk.step.cell
    if not (found := move_cost(view, cell, play_outs=play_outs_for(view))):
        return None
    mistake = suspect(risk.replay.record.race, view, cell, found.best).costing(found)
    return mistake if mistake.is_confirmed else None
