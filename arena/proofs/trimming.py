"""Take out of a proof every step, number and fact that its cell can do without."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from arena.analysis import TooLarge, Work
from arena.game import Cell
from arena.proofs.clues import Clues, Facts, Inference, in_order

_Check = Callable[[list[Cell]], bool]


def trim(clues: Clues, steps: list[Inference], cell: Cell, work: Work) -> list[Inference]:
    """Return the proof of `cell` with nothing to spare. Once work runs out, large steps stay."""
    while (shorter := _trim_once(clues, steps, cell, work)) != steps:
        steps = shorter
    return steps


def _trim_once(clues: Clues, steps: list[Inference], cell: Cell, work: Work) -> list[Inference]:
    """Go back from the last step, keeping what the later steps turn out to need."""
    earlier = {one: mine for step in steps for one, mine in step.facts.items()}
    needed, kept = {cell}, []
    for step in reversed(steps):
        for one in step.facts:
            del earlier[one]
        if facts := {one: mine for one, mine in step.facts.items() if one in needed}:
            budget = Work(inf) if step.is_small else work
            kept.append(_with_fewest_numbers(clues, step._replace(facts=facts), earlier, budget))
            needed.update(_premises(clues, kept[-1], earlier, needed, budget))
    return kept[::-1]


def _with_fewest_numbers(clues: Clues, step: Inference, known: Facts, work: Work) -> Inference:
    def is_enough(numbers: list[Cell]) -> bool:
        return _follows(clues, step._replace(numbers=tuple(numbers)), known, work)

    return step._replace(numbers=tuple(_fewest(step.numbers, is_enough)))


def _premises(
    clues: Clues, step: Inference, known: Facts, needed: set[Cell], work: Work
) -> list[Cell]:
    """Return the known cells that the step needs, beyond those that are `needed` anyway."""
    beside = clues.cells_of(step.numbers)
    bearing = [cell for cell in (known if step.total else beside) if cell in known]
    free = [cell for cell in bearing if cell in needed]
    near = in_order(cell for cell in bearing if cell not in needed and cell in beside)
    far = in_order(cell for cell in bearing if cell not in needed and cell not in beside)

    def is_enough(cells: list[Cell]) -> bool:
        return _follows(clues, step, {cell: known[cell] for cell in free + cells}, work)

    # To the total, the far cells differ only in their kind, so all that matters is how many.
    mines, safe = [cell for cell in far if known[cell]], [cell for cell in far if not known[cell]]
    safe = _shortest_start(safe, lambda some: is_enough(near + mines + some))
    mines = _shortest_start(mines, lambda some: is_enough(near + some + safe))
    return mines + safe + _fewest(near, lambda some: is_enough(some + mines + safe))


def _follows(clues: Clues, step: Inference, known: Facts, work: Work) -> bool:
    work.add(len(step.facts))
    if not (step.total or clues.cells_of(step.numbers).issuperset(step.facts)):
        return False
    return clues.consequences(step.numbers, known, step.facts, work, step.total) == step.facts


def _shortest_start(cells: list[Cell], is_enough: _Check) -> list[Cell]:
    try:
        return cells[: bisect_left(range(len(cells)), True, key=lambda n: is_enough(cells[:n]))]
    except TooLarge:
        return cells


def _fewest(cells: Sequence[Cell], is_enough: _Check) -> list[Cell]:
    """Drop all the cells that can be dropped, the last ones first, in runs that halve in length."""
    kept, run = list(cells), len(cells)
    with suppress(TooLarge):
        while run:
            for end in range(len(kept), 0, -run):
                if is_enough(fewer := kept[: max(end - run, 0)] + kept[end:]):
                    kept = fewer
            run //= 2
    return kept
