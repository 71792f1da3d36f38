"""`arena race`."""

from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.players import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS

_WATCHABLE_SECONDS = 3  # For each race.
_OPENS_PER_SAFE_CELL = 0.35  # Floods do the rest.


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
    no_guess: flags.NoGuess = False,
    records: flags.Records = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    json: flags.Json = False,
) -> None:
    """Race bots on a server of their own, and watch.

    Example: arena race exact lookahead --level expert --races 3
    """
    from arena.cli.hosting import Meeting, hold
    from arena.game.level import parse_level
    from arena.players.player import Allowance
    from arena.players.spec import parse_bots

    if pace is None:
        pace = parse_level(level).safe_cells * _OPENS_PER_SAFE_CELL / _WATCHABLE_SECONDS
    specs = parse_bots(bots or flags.DEFAULT_BOTS)
    rules = {"level": level, "countdown": 0, "no_guess": no_guess}
    allowance = Allowance(move_time, startup_time, memory)
    hold(Meeting(rules, specs, allowance, pace, races, len(specs), json, records))
