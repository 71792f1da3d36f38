"""`arena race`."""

from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.cli.commands.room import Seats
from arena.game import DEFAULT_SEATS, MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS


def race(
    bots: flags.Bots = None,
    level: flags.Level = "normal",
    races: Annotated[int, Option(min=1, help="How many boards.")] = 5,
    pace: Annotated[
        float | None,
        Option(
            min=0,
            callback=flags.finite,
            help="Opens a second; 0 is flat out.",
            show_default="about 3 s a race",
        ),
    ] = None,
    seats: Seats = DEFAULT_SEATS,
    no_guess: flags.NoGuess = False,
    records: flags.Records = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
    json: flags.Json = False,
) -> None:
    """Race bots on a server of their own, and watch.

    Example: arena race exact lookahead --level expert --races 3
    """
    from arena.cli.show import output
    from arena.cli.show.rooms import show_room
    from arena.game import Allowance, parse_level
    from arena.hosting import HostedRoom, RoomOutputs, watchable_pace
    from arena.players import parse_bots, prepare

    specs, outputs = parse_bots(bots or flags.DEFAULT_BOTS), RoomOutputs(records)
    outputs.check()
    allowance = Allowance(move_time, startup_time, memory, sandbox=sandbox)
    room = HostedRoom(
        rules={
            "level": level,
            "countdown": 0,
            "no_guess": no_guess,
            "seats": seats,
        },
        bots=[prepare(spec, allowance, output.note) for spec in specs],
        allowance=allowance,
        pace=watchable_pace(parse_level(level)) if pace is None else pace,
        races=races,
        start_at=len(specs),
        outputs=outputs,
    )
    show_room(room, as_json=json)
