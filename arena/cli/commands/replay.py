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
    run: flags.Run = None,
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
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Save the game as a web page.")
    ] = None,
    rawvf: Annotated[Path | None, Option(metavar="FILE", help="Save the game as RAWVF.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Save the record.")] = None,
) -> None:
    """Step through a game, with the odds that the player faced at each move.

    Given a folder of records, list them.

    Example: arena replay results --bot exact --board 17
    """
    from arena.cli.record_source import RecordSource
    from arena.cli.show import output
    from arena.cli.show import replay as show
    from arena.replay import Replay

    games = RecordSource(place=source, player=player, board=board, run=run, room=room, race=race)
    games.warn_of_idle_flags(output.note)
    saved = any([mine, svg, html, rawvf, record])
    if not (saved or move) and (files := games.listed()):
        show.print_list(files, json=json)
        return
    found = games.find()
    game = Replay(found.record, found.player, fault=found.fault)
    show.save(game, move, mine=mine, svg=svg, html=html, rawvf=rawvf, record=record)
    stepping = not (json or text or saved) and has_terminal()
    if move and not (stepping or mine or svg or html):
        output.note("--move applies to the viewer, --mine, --svg and --html, and is ignored")
    if json and text:
        output.note("--text does not apply beside --json, and is ignored")
    if json:
        show.print_json(game, found.reason)
    elif stepping:
        from arena.terminal import Viewer, run_on_terminal

        run_on_terminal(Viewer(game, made=(move or 1) - 1).run)
    elif text or not saved:
        show.print_text(game, found.reason)
