"""Play some bots on several levels, as one run with one seed, and chart the results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import Struct, structs

from arena.game import BadOption, Level, counted
from arena.reports import (
    Axis,
    Block,
    ChartPoint,
    Document,
    LineChart,
    Panel,
    Redactor,
    Sentence,
    Shown,
    Table,
    Tone,
    as_page,
    boards_played,
    fault_card,
    public_plan,
    remarks,
    why_stopped,
    write_report,
)
from arena.runs import (
    Bots,
    BotStanding,
    Plan,
    Row,
    RunKind,
    RunOptions,
    Score,
    open_session,
    plan_boards,
    read_options,
)
from arena.tournament.documents import TournamentReport
from arena.tournament.summary import Summary, public_summary
from arena.tournament.tally import Tally

MOST_LEVELS = 200


class SweepReport(Shown, Struct, dict=True):
    """What `sweep` returns. Its JSON form is the output of `arena sweep --json`."""

    runs: list[TournamentReport]

    @property
    def games(self) -> list[Row]:
        """A row for each game of every level."""
        return [row for run in self.runs for row in run.games]

    def document(self) -> Document:
        return _document(self.runs, vars(self)["levels"])


def sweep(bots: Bots, levels: Sequence[str], **options: Any) -> SweepReport:
    """Play a tournament of `bots` on each of `levels`, with the same seed.

    The report's `runs` has a tournament's report for each level. The bots, the options and the
    errors are those of `run_tournament`, but `svg` is a chart of clear rate against mine density.
    """
    read = read_options(options, RunOptions)
    plans, report = _plans(levels, read), SweepReport([])
    vars(report)["levels"] = [plan.rules.level for plan in plans]
    with open_session(bots, read, plans[0], needs_results=False) as session:
        tallies = session.play(plans, Tally)
        for summary in map(Tally.summary, tallies):
            rows = [row for row in session.games if row["level"] == summary.level]
            report.runs.append(TournamentReport.of(summary, rows))
        # A picture or a page may be published, so neither has the seed or a path.
        public = _document(list(map(_public, tallies)), vars(report)["levels"])
        (chart,) = (block for block in public.blocks if isinstance(block, LineChart))
        write_report(read, RunKind.SWEEP, report.document(), partial(_site, public, chart), chart)
    return report


def _plans(levels: Sequence[str], options: RunOptions) -> list[Plan]:
    """Return a plan for each level.

    A level that is named twice, as `easy` and `9x9/10`, plays once.
    """
    for name in "level", "boards_from":
        if getattr(options, name) is not None:
            raise BadOption(f"`{name}` is not for a sweep")
    if isinstance(levels, str) or not 1 <= len(levels := list(levels)) <= MOST_LEVELS:
        raise BadOption(f"a sweep takes a list of 1 to {MOST_LEVELS} levels")
    each = (structs.replace(options, level=level or " ") for level in levels)
    plans = (plan_boards(one, RunKind.SWEEP) for one in each)
    distinct = {str(plan.rules.level): plan for plan in plans}
    return [structs.replace(plan, levels=list(distinct)) for plan in distinct.values()]


def _public(tally: Tally) -> Summary:
    entrants = zip(tally.plan.entrants, public_plan(tally.plan).entrants, strict=True)
    names = {own.bot.name: public.bot.name for own, public in entrants}
    summary = public_summary(tally.summary(), tally.plan, Redactor(tally.plan))
    return structs.replace(
        summary,
        standings=[replace(row, bot=names[row.bot]) for row in summary.standings],
        first_faults=[structs.replace(one, bot=names[one.bot]) for one in summary.first_faults],
    )


def _site(document: Document, chart: LineChart) -> dict[str, str]:
    document.blocks.append(Sentence("Open the chart by itself, to save it.", link="chart.svg"))
    return {"index.html": as_page(document, "Clear rate by level"), "chart.svg": chart.svg()}


def _document(runs: Sequence[Summary], levels: Sequence[Level]) -> Document:
    names = [standing.bot for standing in runs[0].standings]
    rows = [{standing.bot: standing for standing in run.standings} for run in runs]
    cells = [
        [run.level, *(_cell(row[n]) for n in names)] for run, row in zip(runs, rows, strict=True)
    ]
    what = "expected score" if runs[0].score is Score.EXPECTED else "share of boards cleared"
    stops = [
        f"On {run.level}, {row.bot} {why_stopped(row)}."
        for run in runs
        for row in run.standings
        if row.retired_at is not None
    ]
    firsts = {first.bot: first for run in runs[::-1] for first in run.first_faults}
    blocks: list[Block] = [
        LineChart(
            "Clear rate (%)",
            Axis(0, 1),
            _panels(names, dict(zip(levels, rows, strict=True))),
            stops,
        ),
        Table(["Level", *names], cells),
        Sentence(f"Each figure is the {what}, with its 95% interval.", Tone.QUIET),
        *(Sentence(f"On {run.level}, {one}") for run in runs for one in remarks(run.standings)),
        *map(fault_card, firsts.values()),
    ]
    boards = max(run.boards for run in runs)
    title = boards_played(boards, f"each of {counted(len(runs), 'level')}")
    return Document(title, blocks, seed=runs[0].seed)


def _cell(standing: BotStanding) -> str:
    low, high = standing.score_interval
    return f"{standing.score:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _panels(names: list[str], rows: Mapping[Level, Mapping[str, BotStanding]]) -> list[Panel]:
    """Give each size of board its own panel, since density alone does not say how hard a level is.

    The levels that have a size to themselves share one more panel.
    """

    def series(places: Mapping[Level, float]) -> dict[str, list[ChartPoint]]:
        return {
            name: [
                ChartPoint(x, rows[level][name].score, *rows[level][name].score_interval)
                for level, x in places.items()
            ]
            for name in names
        }

    by_size: dict[str, dict[Level, float]] = defaultdict(dict)
    for level in sorted(rows, key=lambda level: level.density):
        by_size[f"{level.width}x{level.height}"][level] = level.density
    panels = []
    alone: dict[Level, float] = {}
    for size, places in by_size.items():
        first, last = min(places.values()), max(places.values())
        if first == last:
            alone[next(iter(places))] = len(alone)
        else:
            axis = Axis(first - (last - first) / 20, last + (last - first) / 20)
            panels.append(Panel(f"Mine density on {size} (%)", axis, axis.ticks(), series(places)))
    if alone:
        ticks = {x: level.name for level, x in alone.items()}
        panels.append(
            Panel("Level", Axis(-0.5, len(alone) - 0.5), ticks, series(alone), is_joined=False)
        )
    return panels
