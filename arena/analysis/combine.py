"""Weigh the components against each other and against the cells that touch no number.

All the arithmetic is in integers, since the counts would overflow a float, and rounding must never
make a cell look proven.
"""

from math import comb, gcd
from operator import mul
from typing import NamedTuple

from arena.analysis.work import Work

_PRODUCTS_PER_BINOMIAL = 16


class Weights(NamedTuple):
    """Counts of the whole board's layouts, each divided by the common factor `scale`."""

    scale: int
    total: int
    rest_share: int  # The mines in the cells that touch no number, summed over all layouts.
    outside: list[list[int]]  # For each component and mine total, the ways to fill all the rest.


class Tree(NamedTuple):
    """Several components merged into one: its layouts by mine total, and its two halves."""

    layouts: list[int]
    halves: "tuple[Tree, Tree] | None" = None


def weigh(components: list[list[int]], rest: int, spare: int, work: Work) -> Weights:
    """Count the ways to spread `spare` mines over the components and `rest` other cells.

    Each component is a list of counts: its layouts with 0, 1, 2... mines more than its fewest.
    """
    totals = 1 + sum(len(layouts) - 1 for layouts in components)
    work.multiply(_PRODUCTS_PER_BINOMIAL + totals // 8, rest, rest)
    ways = ways_to_fill(rest, spare, totals)
    scale = gcd(*ways) or 1  # On a large board the binomials are huge, but share a large factor.
    ways = [count // scale for count in ways]

    bits = sum(max(layouts).bit_length() for layouts in components)
    work.multiply(totals**2 // 2, bits, bits + max(ways).bit_length())
    tree = merge(components or [[1]])
    by_total = list(map(mul, tree.layouts, ways))
    rest_share = sum(count * (spare - used) for used, count in enumerate(by_total))
    return Weights(scale, sum(by_total), rest_share, _distribute(tree, ways)[: len(components)])


def ways_to_fill(cells: int, spare: int, totals: int) -> list[int]:
    """Return the ways to put `spare - k` mines in `cells` cells, for each k below `totals`."""
    ways = [0]
    for mines in range(spare, spare - totals, -1):
        if ways[-1]:
            ways.append(ways[-1] * (mines + 1) // (cells - mines))
        else:
            ways.append(comb(cells, mines) if mines >= 0 else 0)
    return ways[1:]


def merge(components: list[list[int]]) -> Tree:
    """Merge components by convolving their counts of layouts, which are listed by mine total."""
    if len(components) == 1:
        return Tree(components[0])
    middle = len(components) // 2
    left, right = merge(components[:middle]), merge(components[middle:])
    layouts = [0] * (len(left.layouts) + len(right.layouts) - 1)
    for offset, factor in enumerate(left.layouts):
        for total, count in enumerate(right.layouts, offset):
            layouts[total] += factor * count
    return Tree(layouts, (left, right))


def _distribute(tree: Tree, outside: list[int]) -> list[list[int]]:
    """Return, for each component of `tree`, the ways to fill all the cells outside it.

    `outside` has those ways for the whole tree. Each list is indexed by mine total.
    """
    if tree.halves is None:
        return [outside]
    left, right = tree.halves
    weights = []
    for half, other in (left, right), (right, left):
        beyond = [sum(map(mul, other.layouts, outside[own:])) for own in range(len(half.layouts))]
        weights += _distribute(half, beyond)
    return weights
