"""`arena room`."""

from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.game import MAX_PACE, MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def room(
    level: flags.Level = "easy",
    countdown: Annotated[float, Option(metavar="SECONDS", help="From 0 to 60.")] = 5,
    safe_start: Annotated[bool, Option(help="Open the start cell for everyone.")] = False,
    play_on: Annotated[bool, Option(help="Go on after the first finish.")] = True,
    watchers: Annotated[
        str, Option(help="anyone, nobody, or names with commas (a courtesy, not a lock).")
    ] = "anyone",
    time_limit: Annotated[float, Option(metavar="SECONDS", help="For each race.")] = 1800,
    no_guess: flags.NoGuess = False,
    max_pace: Annotated[
        float | None,
        Option(
            min=1,
            max=MAX_PACE,
            callback=flags.finite,
            metavar="N",
            help="The server holds every racer to N opens a second.",
        ),
    ] = None,
    races: Annotated[int | None, Option(min=1, help="Stop after this many.")] = None,
    start_at: Annotated[
        int | None, Option(min=1, max=10, metavar="N", help="Start once N racers are here.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            help=f"Seat a bot; repeat for more. {flags.BOT_HELP}", autocompletion=flags.complete_bot
        ),
    ] = None,
    pace: flags.Pace = 0,
    server: flags.Server = None,
    host: flags.Host = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="To listen on.", show_default="a free one")
    ] = None,
    records: flags.Records = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
    json: flags.Json = False,
) -> None:
    """Open a room, print its address, and host it without racing.

    With --host or --port, or with no --server, it runs a server of its own. Enter starts a race.

    Example: arena room --level expert --bot exact --start-at 2 --races 3
    """
    from arena.cli.show import output
    from arena.cli.show.rooms import show_room
    from arena.game import Allowance
    from arena.hosting import HostedRoom
    from arena.players import parse_bots, prepare
    from arena.server import Options

    names = [name for name in watchers.split(",") if name.strip()]
    rules = {
        "level": level,
        "countdown": countdown,
        "safe_start": safe_start,
        "play_on": play_on,
        "watchers": watchers if watchers in ("anyone", "nobody") else names,
        "time_limit": time_limit,
        "no_guess": no_guess,
    }
    if max_pace:  # An older server would refuse the key.
        rules["pace"] = max_pace
    own = Options(host or Options.host, port or 0)
    allowance = Allowance(move_time, startup_time, memory, sandbox=sandbox)
    room = HostedRoom(
        rules=rules,
        bots=[prepare(spec, allowance, output.note) for spec in parse_bots(bot or [])],
        allowance=allowance,
        pace=pace,
        races=races,
        start_at=start_at,
        records=records,
        open_to_others=True,
        server=server if server and host is None and port is None else own,
    )
    show_room(room, as_json=json)
