"""Play some bots on several levels, as one run with one seed."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from arena.game import BadOption, Level
from arena.players import Bot
from arena.storage import FolderKind, write_pages, write_text
from arena.tournament.options import RunOptions, read_options
from arena.tournament.outputs import ReportFiles
from arena.tournament.plan import Plan
from arena.tournament.planning import plan_boards
from arena.tournament.report import wording
from arena.tournament.report.shown import tournament_report
from arena.tournament.report.sweep import SweepReport
from arena.tournament.run import TOURNAMENT_BOARDS
from arena.tournament.session import open_session
from arena.tournament.site.redaction import public_plan
from arena.tournament.site.sweep import chart, sweep_pages
from arena.tournament.tally import Tally

MOST_LEVELS = 200


def sweep(
    bots: Sequence[Bot] | Mapping[str, Bot], levels: Sequence[str], **options: Any
) -> SweepReport:
    """Play a tournament of `bots` on each of `levels`, with the same seed.

    The report's `runs` has a tournament's report for each level. The bots, the options and the
    errors are those of `run_tournament`, but `svg` is a chart of clear rate against mine density.
    """
    read = read_options(options)
    plans = _plans(levels, read)
    files = ReportFiles(csv=read.csv, markdown=read.markdown, svg=read.svg, html=read.html)
    report = SweepReport([])
    with (
        open_session(bots, read, plans[0], files, needs_results=False) as session,
        files.rows(keep=read.games) as rows,
    ):
        entrants = session.plan.entrants
        for plan in plans:
            plan = session.settle(structs.replace(plan, entrants=entrants))
            tally, first_row = Tally(plan), len(rows.kept)
            with session.playing(lambda: f"level {len(report.runs) + 1} of {len(plans)}") as played:
                tally.count(rows.written(plan, played))
            report.runs.append(tournament_report(tally.summary(), rows.kept[first_row:]))
        _write(files, report, [plan.rules.level for plan in plans], session.plan)
        if files.html:
            session.progress.note(wording.site_written(files.html))
    return report


def _plans(levels: Sequence[str], options: RunOptions) -> list[Plan]:
    """Return a plan for each level.

    A level that is named twice, as `easy` and `9x9/10`, plays once.
    """
    for name in "level", "boards_from", "entries", "no_worse_than":
        if getattr(options, name) is not None:
            raise BadOption(f"`{name}` is not for a sweep")
    if isinstance(levels, str) or not 1 <= len(levels := list(levels)) <= MOST_LEVELS:
        raise BadOption(f"a sweep takes a list of 1 to {MOST_LEVELS} levels")
    each = (structs.replace(options, level=level or " ") for level in levels)
    plans = (plan_boards(one, boards=TOURNAMENT_BOARDS) for one in each)
    distinct = {str(plan.rules.level): plan for plan in plans}
    return [structs.replace(plan, sweep=list(distinct)) for plan in distinct.values()]


def _write(files: ReportFiles, report: SweepReport, levels: list[Level], plan: Plan) -> None:
    # A chart or a page may be published, so no path stays in a bot's name.
    pairs = zip(plan.entrants, public_plan(plan).entrants, strict=True)
    names = {own.bot.name: public.bot.name for own, public in pairs}
    if files.markdown:
        write_text(files.markdown, report.markdown(), "a")
    if files.svg:
        write_text(files.svg, chart(report.runs, levels, names))
    if files.html:
        write_pages(files.html, FolderKind.SWEEP, sweep_pages(report.runs, levels, names))
