"""`arena replay`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.cli.process import has_terminal


def replay(
    source: flags.Source = None,
    player: flags.Player = None,
    board: flags.Board = None,
    room: flags.RoomCode = None,
    race: flags.Race = None,
    text: Annotated[bool, Option("--text", help="Print the moves instead.")] = False,
    json: flags.Json = False,
    move: Annotated[
        int | None,
        Option(
            min=1,
            help="Start at this move; --mine and --svg save the position before it.",
            show_default="last",
        ),
    ] = None,
    mine: Annotated[Path | None, Option(metavar="FILE", help="Save that position.")] = None,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Save a picture of it.")] = None,
    rawvf: Annotated[Path | None, Option(metavar="FILE", help="Save the game as RAWVF.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Save the record.")] = None,
) -> None:
    """Step through a game, with the odds that the player faced at each move.

    Example: arena replay results --bot exact --board 17
    """
    from arena.cli.record_source import find_record
    from arena.cli.show import replay as show
    from arena.replay import Replay

    game = Replay(*find_record(source, player, board, room, race))
    show.save(game, move, mine=mine, svg=svg, rawvf=rawvf, record=record)
    saved = any([mine, svg, rawvf, record])
    if json:
        show.print_json(game)
    elif not (text or saved) and has_terminal():
        from arena.terminal import Viewer, run_on_terminal

        run_on_terminal(Viewer(game, made=(move or 1) - 1).run)
    elif text or not saved:
        show.print_text(game)
