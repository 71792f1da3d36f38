"""`arena tournament`."""

from typing import Annotated

from typer import Option

from arena.cli import flags
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS

BOARDS = 1000


def tournament(
    bots: flags.Bots = None,
    level: flags.BoardsLevel = None,
    boards: Annotated[int | None, Option(min=1, help="How many.", show_default=str(BOARDS))] = None,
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
    """Play bots on the same boards, rank them, and say which gaps are real.

    Example: arena tournament mybot.py exact --boards 2000 --out results
    """
    from arena.cli.planning import BoardFlags, make_plan
    from arena.cli.reporting import Report
    from arena.cli.running import RunFlags, running
    from arena.game import Allowance

    chosen = BoardFlags(level, boards, seed, start, no_guess, boards_from)
    allowance = Allowance(move_time, startup_time, memory)
    plan = make_plan(bots or flags.DEFAULT_BOTS, chosen, allowance, BOARDS)
    report = Report(json, csv, markdown, svg)
    with running(plan, RunFlags(jobs, scheduler, out, afresh, seed is not None)) as (plan, rounds):
        summary = report.summarise(plan, rounds)
    report.publish(summary)
