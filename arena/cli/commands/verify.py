"""`arena verify`."""

import re
from typing import Annotated

import typer
from typer import Option

from arena.cli import flags
from arena.cli.exits import Exit
from arena.game import BadInput


def verify(
    source: flags.Source = None,
    commitment: Annotated[
        str | None, Option(metavar="HEX", help="The commitment that you noted before the race.")
    ] = None,
    player: flags.Player = None,
    board: flags.Board = None,
    run: flags.Run = None,
    room: flags.RoomCode = None,
    race: flags.Race = None,
) -> None:
    """Check that a record's secret, layout, moves and standings agree. Exits 1 if not.

    Example: arena verify records/K7QM3X-1.json
    """
    from arena.cli.record_source import RecordSource
    from arena.cli.show import output
    from arena.replay import Unsound, verify

    if commitment is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", commitment):
        raise BadInput("--commitment is the 64 hex digits that the countdown showed")
    games = RecordSource(place=source, player=player, board=board, run=run, room=room, race=race)
    games.warn_of_idle_flags(output.note)
    record = games.find().record
    try:
        for passed in verify(record, commitment):
            print(f"ok: {passed}")
    except Unsound as problem:
        print(f"FAILED: {problem}")
        raise typer.Exit(Exit.FAILED) from None
