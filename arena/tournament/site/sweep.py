"""A sweep's chart of clear rate against mine density, and the page that shows it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.game import Level
from arena.tournament.report.sweep import sweep_key, sweep_rows
from arena.tournament.site.charts import Axis
from arena.tournament.summary import Summary
from arena.web import render


class _Point(NamedTuple):
    """One bot on one level. All four are shares."""

    density: float
    score: float
    low: float
    high: float


class _Line(NamedTuple):
    """One bot on the levels of one size. Density alone does not say how hard a level is."""

    bot: int
    points: list[_Point]


def chart(runs: Sequence[Summary], levels: Sequence[Level], names: Mapping[str, str]) -> str:
    """Return an SVG that stands alone. `names` has what to call each bot, by the bot's name."""
    order = {name: index for index, name in enumerate(names)}
    points: dict[tuple[int, int, int], list[_Point]] = defaultdict(list)
    densities = [level.mines / (level.width * level.height) for level in levels]
    for run, level, density in zip(runs, levels, densities, strict=True):
        for standing in run.standings:
            point = _Point(density, standing.score, *standing.score_interval)
            points[order[standing.bot], level.width, level.height].append(point)
    margin = max((max(densities) - min(densities)) / 20, 0.002)
    return render(
        "sweep.svg",
        lines=[_Line(bot, sorted(line)) for (bot, *_), line in points.items()],
        names=list(names.values()),
        x_axis=Axis(min(densities) - margin, max(densities) + margin),
        y_axis=Axis(0, 1),
    )


def sweep_pages(
    runs: Sequence[Summary], levels: Sequence[Level], names: Mapping[str, str]
) -> dict[str, str]:
    page = render("sweep.html", rows=sweep_rows(runs, names), key=sweep_key(runs), run=runs[0])
    return {"index.html": page, "chart.svg": chart(runs, levels, names)}
