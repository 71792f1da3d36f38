"""`arena check`."""

from typing import Annotated

import typer
from typer import Option

from arena.cli import flags
from arena.cli.exits import Exit
from arena.game import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, BadInput

BOARDS = 5


def check(
    bot: flags.Bot,
    level: flags.BoardsLevel = None,
    boards: Annotated[int | None, Option(min=1, help="How many.", show_default=str(BOARDS))] = None,
    board: Annotated[int | None, Option(min=0, help="Play only this board, from 0.")] = None,
    seed: Annotated[str, Option(help="The boards follow from it.")] = "check",
    start: flags.Start = None,
    no_guess: flags.NoGuess = False,
    boards_from: flags.BoardsFrom = None,
    in_process: Annotated[
        bool, Option("--in-process", help="Run a Python bot here, so that breakpoint() works.")
    ] = False,
    move_time: flags.MoveTime = MOVE_SECONDS,
    startup_time: flags.StartupTime = STARTUP_SECONDS,
    memory: flags.Memory = MEMORY_MB,
) -> None:
    """Play a few boards with a bot, and explain the first thing that is wrong.

    Example: arena check mybot.py --board 3 --in-process
    """
    from arena.cli.checking import check_bot
    from arena.cli.planning import BoardFlags, make_plan
    from arena.game import Allowance

    wanted = boards if board is None else board + 1
    chosen = BoardFlags(level, wanted, seed, start, no_guess, boards_from)
    plan = make_plan([bot], chosen, Allowance(move_time, startup_time, memory), BOARDS)
    if board is not None and board >= plan.boards:
        raise BadInput(f"--board {board}: the last board in {boards_from} is {plan.boards - 1}")
    if not check_bot(plan, range(board or 0, plan.boards), in_process=in_process):
        raise typer.Exit(Exit.FAILED)
