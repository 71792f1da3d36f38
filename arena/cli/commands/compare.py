"""`arena compare`."""

from typing import Annotated

import typer
from typer import Argument, Option

from arena.cli import flags
from arena.cli.exits import Exit
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def compare(
    context: typer.Context,
    new: Annotated[str, Argument(help=f"The bot that you changed. {flags.BOT_HELP}")],
    old: Annotated[str, Argument(help="The bot to hold it against.")],
    no_worse_than: Annotated[
        float | None, Option(metavar="POINTS", help="Pass unless NEW is this many points worse.")
    ] = None,
    level: flags.BoardsLevel = None,
    boards: Annotated[
        int | None, Option(min=1, help="Give up after this many.", show_default="20000")
    ] = None,
    seed: flags.Seed = None,
    start: flags.Start = None,
    first_click: flags.FirstClick = "zero",
    no_guess: flags.NoGuess = False,
    boards_from: flags.BoardsFrom = None,
    score: flags.Score = "cleared",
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
    """Play until it is clear whether NEW is better than OLD.

    Exits 0 if it is, 1 if it is worse, and 3 if the boards ran out first.

    Example: arena compare . git:HEAD --score expected
    """
    from arena.cli.show.reports import CommandProgress, show_verdict
    from arena.tournament import Verdict, compare

    options = flags.passed_on(context, "new", "old", "json")
    report = compare(new, old, progress=CommandProgress(), **options)
    show_verdict(report, as_json=json, bots=(new, old), options=options)
    codes = {Verdict.PASS: Exit.DONE, Verdict.FAIL: Exit.FAILED, Verdict.UNDECIDED: Exit.UNDECIDED}
    raise typer.Exit(codes[report.verdict])
