"""`arena room`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from arena.cli import flags
from arena.game import (
    DEFAULT_SEATS,
    MAX_PACE,
    MAX_SEATS,
    MEMORY_MB,
    MOVE_SECONDS,
    STARTUP_SECONDS,
    BadInput,
)

Seats = Annotated[int, Option(min=1, max=MAX_SEATS, metavar="N", help="How many may race.")]
# A host who returns needs no rules, which the server keeps, and none of these. The password is
# never printed, and this machine has the token.
_NOT_REPEATED = "address", "server", "races", "password"


def room(
    context: Context,
    address: Annotated[
        str | None, Argument(metavar="ADDRESS", help="Return to hosting this room.")
    ] = None,
    level: flags.Level = "easy",
    seats: Seats = DEFAULT_SEATS,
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
        int | None, Option(min=1, max=MAX_SEATS, metavar="N", help="Start once N racers are here.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            help=f"Seat a bot; repeat for more. {flags.BOT_HELP}", autocompletion=flags.complete_bot
        ),
    ] = None,
    pace: Annotated[
        float | None,
        Option(
            min=0,
            callback=flags.finite,
            help="A bot's opens a second; 0 is flat out.",
            show_default="1 beside people, else 0",
        ),
    ] = None,
    server: flags.Server = None,
    host: flags.Host = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="To listen on.", show_default="a free one")
    ] = None,
    name: Annotated[str | None, Option(help="The host's name.", show_default="host")] = None,
    password: flags.Password = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the table and every race's results here.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="DIR", help="Keep them as a web site, with replays.")
    ] = None,
    records: flags.Records = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
    json: flags.Json = False,
) -> None:
    """Open a room, print its address, and host it without racing.

    With --host or --port, or with no --server, it runs a server of its own. An empty line starts a
    race, and typing help lists the host's other commands.

    Example: arena room --level expert --seats 30 --csv night.csv
    """
    from arena.cli.show import output
    from arena.cli.show.rooms import show_room
    from arena.client import RoomAddress, parse_room, parse_server
    from arena.game import Allowance, clean_name
    from arena.hosting import HostedRoom, RoomOutputs, rule_value
    from arena.players import parse_bots, prepare
    from arena.server import Options

    place: str | Options | RoomAddress = Options(host or Options.host, port or 0)
    own_server = host is not None or port is not None
    if address and own_server:
        raise BadInput("that room has its server already; give ADDRESS without --host and --port")
    if address:
        place = parse_room(address, server)
    elif server and not own_server:
        place = parse_server(server)

    rules = {
        "level": level,
        "seats": seats,
        "countdown": countdown,
        "safe_start": safe_start,
        "play_on": play_on,
        "watchers": rule_value("watchers", watchers),
        "time_limit": time_limit,
        "no_guess": no_guess,
        "pace": max_pace,
    }
    specs, outputs = parse_bots(bot or []), RoomOutputs(records, csv, html)
    words = [word for spec in specs for word in (*spec.target, *spec.parameters)]
    outputs.check(inputs=[*words, *(word.partition("=")[2] for word in words)])
    allowance = Allowance(move_time, startup_time, memory, sandbox=sandbox)
    room = HostedRoom(
        rules={rule: value for rule, value in rules.items() if _is_given(_flag_of(rule), context)},
        bots=[prepare(spec, allowance, output.note) for spec in specs],
        allowance=allowance,
        pace=pace,
        races=races,
        start_at=start_at,
        outputs=outputs,
        open_to_others=True,
        place=place,
        name=None if name is None else clean_name(name),
        password=password,
        flags=_flags_to_repeat(context, skipped={*map(_flag_of, rules), *_NOT_REPEATED}),
    )
    show_room(room, as_json=json)


def _flag_of(rule: str) -> str:
    return "max_pace" if rule == "pace" else rule


def _is_given(flag: str, context: Context) -> bool:
    source = context.get_parameter_source(flag)
    return source is not None and source.name != "DEFAULT"


def _flags_to_repeat(context: Context, skipped: set[str]) -> list[str]:
    """Write out the flags that were given, but for the `skipped` ones."""
    words = []
    for parameter in context.command.params:
        if parameter.name and parameter.name not in skipped and _is_given(parameter.name, context):
            value = context.params[parameter.name]
            for each in value if parameter.multiple else [value]:
                words += [parameter.opts[0]] if each is True else [parameter.opts[0], str(each)]
    return words
