"""Give each of a run's bots the identity under which its games are found and saved.

Games are never replaced. A bot that must play again gets a new identity, and so every earlier run
still reports as it did.
"""

import secrets
from collections.abc import Iterator

from msgspec import structs

from arena.game import Allowance
from arena.players import OUT_OF_MEMORY, BotKind, BotSpec, Outcome
from arena.runs.game import LateFault
from arena.runs.history import History, is_fully_known
from arena.runs.memory_check import MEMORY_BOARDS, MemoryCheck
from arena.runs.options import RunOptions
from arena.runs.plan import Entrant, Memory, Plan, RunKind, Score
from arena.runs.pools.pool import Pool
from arena.runs.results import Results

_FAILED_IMPORTS = "ImportError", "ModuleNotFoundError"


class Reuse:
    """Decides which saved games count, for each plan of one run.

    A bot's saved games count if it is `resumed`, or if its files are unchanged and it is either
    named by `reuse` or fully known. Then they are those from the last time that it played these
    boards.
    """

    def __init__(
        self,
        plan: Plan,
        options: RunOptions,
        resumed: dict[str, list[str]],
        history: History,
        results: Results | None,
    ) -> None:
        bots = [entrant.bot for entrant in plan.entrants]
        reused = plan.names_of(options.reuse) | {bot.name for bot in bots if is_fully_known(bot)}
        self._reused = reused - plan.names_of(options.afresh)
        self._own = {bot.name: resumed.get(bot.name) or [_new_identity()] for bot in bots}
        self._history = history
        self._results = results

    def entrants(self, plan: Plan, pool: Pool) -> list[Entrant]:
        """Return the plan's entrants, each with its identity and what is known of its memory."""
        earlier = [run.plan for run in self._history.runs if run.plan.deal == plan.deal]
        pairings = [self._history.paired(one) for one in earlier]
        chosen: list[Entrant] = []
        for bot in (entrant.bot for entrant in plan.entrants):
            taken = {entrant.identity for entrant in chosen}  # One bot may now have two names.
            former = (pairs[bot.name] for pairs in pairings if bot.name in pairs)
            usable = (one for one in former if one.identity not in taken and self._counts(bot, one))
            found = next(usable, Entrant(bot, self._own[bot.name][0]))
            chosen.append(Entrant(bot, found.identity, found.memory))
        entrants = list(_with_memory(plan, chosen, earlier, pool))
        if results := self._results:
            entrants = [_carried_over(plan, one, earlier, results) for one in entrants]
            for one in entrants:
                results.save_digests(one.identity, self._history.digests[one.bot.name])
        return entrants

    def _counts(self, bot: BotSpec, former: Entrant) -> bool:
        if former.identity in self._own[bot.name]:
            return True
        assert self._results
        is_reused = bot.name in self._reused and self._results.has_games(former.identity)
        return is_reused and not self._history.changes(bot, former)


def _new_identity() -> str:
    return secrets.token_hex(16)


def _plans_of(entrant: Entrant, plans: list[Plan]) -> list[Plan]:
    return [one for one in plans if any(e.identity == entrant.identity for e in one.entrants)]


def _minds_memory(plan: Plan, entrant: Entrant) -> bool:
    """Return whether memory from game to game would make this plan misjudge the bot."""
    is_reference = plan.kind is RunKind.REVIEW and plan.entrants[1].bot.name == entrant.bot.name
    return entrant.bot.kind is not BotKind.BUNDLED and (
        plan.score is Score.EXPECTED or is_reference
    )


def _with_memory(
    plan: Plan, entrants: list[Entrant], earlier: list[Plan], pool: Pool
) -> Iterator[Entrant]:
    """Check the bots that need it. Games that were played under another finding do not count."""
    fixtures = list(map(plan.fixture, plan.numbers[:MEMORY_BOARDS]))
    minded = [one for one in entrants if _minds_memory(plan, one)]
    checks = {
        one.bot.name: MemoryCheck(one.bot, plan.allowance, fixtures, len(fixtures) == plan.boards)
        for one in minded
        if not any(
            _minds_memory(before, one) and before.boards >= len(fixtures)
            for before in _plans_of(one, earlier)
        )
    }
    found = {one.bot.name: one.memory for one in minded}
    found |= zip(checks, pool.ask(list(checks.values())), strict=True)
    for one in entrants:
        memory = found.get(one.bot.name, Memory.NONE)
        agree = {one.memory, memory} in ({memory}, {Memory.UNREPEATABLE, Memory.UNTESTED})
        is_kept = agree or not _plans_of(one, earlier)
        yield Entrant(one.bot, one.identity if is_kept else _new_identity(), memory)


def _carried_over(plan: Plan, entrant: Entrant, earlier: list[Plan], results: Results) -> Entrant:
    """Keep the entrant's games, but for the faults that were not its own.

    Those are the games that ran into a limit that has now been raised, and an entry's failures to
    import a library, which may since have been installed.
    """
    identity = entrant.identity
    faults = results.faults(identity)
    for limits in dict.fromkeys(one.allowance for one in _plans_of(entrant, earlier)):
        if limits != plan.allowance and limits.is_within(plan.allowance):
            lower = structs.replace(plan, allowance=limits)
            keys = {lower.key(number): plan.key(number) for number in plan.numbers}
            for key, fault in faults.items():
                if _ran_into_a_raised_limit(fault, limits, plan.allowance):
                    keys.pop(key, None)
            results.copy_games(identity, identity, keys)
    failed = {key for key, fault in results.faults(identity).items() if _is_an_import(fault)}
    if entrant.bot.kind is BotKind.ENTRY and failed:
        entrant = structs.replace(entrant, identity=_new_identity())
        kept = set(map(plan.key, plan.numbers)) - failed
        results.copy_games(identity, entrant.identity, {key: key for key in kept})
    return entrant


def _ran_into_a_raised_limit(fault: LateFault, old: Allowance, new: Allowance) -> bool:
    if fault.outcome is Outcome.TIMEOUT:
        return old._replace(memory_mb=new.memory_mb) != new
    return fault.reason.startswith(OUT_OF_MEMORY) and new.memory_mb > old.memory_mb


def _is_an_import(fault: LateFault) -> bool:
    return fault.reason.startswith(_FAILED_IMPORTS)
