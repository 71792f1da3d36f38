"""The analysis from end to end: settle, split, count, weigh."""

from math import nextafter
from operator import mul

from arena.analysis.combine import weigh
from arena.analysis.frontier import Component, split
from arena.analysis.result import Analysis
from arena.analysis.settle import MINE, UNKNOWN, ImpossiblePosition, Settled, settle
from arena.analysis.sweep import Tally, count
from arena.analysis.work import Work
from arena.game.view import View

_ALMOST_SAFE = nextafter(0, 1)
_ALMOST_MINE = nextafter(1, 0)


def analyze(view: View) -> Analysis:
    """Each closed cell's exact probability of a mine, from the open numbers and the mine total.

    Flags are ignored. Raises `ImpossiblePosition` if no layout fits.
    """
    settled = settle(view)
    components = split(settled)
    work = Work()
    counted = _count_within_limit(settled, components, work)

    rest = settled.cells.count(UNKNOWN) - sum(sum(part.shape.sizes) for part in components)
    fewest = settled.cells.count(MINE) + sum(tally.fewest for _, tally in counted)
    weights = None
    if len(counted) == len(components):
        weights = weigh([tally.layouts for _, tally in counted], rest, view.mines - fewest, work)
    if weights is None:
        return Analysis(view, settled, _local_proofs(counted), None, None)
    if not weights.total:
        most = fewest + rest + sum(len(tally.layouts) - 1 for _, tally in counted)
        raise ImpossiblePosition(
            f"no layout has {view.mines} mines: the fewest that fit these cells is {fewest} "
            f"and the most is {most}"
        )

    frontier = {}
    for (component, tally), outside in zip(counted, weights.outside, strict=True):
        for box, share in zip(component.boxes, tally.shares, strict=True):
            risk = _ratio(sum(map(mul, share, outside)), weights.total * len(box))
            for cell in box:
                frontier[cell] = risk
    rest_risk = _ratio(weights.rest_share, weights.total * rest) if rest else None
    return Analysis(view, settled, frontier, rest_risk, weights.total * weights.scale)


def _count_within_limit(
    settled: Settled, components: list[Component], work: Work
) -> list[tuple[Component, Tally]]:
    """Count the smallest first, so that a position that is too large still yields proofs."""
    counted = []
    for component in sorted(components, key=lambda component: len(component.boxes)):
        tally = None if work.exhausted else count(component.shape)
        if tally is None:
            break
        if not tally.layouts:
            raise settled.impossible(component.first_number)
        work.add(tally.work)
        counted.append((component, tally))
    return counted


def _local_proofs(counted: list[tuple[Component, Tally]]) -> dict[int, float]:
    """The cells that are the same in every layout of their component, whatever its total."""
    proofs: dict[int, float] = {}
    for component, tally in counted:
        for box, share in zip(component.boxes, tally.shares, strict=True):
            risk = _ratio(sum(share), sum(tally.layouts) * len(box))
            if risk in (0, 1):
                proofs.update(dict.fromkeys(box, risk))
    return proofs


def _ratio(part: int, whole: int) -> float:
    """`part / whole`, never rounded to 0 or 1, which would read as a proof."""
    ratio = part / whole
    if ratio == 0 and part:
        return _ALMOST_SAFE
    if ratio == 1 and part != whole:
        return _ALMOST_MINE
    return ratio
