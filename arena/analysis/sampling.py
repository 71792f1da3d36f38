"""Draw a layout exactly uniformly, by walking back through the counts with integers."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import mul
from random import Random

from arena.analysis.combine import Tree, merge, ways_to_fill
from arena.analysis.exact import Counted
from arena.analysis.sweep import Sweep, swept


class Sampler:
    """Draws layouts of `mines` mines in some components and the `rest` cells, reusing counts."""

    def __init__(self, counted: Counted, rest: Sequence[int], mines: int) -> None:
        self._components = [(component.boxes, swept(component.shape)) for component, _ in counted]
        self._rest = rest
        self._spare = mines - sum(counts.fewest for _, counts in counted)
        self._tree = merge([counts.layouts for _, counts in counted] or [[1]])
        ways = ways_to_fill(len(rest), self._spare, len(self._tree.layouts))
        self._by_total = list(map(mul, self._tree.layouts, ways))

    def draw(self, rng: Random) -> list[int]:
        """Draw a layout: the frontier's mine total, then each component's, then each box's."""
        used = choose(self._by_total, rng)
        mines = rng.sample(self._rest, self._spare - used)
        shares = _share_out(self._tree, used, rng)
        for (boxes, sweep), extra in zip(self._components, shares, strict=False):
            mines += draw_component(boxes, sweep, sweep.fewest + extra, rng)
        return mines


def choose(weights: Sequence[int], rng: Random) -> int:
    """Draw an index in proportion to its weight, exactly. `Random.choices` would use floats."""
    bounds = list(accumulate(weights))
    return bisect(bounds, rng.randrange(bounds[-1]))


def draw_component(boxes: list[list[int]], sweep: Sweep, total: int, rng: Random) -> list[int]:
    """Draw one of a component's layouts that have `total` mines, and return its mines."""
    mines: list[int] = []
    state = sweep.end
    for layer in reversed(sweep.layers):
        if count := choose(layer.ways_back(state, total - len(mines), sweep.slot), rng):
            cells = boxes[layer.box]
            mines += cells if count == len(cells) else rng.sample(cells, count)
            state += count * layer.step
    return mines


def _share_out(tree: Tree, total: int, rng: Random) -> Iterator[int]:
    """Split `total` at random among the components, and yield each one's share.

    The total and the shares count only the mines beyond each component's fewest.
    """
    if tree.halves is None:
        yield total
        return
    left, right = tree.halves
    weights = [
        count * right.layouts[total - own] if total - own < len(right.layouts) else 0
        for own, count in enumerate(left.layouts[: total + 1])
    ]
    own = choose(weights, rng)
    yield from _share_out(left, own, rng)
    yield from _share_out(right, total - own, rng)
