"""The ways into a contest: play it, report on it again, and try one entry under its terms."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from arena.contest.download import lone_entry
from arena.contest.entrants import with_entries
from arena.contest.late_entries import with_late_entries_marked
from arena.contest.ledger import Ledger
from arena.contest.libraries import missing_libraries
from arena.contest.publishing import Handouts, hand_out, unpublished
from arena.contest.terms import Terms, with_game_time
from arena.game import BadInput, BadOption, harmless
from arena.players import Bot
from arena.storage import FolderKind, check_outputs
from arena.tournament import (
    TOURNAMENT_BOARDS,
    BotCheck,
    Plan,
    ReportFiles,
    RunOptions,
    RunProgress,
    Summary,
    Tally,
    TournamentReport,
    checking,
    name_in,
    open_session,
    plan_boards,
    play_tournament,
    read_options,
    read_progress,
    read_results,
    report_again,
    so_far,
    tournament_report,
    wording,
)


def run_tournament(bots: Sequence[Bot] | Mapping[str, Bot], **options: Any) -> TournamentReport:
    """Play `bots` on the same boards, rank them, and say which gaps are real.

    `bots` is a list, or a dict by name, of BOT strings, functions or classes. The options are the
    flags of `arena tournament`, such as `level`, `boards`, `seed`, `score`, `jobs`, `out` and
    `entries`, and `progress`. The report's attributes are the fields of `--json`, and `games`.
    Raises `ValueError` for a bad option, and `arena.Unavailable` if a bot or a cluster cannot be
    started.
    """
    read = read_options(options)
    if read.no_worse_than is not None:
        raise BadOption("`no_worse_than` is for compare")
    return _play_contest(bots, read.entries, read) if read.entries else play_tournament(bots, read)


def report(
    directory: Path,
    files: ReportFiles,
    handouts: Handouts,
    progress: RunProgress,
    *,
    run: int | None,
    bot: str | None,
    lessons: int,
) -> tuple[Summary, int]:
    """Report on a saved run as `report_again` does, and write the handouts if it is a contest."""
    again = partial(report_again, directory, run=run, bot=bot, lessons=lessons)
    with read_results(directory, run) as (results, plan):
        if plan.contest is None:
            for option in filter(partial(getattr, handouts), Handouts.__struct_fields__):
                raise BadOption(f"`{option}` is for a contest, and that run had no `entries`")
            return again(files)
        check_outputs(handouts.places(files), filter(None, [plan.source]))
        only = None if bot is None else name_in(plan, bot)
        if only and handouts.feedback and all(one.name != only for one in plan.students):
            raise BadOption(f"`feedback` is for students, and {only} is one of your own bots")
        summary, unplayed = again(unpublished(files))
        boards, ledger = summary.boards, Ledger(directory)
        hand_out(
            results, plan, boards, files, handouts, ledger, progress, only=only, lessons=lessons
        )
    return summary, unplayed


def checking_entry(
    typed: str, chosen: str, terms: Terms, progress: RunProgress, **options: Any
) -> AbstractContextManager[BotCheck]:
    """Like `checking`, but take the file or folder as a contest would, and run it so.

    `chosen` is what an entry list would have in its column `bot`.
    """
    if not os.path.lexists(typed):
        raise BadInput(f"there is no {harmless(typed)}; an entry is a file, a folder or a zip file")
    entry = lone_entry(Path(typed).resolve())._replace(bot=chosen)
    try:
        bot, _ = terms.bot_in(entry, entry.name)
    except BadInput as error:
        raise BadInput(f"{harmless(typed)} would not be started: {error}") from None
    if options["sandbox"] is None:
        options["sandbox"] = not options["in_process"]
    if not options["sandbox"]:
        progress.note(terms.unconfined)
    return checking(bot, adjust=with_game_time, progress=progress, **options)


def _play_contest(
    bots: Sequence[Bot] | Mapping[str, Bot], download: Path, options: RunOptions
) -> TournamentReport:
    progress, ledger = read_progress(options.progress), Ledger(options.out)
    terms = Terms(adapter=options.adapter, no_analysis=options.no_analysis)
    handouts = Handouts(
        grades=options.grades, feedback=options.feedback, pseudonyms=options.pseudonyms
    )
    files = ReportFiles(
        csv=options.csv, markdown=options.markdown, svg=options.svg, html=options.html
    )
    inputs = [path for path in (download, options.adapter, options.boards_from) if path]
    check_outputs({**handouts.places(files), FolderKind.RESULTS: options.out}, inputs)
    plan = with_game_time(plan_boards(options, boards=TOURNAMENT_BOARDS))
    if not plan.allowance.sandbox:
        progress.note(terms.unconfined)

    def add_entries(plan: Plan) -> Plan:
        return with_entries(plan, options, terms, ledger, progress)

    with open_session(
        bots, options, plan, files, needs_results=True, add_entries=add_entries
    ) as session:
        assert session.results
        plan = session.settle(
            with_late_entries_marked(session.plan, options, session.history, ledger)
        )
        tally = Tally(plan)
        with (
            files.rows(keep=options.games) as rows,
            session.playing(so_far=lambda: so_far(tally)) as played,
        ):
            tally.count(rows.written(plan, played))
        summary = tally.summary()
        hand_out(session.results, plan, summary.boards, files, handouts, ledger, progress)
        if advice := missing_libraries(summary):
            progress.note(advice)
        if options.html:
            progress.note(wording.site_written(options.html))
    return tournament_report(summary, rows.kept)
