"""Where things go on the site's charts. Places are percentages of a chart's width or height."""

from math import ceil, floor, log10
from typing import NamedTuple

from arena.tournament.site.highlights import Point


class Axis(NamedTuple):
    """A range of shares, which is labelled in percentage points."""

    low: float
    high: float

    def place(self, share: float) -> float:
        return round(100 * min(max((share - self.low) / (self.high - self.low), 0), 1), 2)

    def ticks(self) -> list[tuple[float, float]]:
        """Return up to eight round values in the range, in points, each with its place."""
        rough = 100 * (self.high - self.low) / 7
        unit = 10 ** floor(log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        multiples = range(ceil(100 * self.low / step), floor(100 * self.high / step) + 1)
        return [(round(step * n, 6), self.place(step * n / 100)) for n in multiples]


class Funnel(NamedTuple):
    """A comparison's interval as it narrows. `band` and `mean` are the points of SVG shapes."""

    axis: Axis
    band: str
    mean: str


def funnel(course: list[Point], margin: float) -> Funnel:
    """Lay out the chart. Its axis spans three times the last interval, and includes the margin."""
    last = course[-1]
    width = last.high - last.low
    axis = Axis(max(min(last.low, -margin) - width, -1), min(max(last.high, -margin) + width, 1))

    def line(shares: list[tuple[int, float]]) -> str:
        return " ".join(
            f"{100 * boards / last.boards:.2f},{100 - axis.place(share):.2f}"
            for boards, share in shares
        )

    highs = [(0, 1.0), *((point.boards, point.high) for point in course)]
    lows = [(0, -1.0), *((point.boards, point.low) for point in course)]
    return Funnel(axis, line(highs + lows[::-1]), line([(p.boards, p.mean) for p in course]))
