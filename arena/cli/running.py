"""Run a plan for a command: saved results, a pool, and a progress bar."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from msgspec import structs
from rich import progress

from arena.cli.show import output
from arena.game import BadInput, harmless, name_key
from arena.tournament import Game, Plan, Pool, local_pool, open_results, rounds

_LOG_SECONDS = 10


@dataclass
class RunFlags:
    jobs: int | None
    scheduler: str | None
    out: Path | None
    afresh: list[str] | None
    seed_given: bool


@contextmanager
def running(plan: Plan, flags: RunFlags) -> Iterator[tuple[Plan, Iterator[list[Game]]]]:
    """The plan, with the seed of earlier results if it had none, and its rounds."""
    afresh = _identities(plan, flags)
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(flags))
        results = stack.enter_context(open_results(flags.out)) if flags.out else None
        if results:
            if not flags.seed_given and (earlier := results.last_plan()):
                plan = structs.replace(plan, seed=earlier.seed)
            stack.enter_context(results.run(plan, afresh))
        try:
            with _bar() as bar:
                yield plan, _shown(rounds(plan, results, pool), plan.boards, bar)
        except KeyboardInterrupt:
            again = "the same command" + ", without --afresh," * bool(afresh)
            saved = f"{again} carries on" if results else "--out would have kept the games"
            output.note(f"Interrupted; {saved}. The seed was {plan.seed}.")
            raise
    if results and results.reused:
        output.note(f"Reused {results.reused:,} saved games; --afresh NAME plays a bot's again.")
    if not flags.seed_given:
        output.note(f"To play the same boards again, use --seed {plan.seed}")


def _pool(flags: RunFlags) -> AbstractContextManager[Pool]:
    if flags.scheduler:
        from arena.tournament import cluster_pool

        return cluster_pool(flags.scheduler)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return local_pool(flags.jobs or usable or 1)


def _identities(plan: Plan, flags: RunFlags) -> list[str]:
    known = {name_key(entrant.bot.name): entrant.identity for entrant in plan.entrants}
    known |= {name_key(entrant.bot.typed): entrant.identity for entrant in plan.entrants} | known
    for name in flags.afresh or ():
        if name_key(name) not in known:
            names = ", ".join(entrant.bot.name for entrant in plan.entrants)
            raise BadInput(f"--afresh {harmless(name)}: no such bot; the bots are {names}")
    return [known[name_key(name)] for name in flags.afresh or ()]


def _bar() -> progress.Progress:
    console = output.console(stderr=True)
    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("boards,"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.is_terminal,
    )


def _shown(
    played: Iterator[list[Game]], total: int, bar: progress.Progress
) -> Iterator[list[Game]]:
    """Pass the rounds on, moving the bar; or in a log, writing a line now and then."""
    task = bar.add_task("", total=total)
    pause = _LOG_SECONDS if bar.disable else 0.1
    told_at, told = time.monotonic(), 0
    for done, games in enumerate(played, 1):
        if (now := time.monotonic()) > told_at + pause:
            bar.update(task, completed=done)
            if bar.disable:
                left = timedelta(seconds=round((total - done) * (now - told_at) / (done - told)))
                output.note(f"{done:,} of {total:,} boards, {left} left")
            told_at, told = now, done
        yield games
