"""`arena ladder`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, BadInput


def ladder(
    bot: Annotated[
        str | None,
        Argument(metavar="BOT", help=flags.BOT_HELP, autocompletion=flags.complete_bot),
    ] = None,
    server: flags.Server = None,
    name: Annotated[
        str | None, Option(help="Its name on the ladder.", show_default="the bot's")
    ] = None,
    password: flags.Password = None,
    level: Annotated[
        str | None, Option(help="Which ladder.", show_default="the server's first")
    ] = None,
    games: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after this many.", show_default="Ctrl-C")
    ] = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
    json: flags.Json = False,
    remove: Annotated[
        str | None, Option(metavar="NAME", help="As the operator, remove a name and its games.")
    ] = None,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="For --remove: the server's.", show_default="as for serve"),
    ] = None,
) -> None:
    """Let a bot play ranked games on a server's ladder; with no bot, print the standings.

    Example: arena ladder exact --server ws://127.0.0.1:8765 --games 100
    """
    from arena.cli.show import ladder as show
    from arena.client import fetch_ladders, parse_server, run_async
    from arena.game import Allowance, clean_name, harmless, parse_level
    from arena.hosting import LadderBot
    from arena.players import launched, parse_bot, prepare
    from arena.server import default_data_directory, remove_name

    if bot is None and (games or name is not None):
        raise BadInput("--games and --name need a bot: arena ladder BOT")
    if remove is not None or data:
        if bot is not None or remove is None:
            raise BadInput("to remove a name, write: arena ladder --remove NAME --data DIR")
        remove_name(data or default_data_directory(), remove)
        print(f"{harmless(remove)} goes within seconds, or when the server next starts.")
        return
    if not server:
        raise BadInput("which server's ladder? Use --server or ARENA_SERVER")
    server, wanted = parse_server(server), None if level is None else parse_level(level)
    if bot is None:
        show.standings(fetch_ladders(server), server, wanted, as_json=json)
        return

    spec, allowance = parse_bot(bot), Allowance(move_time, startup_time, memory, sandbox=sandbox)
    name = spec.name if name is None else clean_name(name)
    with (
        show.LadderProgress(name, games) as display,
        launched(
            prepare(spec, allowance, display.note).with_code(outage_stops_play=True), allowance
        ) as player,
    ):
        entrant = LadderBot(
            server=server,
            name=name,
            password=password,
            level=level,
            player=player,
            games=games,
            game_ended=display.game_ended,
            note=display.note,
        )
        run = run_async(entrant.play)
    show.outcome(run, server, name, as_json=json)
