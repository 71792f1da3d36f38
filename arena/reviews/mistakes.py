"""Find which of many doubtful moves were real mistakes, and not just bad luck."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Any

from arena.evaluation import MoveCost, load_engine, move_cost
from arena.formats import format_position, parse_position
from arena.game import Cell, Proof, View
from arena.proofs import missed_proof
from arena.reviews.decisions import Choice, GamePhase, choice_of, phase_of
from arena.runs import Plan

MOST_SUSPECTS = 200
_LEAST_COST = 0.005  # A mistake's whole interval is above this.
_SCREENING_PLAY_OUTS = 200
_CONFIRMING_PLAY_OUTS = 4000


@dataclass(slots=True)
class Mistake:
    """A move, and a `better` one. Until its cost has been measured, it is only a suspect."""

    board: int
    phase: GamePhase
    choice: Choice
    cell: Cell | None  # None if the bot had a fault or resigned.
    better: Cell
    cost: float  # How much less often the move clears the board than the better one does.
    cost_interval: tuple[float, float]
    position: str  # The text of a `.mine` file.
    proof: Proof | None  # That `cell` was a mine, or else that `better` was safe.
    file: str | None = None

    def view(self, first_click: str = "zero") -> View:
        return replace(parse_position(self.position), first_click=first_click)

    @property
    def is_confirmed(self) -> bool:
        return self.cost_interval[0] > _LEAST_COST

    def costing(self, found: MoveCost) -> "Mistake":
        return replace(self, cost=found.cost, cost_interval=found.interval)


def suspect(board: int, view: View, cell: Cell | None, better: Cell) -> Mistake:
    kind = phase_of(view), choice_of(view, cell, better)
    position, proof = format_position(view), missed_proof(view, cell, better)
    return Mistake(board, *kind, cell, better, 0.0, (0.0, 1.0), position, proof)


def confirm_mistakes(
    groups: Sequence[Sequence[Mistake]], limit: int, plan: Plan, note: Callable[[str], None]
) -> list[Mistake]:
    """Return up to `limit` real mistakes, which come in turn from each of `groups` of suspects.

    The highest of many noisy estimates is too high. So a few play-outs choose the likeliest
    mistakes, and each is then measured on other layouts. A group's costliest come first.
    """
    if not (limit and any(groups)):
        return []
    load_engine(note)

    def measured(suspects: Iterable[Mistake], **options: Any) -> list[Mistake]:
        rule = plan.first_click.value
        costs = (
            (one, move_cost(one.view(rule), one.cell, against=one.better, **options))
            for one in suspects
        )
        costly = (one.costing(found) for one, found in costs if found and found.cost)
        return sorted(costly, key=lambda one: -one.cost)

    screen = partial(measured, play_outs=_SCREENING_PLAY_OUTS, seed="screening", search=False)
    screened = [screen(group[: MOST_SUSPECTS // len(groups)]) for group in groups]
    likeliest = _in_turn(screened)[: 2 * limit]
    confirm = partial(measured, play_outs=_CONFIRMING_PLAY_OUTS, seed="confirming")
    confirmed = [confirm(one for one in group if one in likeliest) for group in screened]
    real = [[one for one in group if one.is_confirmed] for group in confirmed]
    return _in_turn(real)[:limit]


def _in_turn(groups: list[list[Mistake]]) -> list[Mistake]:
    return [one for turn in zip_longest(*groups) for one in turn if one]
