"""`arena review`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def review(
    context: typer.Context,
    bot: flags.Bot,
    against: Annotated[
        str,
        Option(metavar="BOT", help="The reference.", autocompletion=flags.complete_bot),
    ] = "lookahead",
    limit: Annotated[int, Option(min=0, metavar="N", help="How many positions to list.")] = 10,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where to save them.", show_default="in --out, or positions"),
    ] = None,
    level: flags.BoardsLevel = None,
    boards: flags.Boards = None,
    seed: flags.Seed = None,
    start: flags.Start = None,
    first_click: flags.FirstClick = "zero",
    no_guess: flags.NoGuess = False,
    boards_from: flags.BoardsFrom = None,
    score: Annotated[
        str | None,
        Option(
            metavar="cleared|expected", help=flags.SCORE_HELP, show_default="expected, if valid"
        ),
    ] = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    game_time: flags.GameTime = None,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
    out: flags.Out = None,
    resume: flags.Resume = None,
    afresh: flags.Afresh = None,
    reuse: flags.Reuse = None,
    json: flags.Json = False,
    csv: flags.Csv = None,
    markdown: flags.Markdown = None,
    svg: flags.Svg = None,
    html: flags.Html = None,
) -> None:
    """Find what each kind of decision costs a bot, and the moves to fix.

    Example: arena review mybot.py --against git:HEAD:mybot.py
    """
    from arena.cli.show.reports import CommandProgress, show_reviewed
    from arena.reviewing import review

    options = flags.passed_on(context, "json")
    options["save"] = save or (None if out else Path("positions"))
    show_reviewed(review(progress=CommandProgress(), **options), bot, first_click, as_json=json)
