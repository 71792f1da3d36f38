"""The list of commands."""

from pkgutil import resolve_name
from typing import Annotated

import typer

from arena.cli.command import Command, Group

app = typer.Typer(
    cls=Group, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich"
)

# Each command is the function of its name, in the module of its name.
_PANELS = {
    "Play": ["play", "watch", "race", "room", "bot", "ladder", "serve"],
    "Write a bot": [
        "new",
        "check",
        "review",
        "compare",
        "tournament",
        "entries",
        "sweep",
        "report",
        "diff",
    ],
    "Study": ["analyze", "puzzles", "replay", "verify"],
}
for panel, names in _PANELS.items():
    for name in names:
        command = resolve_name(f"arena.cli.commands.{name}:{name}")
        app.command(cls=Command, rich_help_panel=panel)(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from arena.protocol import PROTOCOL

        print(f"minesweeper-arena {version('minesweeper-arena')}, protocol {PROTOCOL}")
        raise typer.Exit


@app.callback()
def arena(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show versions."),
    ] = False,
) -> None:
    """Minesweeper races and tournaments for bots and people, with exact mine probabilities.

    Example: arena race
    """
