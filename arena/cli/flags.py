"""The arguments and flags that several commands share."""

from math import isfinite
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

DEFAULT_BOTS = ["random", "constraint", "exact"]


def finite(number: float | None) -> float | None:
    if number is not None and not isfinite(number):
        raise typer.BadParameter("it must be a finite number")
    return number


def complete_level(incomplete: str) -> list[str]:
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
Level = Annotated[str, Option(help=LEVEL_HELP, autocompletion=complete_level)]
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
Sandbox = Annotated[
    bool, Option("--sandbox", help="Confine bots to their own files, with no network.")
]
StartupTime = Annotated[
    float, Option(min=0.001, callback=finite, metavar="SECONDS", help="A bot's time to start.")
]
Memory = Annotated[int, Option(min=16, max=2**30, metavar="MB", help="A bot's memory.")]

# Boards
FirstClick = Annotated[
    str,
    Option(
        metavar="zero|safe",
        help="Keep the start cell's neighbours clear too, or just that cell: the classic rule.",
    ),
]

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
NoAnalysis = Annotated[bool, Option("--no-analysis", help="Withhold analyze and explain too.")]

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
