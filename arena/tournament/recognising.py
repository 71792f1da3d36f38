"""Find, among the bots that a results folder knows, those that a run's bots are the same as."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.game import harmless
from arena.players import BotKind, BotSpec, Identity
from arena.tournament.known_bots import KnownBot
from arena.tournament.plan import Plan
from arena.tournament.pools.pool import Pool
from arena.tournament.probes import Survey
from arena.tournament.results import Results

_CHANGES_SHOWN = 3


@dataclass
class Recognised:
    """One of a run's bots, and the known bots from which nothing that can be seen sets it apart."""

    bot: BotSpec
    identity: Identity
    matches: list[KnownBot] = field(default_factory=list)  # The newest first.
    changes: str = ""  # With no match, what has changed since it last played under its name.


def recognise(
    plan: Plan, identities: Mapping[str, Identity], results: Results | None, pool: Pool
) -> list[Recognised]:
    """Look up each of the plan's bots. `identities` has the identity of each, by its name."""
    bots = [Recognised(one.bot, identities[one.bot.name]) for one in plan.entrants]
    words = {one.identity.words for one in bots}
    known = {text: results.bots.with_words(text) if results else [] for text in words}
    surveys = {}
    for one in bots:
        # What a known bot read is looked at only if nothing else has changed.
        close = (k for k in known[one.identity.words] if not _changes(one, k, k.identity.seen))
        if keys := {key for earlier in close for key in earlier.identity.seen}:
            surveys[one.bot.name] = Survey(one.bot, plan.allowance, sorted(keys))
    inputs = dict(zip(surveys, pool.ask(list(surveys.values())), strict=True))
    for one in bots:
        for earlier in known[one.identity.words]:
            changes = _changes(one, earlier, earlier.identity.seen | inputs.get(one.bot.name, {}))
            if not changes:
                one.matches.append(earlier)
            elif earlier.name == one.bot.name and not one.changes:
                more = " and more" if changes[_CHANGES_SHOWN:] else ""
                one.changes = harmless(", ".join(changes[:_CHANGES_SHOWN])) + more
    return bots


def carries_on(last: Plan, plan: Plan, bots: list[Recognised]) -> bool:
    """Return whether `plan` is the `last` run again, perhaps with more bots or boards.

    Only then may it play the same boards unasked. A bot that was tuned or chosen on those boards
    would otherwise be judged on them too. A contest's entries may come, go and change.
    """
    keys = {known.key for one in bots for known in one.matches}
    named = (entrant for entrant in last.entrants if entrant.bot.kind is not BotKind.ENTRY)
    return (
        _setting(last) == _setting(plan)
        and set(last.sweep) <= set(plan.sweep)
        and last.boards <= plan.boards
        and all(entrant.identity in keys for entrant in named)
    )


def _changes(one: Recognised, earlier: KnownBot, inputs: dict[str, str]) -> list[str]:
    return one.identity.changes_since(earlier.identity, inputs)


def _setting(plan: Plan) -> tuple[object, ...]:
    return (
        plan.kind,
        plan.contest and plan.contest.has_ledger,
        None if plan.sweep else plan.rules,
        plan.start,
        plan.first_click,
        plan.source,
    )
