"""Look at the runs in a results folder again, without playing anything."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, structs

from arena.game import BadInput, Record, counted, name_key
from arena.players import Outcome
from arena.storage import check_outputs
from arena.tournament.game import Game, Printed
from arena.tournament.outputs import ReportFiles
from arena.tournament.plan import Plan
from arena.tournament.progress import ShownProgress
from arena.tournament.reproduce import describe_boards
from arena.tournament.results import read_results
from arena.tournament.schedule import rounds
from arena.tournament.site.pages import standings_kind
from arena.tournament.site.redaction import Redactor, for_entrants
from arena.tournament.summary import Summary, feedback
from arena.tournament.tally import Tally

_TRACEBACK = "Traceback (most recent call last):"


class Run(Struct):
    """One run in a folder, and how many boards it has played."""

    run: int
    kind: str
    level: str
    seed: str
    boards: int
    score: str
    bots: list[str]


def list_runs(directory: Path) -> Iterator[Run]:
    with read_results(directory) as (results, _):
        for number, (plan, _finished, played) in enumerate(reversed(results.runs()), 1):
            if played is None:
                (tally := Tally(plan, lessons=0)).count(rounds(plan, results, None))
                played = tally.summary().boards
            yield Run(
                run=number,
                kind=plan.kind,
                level=describe_boards(plan),
                seed=plan.seed,
                boards=played,
                score=plan.score,
                bots=[entrant.bot.name for entrant in plan.entrants],
            )


def report_again(
    directory: Path, files: ReportFiles, *, run: int | None, bot: str | None, lessons: int
) -> tuple[Summary, int]:
    """Return the report of that run or the last, and how many boards it has yet to play."""
    with read_results(directory, run) as (results, plan):
        check_outputs(files.places(standings_kind(plan)), _input_files(plan))
        only = None if bot is None else name_in(plan, bot)
        tally = Tally(plan, lessons)
        with files.rows(only=only) as rows:
            tally.count(rows.written(plan, rounds(plan, results, None)))
        summary = feedback(tally.summary(), only) if only else tally.summary()
        files.write(summary, plan, results, ShownProgress())
        if only and plan.contest:
            summary = for_entrants(summary, plan)
    has_ended = plan.margin is not None or tally.are_all_stopped
    return summary, 0 if has_ended else plan.boards - summary.boards


def save_positions(directory: Path, path: Path, *, run: int | None, bot: str | None) -> str:
    """Write the positions of that bot or of all as training data, and say what was written."""
    from arena.tournament.training import MOST_CELLS, export_positions

    with read_results(directory, run) as (results, plan):
        entrants = plan.entrants if bot is None else [plan.entrant_named(bot)]
        games = (
            (entrants.index(entrant), record)
            for round_ in rounds(plan, results, None)
            for bot, game in round_.items()
            if (entrant := plan.entrants[bot]) in entrants
            if (record := results.record(plan, entrant, game.board))
        )
        saved = export_positions(path, [entrant.bot.name for entrant in entrants], games)
    said = (
        f"Saved {counted(saved.positions, 'position')} of {counted(saved.games, 'game')} in {path}."
    )
    return said if saved.whole else f"{said} The rest would pass the limit of {MOST_CELLS:,} cells."


def saved_game(
    directory: Path, *, run: int | None, bot: str | None, board: int | None
) -> tuple[Game, Record]:
    """Return the saved game of that bot, or by default of the first bot."""
    with read_results(directory, run) as (results, plan):
        if board is None or board not in plan.numbers:
            last = max(plan.numbers) if plan.order else plan.boards - 1
            raise BadInput(f"say which game with --board, from 0 to {last}, and --bot")
        entrant = plan.entrants[0] if bot is None else plan.entrant_named(bot)
        game, record = results.game(plan, entrant, board), results.record(plan, entrant, board)
        printed = results.printed(plan, entrant, board)
    if not (game and record):
        raise BadInput(f"{entrant.bot.name} has not played board {board}")
    return structs.replace(game, printed=_fit_to_share(printed, game, plan)), record


def _fit_to_share(printed: Printed, game: Game, plan: Plan) -> Printed:
    """Take paths, the seed and tracebacks out of printed output, as a replay may be shared."""
    if game.outcome is Outcome.CRASHED and printed:
        last = max(printed)
        printed = printed | {last: printed[last].partition(_TRACEBACK)[0].rstrip()}
    redactor = Redactor(plan)
    return {made: redactor.whole(text) for made, text in printed.items() if text}


def _input_files(plan: Plan) -> list[str]:
    """Return the files that a saved run names: its layouts, and its bots' scripts and programs."""
    words = (word for entrant in plan.entrants for word in entrant.bot.target)
    return [*filter(None, [plan.source]), *words]


def name_in(plan: Plan, typed: str) -> str:
    """Return the name of a bot that played, or of an entry that could not."""
    absent = {name_key(entry.bot): entry.bot for entry in plan.not_started}
    return absent.get(name_key(typed)) or plan.entrant_named(typed).bot.name
