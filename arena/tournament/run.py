"""The one way into a tournament: plan it, play it until it is done or decided, and report."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from arena.game import BadOption, Unavailable
from arena.players import Bot
from arena.tournament.game import Round
from arena.tournament.game_rows import Row
from arena.tournament.options import RunOptions, read_options
from arena.tournament.outputs import ReportFiles
from arena.tournament.plan import Plan, Score
from arena.tournament.planning import plan_boards, why_not_expected
from arena.tournament.progress import RunProgress
from arena.tournament.report import wording
from arena.tournament.report.shown import (
    ComparisonReport,
    TournamentReport,
    comparison_report,
    tournament_report,
)
from arena.tournament.session import open_session
from arena.tournament.statistics.sequential import Verdict
from arena.tournament.summary import Comparison, Summary
from arena.tournament.tally import Tally

TOURNAMENT_BOARDS = 1000
COMPARISON_BOARDS = 20_000

_LONG_SECONDS = 30
_LONG_BOARDS = 2000
_SHARPER = '`score="expected"` takes the luck out of each game, and needs far fewer boards.'


def play_tournament(
    bots: Sequence[Bot] | Mapping[str, Bot], options: RunOptions
) -> TournamentReport:
    """Play a tournament that has no entries."""
    return tournament_report(*_run(bots, options, plan_boards(options, boards=TOURNAMENT_BOARDS)))


def compare(new: Bot, old: Bot, **options: Any) -> ComparisonReport:
    """Play until it is clear whether `new` is better than `old`.

    The report's `verdict` is "pass" if it is, "fail" if it is worse, and "undecided" if the boards
    ran out first. With `no_worse_than`, it passes unless it is that many points worse.

    The bots, the other options and the errors are those of `run_tournament`. It also raises
    `arena.Unavailable` if most games of `old` are faults, since beating it would show nothing.
    """
    read = read_options(options)
    if read.entries:
        raise BadOption("`entries` is for a tournament")
    points = read.no_worse_than or 0
    if not 0 <= points < 100:
        raise BadOption("`no_worse_than` is in percentage points, from 0 to under 100")
    plan = plan_boards(read, boards=COMPARISON_BOARDS, margin=points / 100)
    report = comparison_report(*_run([new, old], read, plan))
    if report.verdict is Verdict.UNDECIDED and (fault := wording.broken_baseline(report)):
        raise Unavailable(fault)
    return report


def _run(
    bots: Sequence[Bot] | Mapping[str, Bot], options: RunOptions, plan: Plan
) -> tuple[Summary, list[Row]]:
    files = ReportFiles(
        csv=options.csv, markdown=options.markdown, svg=options.svg, html=options.html
    )
    with open_session(bots, options, plan, files, needs_results=bool(options.html)) as session:
        plan, progress = session.settle(session.plan), session.progress
        tally = Tally(plan)
        with (
            files.rows(keep=options.games) as rows,
            session.playing(tally.estimate, lambda: so_far(tally)) as played,
        ):
            if _could_be_sharper(plan, options):
                played = _with_hint_when_long(played, progress)
            tally.count(rows.written(plan, played))
        summary = tally.summary()
        files.write(summary, plan, session.results, progress)
        if warning := wording.sameness(summary):
            progress.note(warning)
        if _is_undecided(summary) and _could_be_sharper(plan, options):
            progress.note(_SHARPER)
        if options.html:
            progress.note(wording.site_written(options.html))
    return summary, rows.kept


def so_far(tally: Tally) -> str:
    """Return a comparison's lead, or a tournament's standings, for a run that is interrupted."""
    summary = tally.summary()
    return tally.estimate() or (repr(tournament_report(summary, [])) if summary.boards else "")


def _with_hint_when_long(played: Iterator[Round], progress: RunProgress) -> Iterator[Round]:
    began = time.monotonic()
    for done, games in enumerate(played, 1):
        yield games
        if done == _LONG_BOARDS or time.monotonic() > began + _LONG_SECONDS:
            progress.note(f"This is taking a while. {_SHARPER}")
            break
    yield from played


def _could_be_sharper(plan: Plan, options: RunOptions) -> bool:
    is_plain_comparison = plan.margin is not None and plan.score is Score.CLEARED
    return is_plain_comparison and why_not_expected(options) is None


def _is_undecided(summary: Summary) -> bool:
    """Return whether a comparison ran out of boards."""
    is_open = isinstance(summary, Comparison) and summary.verdict is Verdict.UNDECIDED
    return is_open and not any(standing.is_broken for standing in summary.standings)
