"""The features of a guess that are known before any of its outcomes is analysed."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from arena import Cell, Position

# The networks were fitted with these values.
MOST_SLACK = 4
MOST_MISMATCH = 8


class GuessFeatures(NamedTuple):
    """A guess as the networks see it."""

    # The position.
    uncertainty: float  # The logarithm of the logarithm of its layouts.
    inland_risk: float
    lowest_risk: float
    # The cell.
    risk: float
    region_share: float  # The share of the undecided cells that are in its connected region.
    crowd: int  # The undecided cells within two steps, including itself.
    # Its neighbours.
    zero_chance: float
    expected_mines: float
    undecided: int
    inland: int
    peers: int  # Those on the frontier with the same risk as it has.
    numbers: int
    mines: int
    # The numbers that touch it or its undecided neighbours.
    slack: int  # The fewest safe cells that an adjacent number has still to find.
    covered: int  # How many touch no undecided cell but this one and its neighbours.
    mismatch: int  # The least difference between a number's undecided neighbours and the cell's.


def describe_guesses(position: Position, cells: list[Cell]) -> Iterator[GuessFeatures]:
    lowest_risk = min([*position.frontier.values(), position.inland_risk or 1])
    region_sizes = _region_sizes(position, cells)
    nearby = position.opened & position.around(cells)
    slacks = {n: len(position.undecided_around(n)) - position.lacks(n) for n in nearby}
    for cell in cells:
        risk = position.risk(cell)
        around, numbers = position.undecided_around(cell), position.numbers_around(cell)
        onlookers = position.opened & position.around(around)
        sights = [position.undecided_around(number) - {cell} for number in onlookers]
        yield GuessFeatures(
            uncertainty=log(log(position.layouts)),
            inland_risk=position.inland_risk or lowest_risk,
            lowest_risk=lowest_risk,
            risk=risk,
            region_share=region_sizes[cell] / len(position.undecided),
            crowd=len(position.undecided & position.around(position.neighbours(cell))),
            zero_chance=position.zero_chance(cell),
            expected_mines=sum(map(position.risk, around)),
            undecided=len(around),
            inland=len(around & position.inland),
            peers=list(map(position.frontier.get, around)).count(risk),
            numbers=len(numbers),
            mines=len(position.neighbours(cell)) - len(around) - len(numbers),
            slack=min([MOST_SLACK, *map(slacks.__getitem__, numbers)]),
            covered=sum(sight <= around for sight in sights),
            mismatch=min([MOST_MISMATCH, *(len(sight ^ around) for sight in sights)]),
        )


def _region_sizes(position: Position, cells: list[Cell]) -> dict[Cell, int]:
    """Return the size of the connected region of undecided cells that holds each of `cells`."""
    sizes: dict[Cell, int] = {}
    for cell in cells:
        if cell not in sizes:
            region, edge = {cell}, frozenset([cell])
            while edge := position.undecided & position.around(edge) - region:
                region |= edge
            sizes |= dict.fromkeys(region, len(region))
    return sizes
