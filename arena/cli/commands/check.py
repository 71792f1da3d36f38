"""`arena check`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from arena.cli import flags, run_flags
from arena.cli.exits import Exit


@run_flags.sharing(run_flags.rules)
def check(
    bot: flags.Bot,
    boards: Annotated[int | None, Option(min=1, help="How many.", show_default="5")] = None,
    board: Annotated[int | None, Option(min=0, help="Play only this board, from 0.")] = None,
    seed: Annotated[str, Option(help="The boards follow from it.")] = "check",
    position: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Ask it here instead: positions, a folder, or puzzles.jsonl."),
    ] = None,
    resume: Annotated[
        bool | None,
        Option(
            help="Carry on with puzzles that were cut short, or start again.", show_default=False
        ),
    ] = None,
    json: Annotated[bool, Option("--json", help="With puzzles, print the scores as JSON.")] = False,
    play_outs: Annotated[
        int | None,
        Option(min=1, help="For each cell, to cost the move in a position.", show_default="10,000"),
    ] = None,
    random_state: Annotated[
        int | None, Option(min=0, max=2**32 - 1, metavar="N", help="Give the bot this view.seed.")
    ] = None,
    in_process: Annotated[
        bool, Option("--in-process", help="Run a Python bot here, so that breakpoint() works.")
    ] = False,
    as_entry: Annotated[
        bool, Option("--as-entry", help="Take and run the file, folder or zip as a contest would.")
    ] = False,
    chosen: Annotated[
        str | None, Option("--bot", metavar="FILE", help="Which of the entry's files plays.")
    ] = None,
    adapter: flags.Adapter = None,
    no_analysis: flags.NoAnalysis = False,
    **options: Any,
) -> None:
    """Play a few boards with a bot, and explain the first thing that is wrong.

    Example: arena check mybot.py --board 3 --in-process
    """
    from arena.cli.show import output
    from arena.cli.show.check import show_answers, show_games
    from arena.cli.show.puzzles import show_scores
    from arena.cli.show.reports import CommandProgress
    from arena.contest import Terms, checking_entry
    from arena.formats import is_puzzle_file, read_positions, read_puzzles
    from arena.players import parse_bot
    from arena.runs import SavedAnswers, checking, score_puzzles

    files = position or []
    puzzles = read_puzzles(files[0]) if len(files) == 1 and is_puzzle_file(files[0]) else []
    if not puzzles and any(map(is_puzzle_file, files)):
        raise typer.BadParameter("a file of puzzles must be the only --position")
    if not puzzles and (json or resume is not None):
        raise typer.BadParameter("--json and --resume go with --position FILE.jsonl")
    positions = {} if puzzles else read_positions(files, warn=output.note)
    options |= {"boards": boards, "board": board, "seed": seed, "in_process": in_process}
    options |= {"play_outs": play_outs, "random_state": random_state}
    if as_entry:
        terms = Terms(adapter=adapter, no_analysis=no_analysis)
        started = checking_entry(bot, chosen or "", terms, CommandProgress(), **options)
    elif chosen or adapter or no_analysis:
        raise typer.BadParameter("--bot, --adapter and --no-analysis go with --as-entry")
    else:
        started = checking(parse_bot(bot), progress=CommandProgress(), **options)
    if puzzles:
        saved = SavedAnswers(bot, puzzles, resume)
        with started as check:
            scores = score_puzzles(check, puzzles, saved, CommandProgress())
        if json:
            output.print_json(scores)
        else:
            show_scores(scores, puzzles)
        passed = not any(row.faults for row in scores.grades)
    else:
        with started as check:
            passed = show_answers(check, positions) if positions else show_games(check)
    if not passed:
        raise typer.Exit(Exit.FAILED)
