"""`arena replay`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.cli.attached import has_terminal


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
    from arena.cli import replaying
    from arena.cli.sources import find_record
    from arena.records.replay import Replay

    game = Replay(*find_record(source, player, board, room, race))
    replaying.save(game, move, mine=mine, svg=svg, rawvf=rawvf, record=record)
    saved = any([mine, svg, rawvf, record])
    if json:
        replaying.print_json(game)
    elif not (text or saved) and has_terminal():
        from arena.records.three_bv import three_bv
        from arena.terminal.screen import run_on_terminal
        from arena.terminal.viewer import Viewer

        clicks = three_bv(game.record.rules.level, game.record.mines)
        run_on_terminal(Viewer(game, clicks, made=(move or 1) - 1).run)
    elif text or not saved:
        replaying.print_text(game)
