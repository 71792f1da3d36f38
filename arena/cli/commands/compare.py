"""`arena compare`."""

from typing import Annotated

import typer
from typer import Argument, Option

from arena.cli import flags
from arena.cli.exits import Exit
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, BadInput

BOARDS = 20_000


def compare(
    new: Annotated[str, Argument(help=f"The bot that you changed. {flags.BOT_HELP}")],
    old: Annotated[str, Argument(help="The bot to hold it against.")],
    no_worse_than: Annotated[
        float | None, Option(metavar="POINTS", help="Pass unless NEW is this many points worse.")
    ] = None,
    level: flags.BoardsLevel = None,
    boards: Annotated[
        int | None, Option(min=1, help="Give up after this many.", show_default=str(BOARDS))
    ] = None,
    seed: flags.Seed = None,
    start: flags.Start = None,
    no_guess: flags.NoGuess = False,
    boards_from: flags.BoardsFrom = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
    out: flags.Out = None,
    afresh: flags.Afresh = None,
    json: flags.Json = False,
    csv: flags.Csv = None,
    markdown: flags.Markdown = None,
    svg: flags.Svg = None,
) -> None:
    """Play until it is clear whether NEW is better than OLD.

    Exits 0 if it is, 1 if it is worse, and 3 if the boards ran out first.

    Example: arena compare mybot.py old/mybot.py --no-worse-than 1
    """
    from msgspec import structs

    from arena.cli.planning import BoardFlags, make_plan
    from arena.cli.reporting import Report
    from arena.cli.running import RunFlags, running
    from arena.game import Allowance
    from arena.tournament import Comparison, Verdict

    if no_worse_than is not None and not 0 <= no_worse_than < 100:
        raise BadInput("--no-worse-than is in percentage points, from 0 to under 100")
    chosen = BoardFlags(level, boards, seed, start, no_guess, boards_from)
    plan = make_plan([new, old], chosen, Allowance(move_time, startup_time, memory), BOARDS)
    plan = structs.replace(plan, margin=(no_worse_than or 0) / 100)
    report = Report(json, csv, markdown, svg)
    with running(plan, RunFlags(jobs, scheduler, out, afresh, seed is not None)) as (plan, rounds):
        comparison = report.summarise(plan, rounds)
    report.publish(comparison)
    assert isinstance(comparison, Comparison)
    codes = {Verdict.PASS: Exit.DONE, Verdict.FAIL: Exit.FAILED, Verdict.UNDECIDED: Exit.UNDECIDED}
    raise typer.Exit(codes[comparison.verdict])
