"""Get a run's bots ready to play: those that were named, and a contest's entries."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import structs

from arena.game import BadInput, BadOption, Unavailable, harmless_lines
from arena.players import Bot, NoSandbox, NotStarted, parse_bots, prepare, read_entries
from arena.tournament.options import RunOptions
from arena.tournament.plan import Entrant, Plan


def with_entrants(
    plan: Plan,
    bots: Sequence[Bot] | Mapping[str, Bot],
    options: RunOptions,
    note: Callable[[str], None],
) -> Plan:
    """A named bot that cannot start raises `Unavailable`. An entry is only listed."""
    ready = partial(prepare, allowance=plan.allowance, note=note, here=not options.scheduler)
    specs, failed = [ready(bot) for bot in parse_bots(bots)], []
    if options.entries:
        entries = read_entries(options.entries, [bot.name for bot in specs])
        for text in entries.notes:
            note(text)
        failed = entries.refused
        for bot in entries.bots:
            try:
                tried = ready(bot, here=True)  # On a worker, its failure would end the run.
                specs.append(ready(bot) if options.scheduler else tried)
            except NoSandbox:
                raise
            except (Unavailable, BadInput) as error:
                failed.append(NotStarted(bot.name, str(error)))
    if failed and not specs:
        reasons = (f"{entry.bot}: {harmless_lines(entry.reason)}" for entry in failed)
        raise Unavailable("\n".join(["no entry could be started", *reasons]))
    if not specs:
        raise BadOption("there are no bots to play")
    return structs.replace(plan, entrants=list(map(Entrant, specs)), not_started=failed)
