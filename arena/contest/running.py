"""The ways into a contest: play it, and try one entry under its terms."""

import os
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.contest.download import lone_entry
from arena.contest.entrants import with_entries
from arena.contest.entry import BadChoice, Entry
from arena.contest.late_entries import with_late_entries_marked
from arena.contest.ledger import Ledger
from arena.contest.libraries import missing_libraries
from arena.contest.options import ContestOptions
from arena.contest.publishing import hand_out
from arena.contest.terms import Terms, with_game_time
from arena.game import BadInput, BadOption, harmless
from arena.players import BotSpec
from arena.runs import (
    BotCheck,
    Bots,
    RunKind,
    RunProgress,
    checking,
    open_session,
    plan_boards,
    read_progress,
)
from arena.storage import check_outputs
from arena.tournament import Tally, TournamentReport


def play_contest(bots: Bots, options: ContestOptions) -> TournamentReport:
    """Play the entries and the organiser's own `bots`, and write all that is to be handed out."""
    if options.resume and options.new_round:
        raise BadOption("`resume` keeps the boards, and `new_round` deals others; give only one")
    resume = False if options.new_round else options.resume
    options = structs.replace(options, sandbox=options.sandbox is not False, resume=resume)
    progress, ledger = read_progress(options.progress), Ledger(options.out)
    terms = Terms(adapter=options.adapter, no_analysis=options.no_analysis)
    plan = with_game_time(plan_boards(options, RunKind.CONTEST))
    check_outputs(options.outputs(plan.kind), filter(None, [options.entries, options.adapter]))
    if not options.sandbox:
        progress.note(terms.unconfined)
    entries = partial(with_entries, options=options, terms=terms, ledger=ledger, progress=progress)
    with open_session(bots, options, plan, needs_results=True, more_bots=entries) as session:
        assert session.results
        plan = with_late_entries_marked(session.plan, options, session.history, ledger)
        (tally,) = session.play([plan], Tally)
        hand_out(session.results, tally.plan, options, ledger)
        if advice := missing_libraries(summary := tally.summary()):
            progress.note(advice)
    return TournamentReport.of(summary, session.games)


def checking_entry(
    typed: str, chosen: str, terms: Terms, progress: RunProgress, **options: Any
) -> AbstractContextManager[BotCheck]:
    """Like `checking`, but take the file or folder as a contest would, and run it so.

    `chosen` is the file that plays. It may begin with a zip file or a folder that is gone now.
    """
    if not os.path.lexists(typed):
        raise BadInput(f"there is no {harmless(typed)}; an entry is a file, a folder or a zip file")
    try:
        bot = _bot_in(lone_entry(Path(typed).resolve())._replace(bot=chosen), terms)
    except BadInput as error:
        raise BadInput(f"{harmless(typed)} would not be started: {error}") from None
    if options["sandbox"] is None:
        options["sandbox"] = not options["in_process"]
    if not options["sandbox"]:
        progress.note(terms.unconfined)
    return checking(bot, with_game_time, progress=progress, **options)


def _bot_in(entry: Entry, terms: Terms) -> BotSpec:
    try:
        return terms.bot_in(entry, entry.name)[0]
    except BadChoice:
        if not (rest := entry.bot.partition("/")[2]):
            raise
        return _bot_in(entry._replace(bot=rest), terms)
