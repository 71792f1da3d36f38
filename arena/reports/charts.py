"""Charts with two axes. Places on an axis are percentages of its length."""

import textwrap
from math import ceil, floor, log10
from typing import NamedTuple

from msgspec import Struct

from arena.web import render


class Axis(NamedTuple):
    """A range of shares, which is labelled in percentage points."""

    low: float
    high: float

    def place(self, share: float) -> float:
        return round(100 * min(max((share - self.low) / (self.high - self.low), 0), 1), 2)

    def ticks(self) -> dict[float, str]:
        """Return up to eight round shares in the range, each with its label."""
        rough = 100 * (self.high - self.low) / 7
        unit = 10 ** floor(log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        multiples = range(ceil(100 * self.low / step), floor(100 * self.high / step) + 1)
        return {step * n / 100: f"{round(step * n, 6):g}" for n in multiples}


class ChartPoint(NamedTuple):
    """An estimate at `x`, and its 95% interval."""

    x: float
    value: float
    low: float
    high: float


class Panel(NamedTuple):
    """One pair of axes, with the points of each series by its name."""

    x_label: str
    x_axis: Axis
    x_ticks: dict[float, str]
    series: dict[str, list[ChartPoint]]
    is_joined: bool = True


class LineChart(Struct):
    """Panels that share a y axis. Only a page or a picture of its own shows it."""

    y_label: str
    y_axis: Axis
    panels: list[Panel]
    notes: list[str] = []
    goal: float | None = None  # A dashed line. With one, the intervals are drawn as a band.

    def svg(self, *, is_inline: bool = False) -> str:
        notes = [line for note in self.notes for line in textwrap.wrap(note, 54)]
        return render(
            "chart.svg",
            chart=self,
            names=list(self.panels[0].series),
            notes=notes,
            is_inline=is_inline,
        )
