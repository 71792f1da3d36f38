"""`arena sweep`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def sweep(
    context: typer.Context,
    bots: flags.Bots = None,
    level: Annotated[
        list[str] | None,
        Option(help=f"Repeat it for each level: {flags.LEVEL_HELP}", show_default="the classics"),
    ] = None,
    boards: flags.Boards = None,
    seed: flags.Seed = None,
    start: flags.Start = None,
    first_click: flags.FirstClick = "zero",
    no_guess: flags.NoGuess = False,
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
    svg: Annotated[Path | None, Option(metavar="FILE", help="Also save the chart.")] = None,
    html: Annotated[
        Path | None, Option(metavar="DIR", help="Also write a page and its chart.")
    ] = None,
) -> None:
    """Play bots on several levels, and give one table and a chart against mine density.

    Example: arena sweep exact constraint --level=16x16/{30,40,50,60} --html sweep
    """
    from arena.cli.show.reports import CommandProgress, show_swept
    from arena.tournament import sweep

    options = flags.passed_on(context, "bots", "level", "json")
    levels = level or ["beginner", "intermediate", "expert"]
    report = sweep(bots or flags.DEFAULT_BOTS, levels, progress=CommandProgress(), **options)
    show_swept(report, as_json=json)
