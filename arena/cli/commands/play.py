"""`arena play`."""

from typing import Annotated

from typer import Argument, Option

from arena.cli import flags
from arena.cli.process import require_terminal
from arena.game import PERSONS_PACE, BadInput


def play(
    room: Annotated[
        str | None,
        Argument(metavar="ROOM", help="Join it: ws://host:port/CODE, or a code on --server."),
    ] = None,
    server: flags.Server = None,
    name: Annotated[
        str | None, Option(help="Your name in a room.", show_default="from the settings")
    ] = None,
    password: flags.Password = None,
    level: Annotated[str | None, Option(help=flags.LEVEL_HELP, show_default="the last")] = None,
    against: Annotated[
        list[str] | None,
        Option(
            metavar="BOT",
            help=f"Race it; repeatable. {flags.BOT_HELP}",
            autocompletion=flags.complete_bot,
        ),
    ] = None,
    pace: flags.Pace = PERSONS_PACE,
    sandbox: flags.Sandbox = False,
    browser: Annotated[bool, Option("--browser", help="Play in your web browser.")] = False,
) -> None:
    """Play in the terminal or a browser: alone, against bots or in a room.

    Example: arena play --against exact --level intermediate
    """
    if browser:
        if name or level or against:
            raise BadInput(
                "give --browser without --name, --level and --against; "
                "the page asks for a name and a level, and arena room --bot seats bots"
            )
        _play_in_browser(room, server)
        return
    require_terminal("play")
    if room and (against or level):
        raise BadInput("a room's host sets its level and seats its bots; give ROOM without those")

    from functools import partial

    from arena.cli.show import output
    from arena.client import parse_room, parse_server
    from arena.game import Allowance, clean_name, parse_level
    from arena.hosting import PrivateServers
    from arena.players import parse_bots, prepare
    from arena.terminal import Arguments, play, run_on_terminal

    if level is not None:
        parse_level(level)
    allowance = Allowance(sandbox=sandbox)
    arguments = Arguments(
        room=None if room is None else str(parse_room(room, server)),
        server=parse_server(server) if server else None,
        name=None if name is None else clean_name(name),
        password=password,
        level=level and level.strip().lower(),
        against=[prepare(bot, allowance, output.note) for bot in parse_bots(against or [])],
        pace=pace,
    )
    run_on_terminal(partial(play, arguments, PrivateServers(allowance)))


def _play_in_browser(room: str | None, server: str | None) -> None:
    from arena.cli.show import output
    from arena.client import invitation, parse_room, parse_server, run_async
    from arena.hosting import open_page, serve_to_browser

    if room:
        address = parse_room(room, server)
        page = invitation(address.server, code=address.code).page
    elif server:
        page = invitation(parse_server(server)).page
    else:
        run_async(serve_to_browser, print, output.note)
        return
    print(page)
    run_async(open_page, page, output.note)
