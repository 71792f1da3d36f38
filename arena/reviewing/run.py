"""Review a bot: play it and its reference, add up the costs, and confirm the worst moves."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.formats import format_position
from arena.game import BadOption, Unavailable, View
from arena.players import Bot
from arena.reviewing import wording
from arena.reviewing.accounts import Accounts
from arena.reviewing.saving import pair_name, save_position
from arena.reviewing.summary import Mistake, Review
from arena.storage import FolderKind, check_writable, write_pages, write_text
from arena.tournament import (
    Memory,
    Plan,
    ReportFiles,
    RunOptions,
    Suspect,
    Tally,
    confirm_mistakes,
    open_session,
    plan_boards,
    public_plan,
    read_options,
    why_not_expected,
)
from arena.tournament import wording as tournament_wording

REVIEW_BOARDS = 1000
POSITIONS = 10


class ReviewReport(Review):
    """What `review` returns. It shows as a table."""

    def __repr__(self) -> str:
        from arena.reviewing.rendering import as_text

        return as_text(self)


def review(
    bot: Bot,
    against: Bot = "lookahead",
    *,
    limit: int = POSITIONS,
    save: Path | str | None = None,
    **options: Any,
) -> ReviewReport:
    """Find what each kind of decision costs `bot` against a reference, and its worst moves.

    Up to `limit` of those are listed, and are saved as `.mine` files in `save` or else in `out`.
    The bots, the other options and the errors are those of `run_tournament`, but the score is the
    expected one wherever that is valid. It also raises `arena.Unavailable` for a reference that has
    a fault, or that does not repeat its moves.
    """
    read = _read(options, limit)
    if save:
        check_writable(Path(save, "position.mine"))
    plan = structs.replace(plan_boards(read, boards=REVIEW_BOARDS), review=True)
    files = ReportFiles(csv=read.csv, markdown=read.markdown, svg=read.svg, html=read.html)
    with open_session([bot, against], read, plan, files, needs_results=True) as session:
        plan, note = session.settle(session.plan), session.progress.note
        _require_repeatable(plan)
        tally, accounts = Tally(plan, lessons=0), Accounts(plan.score)
        with files.rows() as rows, session.playing(accounts.estimate) as played:
            for games in rows.written(plan, played):
                tally.add(games)
                accounts.add(*games.values())
        summary = tally.summary()
        report = ReviewReport(
            bot=plan.entrants[0].bot.name,
            against=plan.entrants[1].bot.name,
            level=summary.level,
            seed=plan.seed,
            boards=accounts.boards,
            score=plan.score,
            gap=accounts.gap,
            interval=accounts.interval,
            kinds=accounts.kinds(),
            positions=_mistakes(plan, accounts, limit, note),
            limit=limit,
            remarks=list(tournament_wording.remarks(summary)),
            first_faults=summary.first_faults,
        )
        if save:
            _save_positions(report, Path(save))
        elif read.out:
            _save_positions(report, read.out / "review" / pair_name(report.bot, report.against))
        _write(files, report, plan, note)
    return report


def _read(options: dict[str, Any], limit: int) -> RunOptions:
    score = options.pop("score", None)
    read = read_options(options)
    if read.entries or read.no_worse_than is not None:
        raise BadOption("`entries` and `no_worse_than` are not for a review")
    if not isinstance(limit, int) or limit < 0:
        raise BadOption("`limit` is a whole number, from 0")
    usual = "cleared" if why_not_expected(read) else "expected"
    return structs.replace(read, score=score or usual)


def _require_repeatable(plan: Plan) -> None:
    reference = plan.entrants[1]
    if reference.memory in (Memory.FOUND, Memory.UNREPEATABLE):
        remedy = "keep nothing from one game to the next, and seed its choices with view.seed"
        raise Unavailable(
            f"the reference {reference.bot.name} does not repeat its own moves, so no move can be "
            f"held against it; make it {remedy}, or choose another"
        )


def _mistakes(
    plan: Plan, accounts: Accounts, limit: int, note: Callable[[str], None]
) -> list[Mistake]:
    decisions, suspects = accounts.suspects() if limit else {}, {}
    for board, decision in decisions.items():
        assert decision.better
        mines = plan.fixture(board).rules.mines
        view = View(decision.rows, mines, first_click=plan.first_click.value)
        suspects[board] = Suspect(view, decision.cell, decision.better)
    if suspects:
        note("Checking which of the costliest moves were real mistakes.")
    return [
        Mistake(
            board=board,
            phase=decisions[board].phase,
            choice=decisions[board].choice,
            cell=suspects[board].cell,
            better=suspects[board].better,
            cost=cost,
            cost_interval=interval,
            position=format_position(suspects[board].view),
        )
        for board, (cost, interval) in confirm_mistakes(suspects, limit, note).items()
    ]


def _save_positions(report: Review, folder: Path) -> None:
    for one in report.positions:
        one.file = save_position(folder, one.board, one.position, wording.mistake(report, one))


def _write(files: ReportFiles, report: Review, plan: Plan, note: Callable[[str], None]) -> None:
    from arena.reviewing import rendering

    if files.markdown:
        write_text(files.markdown, rendering.as_markdown(report), "a")
    if files.svg:
        rendering.write_picture(files.svg, report)
    if files.html:
        public = public_plan(plan)
        bot, against = (entrant.bot.name for entrant in public.entrants)
        level = public.source or report.level
        shown = structs.replace(report, bot=bot, against=against, level=level)
        write_pages(files.html, FolderKind.REVIEW, {"index.html": rendering.as_page(shown)})
        note(tournament_wording.site_written(files.html))
