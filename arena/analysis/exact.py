"""Run the steps of the analysis in order: settle, split, count and weigh."""

from contextlib import suppress
from math import nextafter
from operator import mul
from typing import NamedTuple

from arena.analysis.combine import weigh
from arena.analysis.frontier import Component, split
from arena.analysis.settle import MINE, SAFE, UNKNOWN, ImpossiblePosition, Settled, find_all, settle
from arena.analysis.sweep import ComponentCounts, count
from arena.analysis.work import TooLarge, Work
from arena.game import Cell, View

_ALMOST_SAFE = nextafter(0, 1)
_ALMOST_MINE = nextafter(1, 0)
_FIXED_STEPS = 100
_CELLS_PER_STEP = 2  # Settling handles many cells in one operation.
_STEPS_PER_NUMBER = 10  # For finding its boxes and its component.

Counted = list[tuple[Component, ComponentCounts]]


class Odds(NamedTuple):
    """The result of counting. Past the work limit, `frontier` holds only proven cells."""

    settled: Settled
    counted: Counted
    frontier: dict[int, float]  # The risk of each unknown cell that touches a number.
    rest: float | None  # The risk of every other unknown cell.
    layouts: int | None
    work: int


def solve(view: View, work_limit: int, *, trust_flags: bool = False) -> Odds:
    settled = settle(view, trust_flags=trust_flags)
    work = Work(work_limit)
    counted: Counted = []
    try:
        work.add(_FIXED_STEPS + len(settled.cells) // _CELLS_PER_STEP)
        work.add(len(settled.needs) * _STEPS_PER_NUMBER)
        # The smallest go first, so that a position that is too large still yields proofs.
        for component in sorted(split(settled), key=lambda component: len(component.boxes)):
            counts = count(component.shape, work)
            if not counts.layouts:
                raise settled.impossible(component.first_number)
            counted.append((component, counts))
        return _weighed(settled, counted, view.mines, work)
    except TooLarge:
        return Odds(
            settled, counted, local_proofs(counted), rest=None, layouts=None, work=work_limit
        )


def quick_proofs(view: View, wanted: list[Cell], work_limit: int) -> list[Cell]:
    """Return some cells that are proven safe, counting only what might prove the `wanted` ones.

    Only the components of those cells are counted, and the mine total is not used.
    """
    settled = settle(view)
    safe = list(find_all(settled.cells, SAFE))
    if unproven := set(map(settled.index_of, wanted)).difference(safe):
        work = Work(work_limit)
        with suppress(TooLarge):
            counted = [
                (component, count(component.shape, work))
                for component in split(settled)
                if not all(map(unproven.isdisjoint, component.boxes))
            ]
            proofs = local_proofs(counted)
            safe += [index for index, risk in proofs.items() if not risk]
    return list(map(settled.cell, safe))


def _weighed(settled: Settled, counted: Counted, mines: int, work: Work) -> Odds:
    in_components = sum(sum(component.shape.sizes) for component, _ in counted)
    rest = settled.cells.count(UNKNOWN) - in_components
    fewest = settled.cells.count(MINE) + sum(counts.fewest for _, counts in counted)
    weights = weigh([counts.layouts for _, counts in counted], rest, mines - fewest, work)
    if not weights.total:
        most = fewest + rest + sum(len(counts.layouts) - 1 for _, counts in counted)
        allowed = f"exactly {most}" if fewest == most else f"at least {fewest} and at most {most}"
        raise ImpossiblePosition(f"no layout has {mines} mines: these cells hold {allowed}")

    frontier = {}
    for (component, counts), outside in zip(counted, weights.outside, strict=True):
        for box, share in zip(component.boxes, counts.shares, strict=True):
            risk = _ratio(sum(map(mul, share, outside)), weights.total * len(box))
            for cell in box:
                frontier[cell] = risk
    rest_risk = _ratio(weights.rest_share, weights.total * rest) if rest else None
    layouts = weights.total * weights.scale
    return Odds(settled, counted, frontier, rest=rest_risk, layouts=layouts, work=work.done)


def local_proofs(counted: Counted) -> dict[int, float]:
    """Return the cells that are safe in every layout of their component, or mines in every one."""
    proofs: dict[int, float] = {}
    for component, counts in counted:
        for box, share in zip(component.boxes, counts.shares, strict=True):
            risk = _ratio(sum(share), sum(counts.layouts) * len(box))
            if risk in (0, 1):
                proofs.update(dict.fromkeys(box, risk))
    return proofs


def _ratio(part: int, whole: int) -> float:
    """Return `part / whole`, but never rounded to 0 or 1, which would look like a proof."""
    ratio = part / whole
    if ratio == 0 and part:
        return _ALMOST_SAFE
    if ratio == 1 and part != whole:
        return _ALMOST_MINE
    return ratio
