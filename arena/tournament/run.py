"""Play a tournament or a comparison, and write its reports."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from arena.game import BadOption, Unavailable, counted
from arena.players import Bot
from arena.reports import Document, Private, Redactor, as_text, fault_card, write_report
from arena.runs import (
    Bots,
    Plan,
    Results,
    Round,
    RunKind,
    RunOptions,
    Score,
    open_session,
    plan_boards,
    read_options,
    read_progress,
    why_not_expected,
)
from arena.stats import Verdict
from arena.tournament.documents import ComparisonReport, TournamentReport, standings_document
from arena.tournament.site_pages import RunSite, site_kind
from arena.tournament.summary import Summary
from arena.tournament.tally import Tally
from arena.tournament.verdict import ComparisonTally

COMPARISON_BOARDS = 20_000
_LONG_SECONDS = 30
_LONG_BOARDS = 2000
_SHARPER = '`score="expected"` takes the luck out of each game, and needs far fewer boards.'


class ComparisonOptions(RunOptions, kw_only=True, frozen=True):
    """The options of `compare`."""

    no_worse_than: float | None = None


def play_tournament(bots: Bots, options: RunOptions) -> TournamentReport:
    plan = plan_boards(options, RunKind.TOURNAMENT)
    with open_session(bots, options, plan, needs_results=bool(options.html)) as session:
        (tally,) = session.play([plan], Tally)
        write_standings(summary := tally.summary(), tally.plan, session.results, options)
    return TournamentReport.of(summary, session.games)


def compare(new: Bot, old: Bot, **options: Any) -> ComparisonReport:
    """Play until it is clear whether `new` is better than `old`.

    The report's `verdict` is "pass" if it is, "fail" if it is worse, and "undecided" if the boards
    ran out first. With `no_worse_than`, it passes unless it is that many points worse.

    The bots, the other options and the errors are those of `run_tournament`. It also raises
    `arena.Unavailable` if most games of `old` are faults, since beating it would show nothing.
    """
    read = read_options(options, ComparisonOptions)
    points = read.no_worse_than or 0
    if not 0 <= points < 100:
        raise BadOption("`no_worse_than` is in percentage points, from 0 to under 100")
    plan = plan_boards(read, RunKind.COMPARE, boards=COMPARISON_BOARDS)
    plan = structs.replace(plan, details={"margin": points / 100})
    could_be_sharper = plan.score is Score.CLEARED and not why_not_expected(read)
    with open_session([new, old], read, plan, needs_results=bool(read.html)) as session:
        hint = session.progress.note if could_be_sharper else lambda text: None
        (tally,) = session.play([plan], partial(_HintingTally, hint))
        write_standings(summary := tally.summary(), tally.plan, session.results, read)
    if summary.verdict is Verdict.UNDECIDED:
        _refuse_broken_baseline(tally)
        hint(_SHARPER)
    return ComparisonReport.of(summary, session.games)


def write_standings(
    summary: Summary,
    plan: Plan,
    results: Results | None,
    options: RunOptions,
    private: Private | None = None,
) -> None:
    """Write the reports that `options` ask for. Only a site needs `results`."""

    def site() -> dict[str, str]:
        assert results
        progress = read_progress(options.progress)
        return RunSite(results, plan, progress, Redactor(plan, private)).pages()

    write_report(options, site_kind(plan), standings_document(summary, lessons=True), site)


class _HintingTally(ComparisonTally):
    """Gives a `hint` once the comparison has turned out to be a long one."""

    def __init__(self, hint: Callable[[str], None], plan: Plan) -> None:
        super().__init__(plan)
        self._hint: Callable[[str], None] | None = hint
        self._long_at = time.monotonic() + _LONG_SECONDS

    def add(self, games: Round) -> None:
        super().add(games)
        if self._hint and (self.boards == _LONG_BOARDS or time.monotonic() > self._long_at):
            self._hint(f"This is taking a while. {_SHARPER}")
            self._hint = None


def _refuse_broken_baseline(tally: Tally) -> None:
    if (old := tally.standings[1]).is_broken:
        claim = (
            f"the baseline {old.bot} had a fault in {old.faults:,} of its "
            f"{counted(old.played, 'game')}, so there is no verdict."
        )
        raise Unavailable(as_text(Document(claim, [fault_card(tally.first_faults[1])])))
