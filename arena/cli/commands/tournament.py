"""`arena tournament`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def tournament(
    context: typer.Context,
    bots: flags.Bots = None,
    level: flags.BoardsLevel = None,
    boards: Annotated[int | None, Option(min=1, help="How many.", show_default="1000")] = None,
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
    entries: Annotated[
        Path | None,
        Option(metavar="DIR|ZIP|CSV", help="Hold a contest of this download or entry list."),
    ] = None,
    from_: flags.From = None,
    adapter: flags.Adapter = None,
    no_analysis: flags.NoAnalysis = False,
    sandbox: Annotated[
        bool | None,
        Option(
            help="Confine bots to their own files, with no network.", show_default="with --entries"
        ),
    ] = None,
    out: flags.Out = None,
    resume: flags.Resume = None,
    afresh: flags.Afresh = None,
    reuse: flags.Reuse = None,
    json: flags.Json = False,
    csv: flags.Csv = None,
    markdown: flags.Markdown = None,
    svg: flags.Svg = None,
    html: flags.Html = None,
    new_round: Annotated[
        bool, Option("--new-round", help="Give all of a contest's entries new boards.")
    ] = False,
    grades: flags.Grades = None,
    feedback: flags.Feedback = None,
    pseudonyms: flags.Pseudonyms = None,
) -> None:
    """Play bots on the same boards, rank them, and say which gaps are real.

    Example: arena tournament mybot.py exact --score expected --out results
    """
    from arena.cli.show.reports import CommandProgress, show_report
    from arena.contest import run_tournament

    options = flags.passed_on(context, "bots", "json")
    named = bots or ([] if entries else flags.DEFAULT_BOTS)
    report = run_tournament(named, progress=CommandProgress(), **options)
    show_report(report, as_json=json)
