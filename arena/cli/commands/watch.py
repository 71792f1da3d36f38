"""`arena watch`."""

from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.cli.process import require_terminal


def watch(
    room: flags.Room,
    server: flags.Server = None,
    name: Annotated[
        str | None, Option(help="Your name in the room.", show_default="from the settings")
    ] = None,
) -> None:
    """Watch a room's progress and results.

    Example: arena watch ws://127.0.0.1:8765/K7QM3X
    """
    require_terminal("watch")

    from functools import partial

    from arena.client import Disconnected, parse_room
    from arena.game import clean_name
    from arena.hosting import PrivateServers
    from arena.terminal import run_on_terminal, watch

    address = str(parse_room(room, server))
    name = None if name is None else clean_name(name)
    try:
        run_on_terminal(partial(watch, address, name, PrivateServers()))
    except Disconnected as ending:
        if ending.reason == "unreachable":
            raise
        print(f"Stopped watching: {ending}")
