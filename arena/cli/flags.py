"""The arguments and flags that several commands share."""

from math import isfinite
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

DEFAULT_BOTS = ["random", "constraint", "exact"]


def finite(number: float | None) -> float | None:
    if number is not None and not isfinite(number):
        raise typer.BadParameter("it must be a finite number")
    return number


def passed_on(context: typer.Context, *own: str) -> dict[str, Any]:
    """Return a command's flags as the library's options, apart from those that it uses itself."""
    options = {name: value for name, value in context.params.items() if name not in own}
    return options | {"games": False}  # So that its memory does not grow with the boards.


def _levels(incomplete: str) -> list[str]:
    from arena.game import LEVELS

    return [name for name in LEVELS if name.startswith(incomplete)]


def complete_bot(incomplete: str) -> list[str]:
    """Complete a bot's name. With no match, the shell goes on to complete a file's name."""
    from arena.players import installed_bots

    return [name for name in installed_bots() if name.startswith(incomplete)]


BOT_HELP = (
    "A bundled name, a .py file, a project's folder, git:REV or a quoted command. "
    "NAME= in front names it, and key=value may follow."
)
LEVEL_HELP = "easy, normal, hard, beginner, intermediate, expert or WxH/M."
SCORE_HELP = "Count cleared boards, or the odds of each guess, which needs far fewer boards."

Bot = Annotated[str, Argument(metavar="BOT", help=BOT_HELP, autocompletion=complete_bot)]
Bots = Annotated[
    list[str] | None,
    Argument(
        metavar="BOT",
        help=BOT_HELP,
        autocompletion=complete_bot,
        show_default=" ".join(DEFAULT_BOTS),
    ),
]
Level = Annotated[str, Option(help=LEVEL_HELP, autocompletion=_levels)]
NoGuess = Annotated[bool, Option("--no-guess", help="Deal only boards that need no guess.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
Svg = Annotated[Path | None, Option(metavar="FILE", help="Also save a picture.")]

# Rooms
Room = Annotated[str, Argument(metavar="ROOM", help="ws://host:port/CODE, or a code on --server.")]
Server = Annotated[
    str | None, Option(envvar="ARENA_SERVER", metavar="URL", help="The server: ws://host:port.")
]
Host = Annotated[
    str | None,
    Option(
        help="The address to listen on; 0.0.0.0 lets other machines in.", show_default="127.0.0.1"
    ),
]
Password = Annotated[
    str | None,
    Option(envvar="ARENA_PASSWORD", help="Recovers the seat or name from another machine."),
]
Pace = Annotated[float, Option(min=0, callback=finite, help="Opens a second; 0 is flat out.")]
Records = Annotated[Path | None, Option(metavar="DIR", help="Save each race's record here.")]

# What a bot is allowed
MoveTime = Annotated[
    float, Option(min=0.001, callback=finite, metavar="SECONDS", help="A bot's time for each turn.")
]
GameTime = Annotated[
    float | None,
    Option(
        min=0.001,
        callback=finite,
        metavar="SECONDS",
        help="A bot's time for a whole game. --move-time still holds.",
        show_default="no limit; 30 in a contest",
    ),
]
Sandbox = Annotated[
    bool, Option("--sandbox", help="Confine bots to their own files, with no network.")
]
StartupTime = Annotated[
    float, Option(min=0.001, callback=finite, metavar="SECONDS", help="A bot's time to start.")
]
Memory = Annotated[int, Option(min=16, max=2**30, metavar="MB", help="A bot's memory.")]

# Tournaments
BoardsLevel = Annotated[
    str | None, Option(help=LEVEL_HELP, autocompletion=_levels, show_default="expert")
]
Boards = Annotated[int | None, Option(min=1, help="How many.", show_default="1000")]
Seed = Annotated[
    str | None, Option(help="The boards follow from it.", show_default="new, unless it resumes")
]
Start = Annotated[
    str | None,
    Option(
        metavar="X,Y|bot",
        help="Start every board here, or let the bot choose.",
        show_default="varies",
    ),
]
FirstClick = Annotated[
    str,
    Option(
        metavar="zero|safe",
        help="Keep the start cell's neighbours clear too, or just that cell: the classic rule.",
    ),
]
Score = Annotated[
    str,
    Option(metavar="cleared|expected", help=SCORE_HELP),
]
BoardsFrom = Annotated[
    Path | None, Option(metavar="FILE", help="Play these layouts: JSON, grids, RAWVF or MBF.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=1024, help="Games at once.", show_default="all cores")
]
Out = Annotated[Path | None, Option(metavar="DIR", help="Save each game here.")]
Resume = Annotated[
    bool | None,
    Option(help="Carry on the last run in --out, or start a new one.", show_default=False),
]
Afresh = Annotated[
    list[str] | None, Option(metavar="NAME", help="Count none of this bot's saved games.")
]
Reuse = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Count this bot's saved games of the same boards."),
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Also write a row for each game.")]
Markdown = Annotated[
    Path | None, Option(metavar="FILE", help="Also append Markdown, for a CI job's summary.")
]
Html = Annotated[Path | None, Option(metavar="DIR", help="Also write a web site, to publish.")]

# Contests
Adapter = Annotated[
    Path | None,
    Option(metavar="FILE|DIR", help="Your own bot, which runs in each entry and imports its code."),
]
From = Annotated[
    str | None,
    Option(
        "--from",
        metavar="SITE",
        help="canvas, moodle, blackboard, brightspace, classroom or plain.",
        show_default="recognised",
    ),
]
NoAnalysis = Annotated[bool, Option("--no-analysis", help="Withhold analyze from entries too.")]
Grades = Annotated[
    Path | None, Option(metavar="FILE.csv", help="Also write a row for each student.")
]
Feedback = Annotated[
    Path | None, Option(metavar="DIR", help="Also write a private page for each student.")
]
Pseudonyms = Annotated[
    bool | None, Option(help="Publish no student's name.", show_default="as last time")
]

# Saved games
Results = Annotated[Path, Argument(metavar="DIR", help="The --out of a tournament.")]
Run = Annotated[
    int | None,
    Option(
        min=1, max=2**31, metavar="N", help="Which run in a results folder.", show_default="last"
    ),
]
Source = Annotated[
    str | None,
    Argument(
        help="A record, a folder of them, a tournament's --out, a server's --data or a room.",
        show_default="your last solo game",
    ),
]
Player = Annotated[
    str | None,
    Option("--player", "--bot", metavar="NAME", help="Whose game.", show_default="first"),
]
Board = Annotated[int | None, Option(min=0, help="A tournament's board, from 0.")]
RoomCode = Annotated[str | None, Option(metavar="CODE", help="A room in a server's data.")]
Race = Annotated[
    int | None, Option(min=1, max=2**31, help="A room's race or solo game.", show_default="last")
]
