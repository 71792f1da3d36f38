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
    no_costs: Annotated[
        bool, Option("--no-costs", help="Do not work out what each guess cost.")
    ] = False,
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
    printed: Annotated[
        bool, Option("--printed", help="Put what the bot printed in that page too.")
    ] = False,
    rawvf: Annotated[Path | None, Option(metavar="FILE", help="Save the game as RAWVF.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Save the record.")] = None,
) -> None:
    """Step through a game, with the odds that the player faced and what each guess cost.

    Given a folder of records, list them.

    Example: arena replay results --bot exact --board 17
    """
    from arena.cli.record_source import RecordSource
    from arena.cli.show import output
    from arena.cli.show import replay as show
    from arena.game import BadInput
    from arena.replay import Replay
    from arena.storage import FileKind, OutputPlaces, check_outputs

    files: OutputPlaces = {
        FileKind.POSITION: mine,
        FileKind.PICTURE: svg,
        FileKind.REPLAY_PAGE: html,
        FileKind.RAWVF: rawvf,
        FileKind.RECORD: record,
    }
    check_outputs(files, inputs=[source] if source else [])
    games = RecordSource(place=source, player=player, board=board, run=run, room=room, race=race)
    games.warn_of_idle_flags(output.note)
    saved = any(files.values())
    if not (saved or move) and (listed := games.listed()):
        show.print_list(listed, json=json)
        return
    found = games.find()
    game = Replay(
        found.record, found.player, fault=found.fault, reason=found.reason, printed=found.printed
    )
    if move and move > len(game.steps):
        raise BadInput(f"--move {move}: {game.player} made {len(game.steps)} moves")
    stepping = not (json or text or saved) and has_terminal()
    if move and not (stepping or mine or svg or html):
        output.note("--move applies to the viewer, --mine, --svg and --html, and is ignored")
    if printed and not html:
        output.note("--printed applies only beside --html, and is ignored")
    if json and text:
        output.note("--text does not apply beside --json, and is ignored")
    # The viewer works out the costs by itself, and the other files have no place for them.
    if not (no_costs or stepping) and (json or text or html or not saved):
        show.add_costs(game)
    show.save(game, move, files, printed=printed)
    if json:
        show.print_json(game)
    elif stepping:
        from arena.terminal import Viewer, run_on_terminal

        run_on_terminal(Viewer(game, made=(move or 1) - 1, costs=not no_costs).run)
    elif text or not saved:
        show.print_text(game)
