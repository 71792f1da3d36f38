"""The flags that all runs share. Each group is declared as the parameters of a function."""

from collections.abc import Callable, Collection
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS

_Command = Callable[..., None]


def sharing(*groups: _Command, without: Collection[str] = ()) -> Callable[[_Command], _Command]:
    """Give a command the flags of `groups`, which it gets as `**options`, unless it has its own."""

    def decorate(command: _Command) -> _Command:
        found: dict[str, Parameter] = {}
        for function in command, *groups:
            for name, flag in signature(function).parameters.items():
                if name not in (*without, "options"):
                    found.setdefault(name, flag)
        vars(command)["__signature__"] = signature(command).replace(parameters=[*found.values()])
        command.__annotations__ = {name: flag.annotation for name, flag in found.items()}
        return command

    return decorate


def rules(
    level: Annotated[
        str | None,
        Option(help=flags.LEVEL_HELP, autocompletion=flags.complete_level, show_default="expert"),
    ] = None,
    boards: Annotated[int | None, Option(min=1, help="How many.", show_default="1000")] = None,
    seed: Annotated[
        str | None, Option(help="The boards follow from it.", show_default="new, unless it resumes")
    ] = None,
    start: Annotated[
        str | None,
        Option(
            metavar="X,Y|bot",
            help="Start every board here, or let the bot choose.",
            show_default="varies",
        ),
    ] = None,
    first_click: flags.FirstClick = "zero",
    no_guess: flags.NoGuess = False,
    boards_from: Annotated[
        Path | None, Option(metavar="FILE", help="Play these layouts: JSON, grids, RAWVF or MBF.")
    ] = None,
    score: Annotated[str, Option(metavar="cleared|expected", help=flags.SCORE_HELP)] = "cleared",
    move_time: flags.MoveTime = MOVE_SECONDS,
    game_time: Annotated[
        float | None,
        Option(
            min=0.001,
            callback=flags.finite,
            metavar="SECONDS",
            help="A bot's time for a whole game. --move-time still holds.",
            show_default="no limit; 30 in a contest",
        ),
    ] = None,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: Annotated[
        bool | None,
        Option(
            help="Confine bots to their own files, with no network.", show_default="in a contest"
        ),
    ] = None,
) -> None:
    """Which boards are played, and what a bot is allowed."""


def playing(
    jobs: Annotated[
        int | None, Option(min=1, max=1024, help="Games at once.", show_default="all cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Save each game here.")] = None,
    resume: Annotated[
        bool | None,
        Option(help="Carry on the last run in --out, or start a new one.", show_default=False),
    ] = None,
    reuse: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Count this bot's saved games of the same boards."),
    ] = None,
    afresh: Annotated[
        list[str] | None, Option(metavar="NAME", help="Count none of this bot's saved games.")
    ] = None,
) -> None:
    """Where games are played and saved, and which saved ones count."""


def reporting(
    json: flags.Json = False,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a row for each game.")
    ] = None,
    markdown: Annotated[
        Path | None, Option(metavar="FILE", help="Also append Markdown, for a CI job's summary.")
    ] = None,
    svg: flags.Svg = None,
    html: Annotated[
        Path | None, Option(metavar="DIR", help="Also write a web site, to publish.")
    ] = None,
) -> None:
    """The forms that a report takes."""


def contest(
    entries: Annotated[
        Path | None,
        Option(metavar="DIR|ZIP|CSV", help="Hold a contest of this download or entry list."),
    ] = None,
    from_: flags.From = None,
    adapter: flags.Adapter = None,
    no_analysis: flags.NoAnalysis = False,
    new_round: Annotated[
        bool, Option("--new-round", help="Give all of a contest's entries new boards.")
    ] = False,
) -> None:
    """Which entries play in a contest, and on what terms."""


def handouts(
    grades: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Also write a row for each student.")
    ] = None,
    feedback: Annotated[
        Path | None, Option(metavar="DIR", help="Also write a private page for each student.")
    ] = None,
    pseudonyms: Annotated[
        bool | None, Option(help="Publish no student's name.", show_default="as last time")
    ] = None,
) -> None:
    """What a contest hands out."""


ALL = rules, playing, reporting
