"""Work out what some of a position's numbers force, leaving the others out of account."""

from collections.abc import Iterable, Sequence
from operator import mul
from typing import NamedTuple

from arena.analysis.combine import weigh
from arena.analysis.frontier import linked
from arena.analysis.settle import ImpossiblePosition
from arena.analysis.sweep import count
from arena.analysis.work import Work
from arena.game import Cell

_STEPS_PER_NUMBER = 30


class Need(NamedTuple):
    """Some cells, and exactly how many mines they hold."""

    cells: frozenset[Cell]
    mines: int


class Forced(NamedTuple):
    """Whether each cell is a mine, for the cells that are the same in every layout."""

    cells: dict[Cell, bool]
    others: bool | None = None  # The same for all the cells that are in no need.


def forced(needs: Sequence[Need], work: Work, total: tuple[int, int] | None = None) -> Forced:
    """Return what `needs` force. `total` is how many cells there are in all, and how many mines.

    Raises `TooLarge` when the work runs out, and `ImpossiblePosition` if no layout fits.
    """
    work.add(_STEPS_PER_NUMBER * (len(needs) + 1))
    touched: dict[Cell, tuple[int, ...]] = {}
    for number, need in enumerate(needs):
        for cell in sorted(need.cells):
            touched[cell] = (*touched.get(cell, ()), number)
    cells = list(touched)
    lacking = {number: need.mines for number, need in enumerate(needs) if need.cells}
    components = linked(lacking, dict(enumerate(touched.values())))
    counts = [count(component.shape, work) for component in components]
    if not all(one.layouts for one in counts):
        raise ImpossiblePosition("no layout fits the numbers")

    outside, others = [[1] * len(one.layouts) for one in counts], None
    if total:
        rest, spare = total[0] - len(cells), total[1] - sum(one.fewest for one in counts)
        weights = weigh([one.layouts for one in counts], rest, spare, work)
        outside, others = weights.outside, _verdict(weights.rest_share, weights.total * rest)

    found = {}
    for component, one, ways in zip(components, counts, outside, strict=True):
        layouts = _weighted(one.layouts, ways)
        for box, share in zip(component.boxes, one.shares, strict=True):
            if (mine := _verdict(_weighted(share, ways), layouts * len(box))) is not None:
                found.update({cells[place]: mine for place in box})
    return Forced(found, others)


def _weighted(counts: Iterable[int], ways: Iterable[int]) -> int:
    return sum(map(mul, counts, ways))


def _verdict(mines: int, most: int) -> bool | None:
    return bool(mines) if mines in (0, most) else None
