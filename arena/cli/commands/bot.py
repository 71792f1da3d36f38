"""`arena bot`."""

from functools import partial
from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, BadInput


def bot(
    bot: flags.Bot,
    room: flags.Room,
    server: flags.Server = None,
    name: Annotated[str | None, Option(help="Its name in the room.")] = None,
    password: flags.Password = None,
    pace: flags.Pace = 0,
    races: Annotated[int | None, Option(min=1, help="Leave after this many.")] = None,
    records: flags.Records = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    sandbox: flags.Sandbox = False,
) -> None:
    """Seat a bot in a room. Run again, it returns to the same seat.

    Example: arena bot exact ws://127.0.0.1:8765/K7QM3X --pace 2
    """
    from arena.cli.show import output
    from arena.client import Disconnected, parse_room, run_async
    from arena.game import Allowance, clean_name
    from arena.hosting import Guest
    from arena.players import launched, parse_bot, prepare

    if "://" in bot.partition(" ")[0]:
        raise BadInput("the bot comes first: arena bot BOT ROOM")
    address, spec = parse_room(room, server), parse_bot(bot)
    name = spec.name if name is None else clean_name(name)
    allowance = Allowance(move_time, startup_time, memory, sandbox=sandbox)
    say, note = partial(print, flush=True), output.note
    with launched(prepare(spec, allowance, note), allowance) as player:
        guest = Guest(
            name=name, player=player, pace=pace, races=races, records=records, say=say, note=note
        )
        try:
            run_async(guest.visit, str(address), password)
        except Disconnected as ending:
            if ending.reason == "unreachable":
                raise
            hint = "; give each copy its own --name" if ending.reason == "replaced" else ""
            print(f"{name} is done: {ending}{hint}")
