"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from arena.cli.command import Command, Group
from arena.cli.commands import (
    analyze,
    bot,
    check,
    compare,
    diff,
    entries,
    ladder,
    new,
    play,
    puzzles,
    race,
    replay,
    report,
    review,
    room,
    serve,
    sweep,
    tournament,
    verify,
    watch,
)

app = typer.Typer(
    cls=Group, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich"
)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Play": [play.play, watch.watch, race.race, room.room, bot.bot, ladder.ladder, serve.serve],
    "Write a bot": [
        new.new,
        check.check,
        review.review,
        compare.compare,
        tournament.tournament,
        entries.entries,
        sweep.sweep,
        report.report,
        diff.diff,
    ],
    "Study": [analyze.analyze, puzzles.puzzles, replay.replay, verify.verify],
}
for panel, commands in _PANELS.items():
    for command in commands:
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
