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
        Option(metavar="FILE", help="Show its move here instead; repeatable, or a folder."),
    ] = None,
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
    from arena.cli.show.reports import CommandProgress
    from arena.contest import Terms, checking_entry
    from arena.formats import read_positions
    from arena.players import parse_bot
    from arena.runs import checking

    positions = read_positions(position or [], warn=output.note)
    options |= {"boards": boards, "board": board, "seed": seed, "in_process": in_process}
    options |= {"play_outs": play_outs, "random_state": random_state}
    if as_entry:
        terms = Terms(adapter=adapter, no_analysis=no_analysis)
        started = checking_entry(bot, chosen or "", terms, CommandProgress(), **options)
    elif chosen or adapter or no_analysis:
        raise typer.BadParameter("--bot, --adapter and --no-analysis go with --as-entry")
    else:
        started = checking(parse_bot(bot), progress=CommandProgress(), **options)
    with started as check:
        passed = show_answers(check, positions) if positions else show_games(check)
    if not passed:
        raise typer.Exit(Exit.FAILED)
