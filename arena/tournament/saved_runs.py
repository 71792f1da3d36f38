"""Look at the runs in a results folder again, without playing anything."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, structs

from arena.game import BadInput, Record, counted
from arena.players import Outcome
from arena.reports import Redactor
from arena.runs import (
    Game,
    Plan,
    Printed,
    Results,
    Round,
    RunKind,
    describe_boards,
    game_rows,
    games_csv,
    read_results,
    saved_rounds,
)
from arena.tournament.summary import Summary, for_one_bot
from arena.tournament.tally import Tally
from arena.tournament.verdict import saved_tally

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
            yield Run(
                run=number,
                kind=plan.kind.command,
                level=describe_boards(plan),
                seed=plan.seed,
                boards=saved_tally(results, plan, lessons=0).boards if played is None else played,
                score=plan.score,
                bots=[entrant.bot.name for entrant in plan.entrants],
            )


def report_again(
    results: Results, plan: Plan, csv: Path | None, *, only: str | None, lessons: int
) -> tuple[Summary, Tally]:
    """Count a saved run again, and write its games to `csv`. Both may be of `only` one bot."""
    # What concerns one bot of a contest is for its author, who must not learn the seed.
    hidden = {"seed": ""} if only and plan.kind is RunKind.CONTEST else {}
    with games_csv(csv) as write_rows:

        def write(games: Round) -> None:
            write_rows(row | hidden for row in game_rows(plan, games) if only in (None, row["bot"]))

        tally = saved_tally(results, plan, write, lessons=lessons)
    return for_one_bot(tally.summary(), only) if only else tally.summary(), tally


def save_training_data(results: Results, plan: Plan, path: Path, only: str | None) -> str:
    """Write the positions of `only` that bot or of all, and say what was written."""
    from arena.tournament.training import MOST_CELLS, export_positions

    entrants = [plan.entrant_named(only)] if only else plan.entrants
    games = (
        (entrants.index(entrant), record)
        for round_ in saved_rounds(plan, results)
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
    # A replay may be shared, so neither of these keeps a path or the seed.
    reason = Redactor(plan).whole(game.reason)
    return structs.replace(game, reason=reason, printed=_fit_to_share(printed, game, plan)), record


def _fit_to_share(printed: Printed, game: Game, plan: Plan) -> Printed:
    """Take paths, the seed and tracebacks out of printed output, as a replay may be shared."""
    if game.outcome is Outcome.CRASHED and printed:
        last = max(printed)
        printed = printed | {last: printed[last].partition(_TRACEBACK)[0].rstrip()}
    redactor = Redactor(plan)
    return {made: redactor.whole(text) for made, text in printed.items() if text}
