"""Hand a run, or a report on a saved one, to the tournament's code or to the contest's."""

from pathlib import Path
from typing import Any

from arena.contest import ContestOptions, Ledger, for_its_author, hand_out, play_contest
from arena.game import BadOption
from arena.runs import Bots, RunKind, read_options, read_progress, read_results
from arena.storage import FileKind, check_outputs
from arena.tournament import (
    Summary,
    TournamentReport,
    play_tournament,
    report_again,
    save_training_data,
    site_kind,
    write_standings,
)


def run_tournament(bots: Bots, **options: Any) -> TournamentReport:
    """Play `bots` on the same boards, rank them, and say which gaps are real.

    `bots` is a list, or a dict by name, of BOT strings, functions or classes. The options are the
    flags of `arena tournament`, such as `level`, `boards`, `seed`, `score`, `jobs`, `out` and
    `entries`, and `progress`. The report's attributes are the fields of `--json`, and `games`.

    Raises `ValueError` for a bad option, and `arena.Unavailable` if a bot or a cluster cannot be
    started, or if a bot reports an outage.
    """
    read = read_options(options, ContestOptions)
    if read.entries:
        return play_contest(bots, read)
    read.refuse_if_any("; give `entries` too")
    return play_tournament(bots, read)


def report(
    directory: Path,
    *,
    run: int | None,
    bot: str | None,
    losses: int,
    positions: Path | None,
    **options: Any,
) -> Summary:
    """Report on a saved run, or on one `bot` of it. The options are flags of `arena report`."""
    read = read_options(options, ContestOptions)
    note = read_progress(read.progress).note
    with read_results(directory, run) as (results, plan):
        is_contest, only = plan.kind is RunKind.CONTEST, bot and plan.name_of(bot)
        if not is_contest:
            read.refuse_if_any(", and that run had no `entries`")
        outputs = {**read.outputs(site_kind(plan)), FileKind.TRAINING_DATA: positions}
        inputs = [word for entrant in plan.entrants for word in entrant.bot.target]
        check_outputs(outputs, filter(None, [plan.source, *inputs]))
        summary, tally = report_again(results, plan, read.csv, only=only, lessons=losses)
        if (read.grades or read.feedback) and not tally.has_ended:
            raise BadOption(
                f"the contest has finished only {tally.boards:,} of its {plan.boards:,} boards; "
                "run its command again to finish it, before you ask for `grades` or `feedback`"
            )
        if is_contest:
            hand_out(results, plan, read, ledger := Ledger(directory), only=only, lessons=losses)
            if only:
                summary = for_its_author(results, plan, ledger, only, losses)
        else:
            write_standings(summary, plan, results, read)
        if positions:
            note(save_training_data(results, plan, positions, only))
    if not tally.has_ended:
        note(f"The run has finished {tally.boards:,} of its {plan.boards:,} boards.")
    return summary
