"""Settle which saved games a run may reuse."""

from collections.abc import Callable
from itertools import islice

from msgspec import structs

from arena.game import Allowance, BadOption
from arena.players import FAULTS, BotKind, Inputs
from arena.tournament.game import cells_of
from arena.tournament.known_bots import KnownBot, new_key
from arena.tournament.options import RunOptions
from arena.tournament.plan import Entrant, Memory, Plan, Score
from arena.tournament.planning import in_random_order
from arena.tournament.pools.pool import Pool
from arena.tournament.probes import MEMORY_BOARDS, MemoryCheck, Recheck, Rerun, SavedMoves
from arena.tournament.recognising import Recognised, carries_on, recognise
from arena.tournament.results import Results
from arena.tournament.sightings import Sightings

FEWEST_RECHECKED, MOST_RECHECKED = 3, 20  # A tenth of the saved games, within these bounds.
_FAILED_IMPORTS = "ImportError", "ModuleNotFoundError"


class Vouching:
    """Gives each of a run's bots the `KnownBot` under which its games are found and saved.

    `plan` is then the one to play: it has its seed, and each entrant its identity and its memory.
    """

    def __init__(
        self,
        plan: Plan,
        options: RunOptions,
        results: Results | None,
        pool: Pool,
        sightings: Sightings,
        note: Callable[[str], None],
        shown_seeds: frozenset[str] = frozenset(),
    ) -> None:
        self._shown_seeds = shown_seeds
        self._results = results
        self._pool = pool
        self._sightings = sightings
        self._note = note
        self._afresh = plan.names_of(options.afresh)
        self._trusted = plan.names_of(options.reuse)
        if options.retry_faults:
            self._trusted = {entrant.bot.name for entrant in plan.entrants}
        self._bots = recognise(plan, sightings.identities, results, pool)
        self._known = {one.bot.name: _newly_known(one) for one in self._bots}
        self._reusing: set[str] = set()  # The bots that have saved games of this plan.
        self.plan = in_random_order(plan)
        if results:
            self._settle_reuse(plan, options, results)
        self._check_memory()
        for one in self._bots:
            known = self._known[one.bot.name]
            sightings.take_in(one.bot, one.identity.seen, known.identity)
            self._save(known)
        self.plan = structs.replace(self.plan, entrants=list(map(self._entrant, self._bots)))

    def take_in(self, entrant: Entrant, seen: Inputs) -> None:
        """Note what a bot has read, before its game counts. Raises if that has changed mid-run."""
        known = self._known[entrant.bot.name]
        news = self._sightings.take_in(entrant.bot, seen, known.identity)
        if self._results:
            self._results.bots.add_seen(known, news)

    def _settle_reuse(self, plan: Plan, options: RunOptions, results: Results) -> None:
        last = results.plan()
        if options.seed is None and last and carries_on(last, plan, self._bots):
            self.plan = in_random_order(structs.replace(plan, seed=last.seed))
        for one in self._bots:
            self._choose(one, results)
        changed = self._recheck(results)
        if options.seed is None and any(one.bot.kind is not BotKind.ENTRY for one in changed):
            self.plan = in_random_order(plan)  # It is not the last run's bot after all.
            self._reusing.clear()
        elif last and self.plan.seed in self._shown_seeds:
            self._leave_shown_boards(plan, last, changed, is_asked_for=options.seed is not None)
        for one in (one for one in self._bots if one.bot.name in self._reusing):
            games = results.games(self.plan, self._entrant(one))
            reasons = (fault.reason for game in games if (fault := game.late_fault or game).reason)
            # A failed import is not seen as an input, and the module may be installed by now.
            if any(options.retry_faults or text.startswith(_FAILED_IMPORTS) for text in reasons):
                self._drop_faults(one, results)

    def _leave_shown_boards(
        self, plan: Plan, last: Plan, changed: list[Recognised], *, is_asked_for: bool
    ) -> None:
        """Take a new seed if an entry is new or changed, and so may be fitted to shown boards."""
        earlier = {entrant.identity for entrant in last.entrants}
        newcomers = [
            one.bot.name
            for one in self._bots
            if one.bot.kind is BotKind.ENTRY
            if one in changed or earlier.isdisjoint(known.key for known in one.matches)
        ]
        if not newcomers:
            return
        more = f" and {len(newcomers) - 3:,} more" if newcomers[3:] else ""
        cause = (
            "A site or feedback has shown some of these boards, and there are new or changed "
            f"entries ({', '.join(newcomers[:3])}{more})"
        )
        if is_asked_for:
            self._note(f"{cause}. They play them all the same, as `seed` asks.")
        elif plan.layouts and not set(plan.layouts).isdisjoint(last.layouts or ()):
            raise BadOption(f'{cause}. Give other layouts, or `seed="{last.seed}"` to play these.')
        else:
            self._note(
                f'{cause}. So everyone plays new boards, unless you give `seed="{last.seed}"`.'
            )
            self.plan = plan
            self._reusing.clear()

    def _choose(self, one: Recognised, results: Results) -> None:
        """Take up the known bot that matches, if there is one, and the games that it has."""
        name, plan = one.bot.name, self.plan
        taken = {known.key for known in self._known.values()}  # The same bot may have two names.
        usable = [
            known
            for known in one.matches
            if not known.replaced and known.key not in taken
            if self._minds_memory(one) or known.memory in (None, Memory.NONE)
        ]
        usable.sort(key=lambda known: known.name != name)
        if name in self._afresh:
            for known in usable[:1] + [known for known in usable if known.name == name]:
                self._replace(known)
        elif usable:
            # A run that has only begun to play a trusted bot afresh must not hide its games.
            most = None if name in self._trusted else 1
            usable.sort(key=lambda known: -self._count_games(one, known, results, most))
            self._known[name] = usable[0]
            entrant = self._entrant(one)
            for allowance in _lower_allowances(plan, entrant, results):
                results.keep_games(structs.replace(plan, allowance=allowance), plan, entrant)
            if any(results.games(plan, entrant)):
                self._reusing.add(name)
        elif one.changes and not one.matches:
            self._note(f"{name} has changed since it last played here ({one.changes}).")

    def _recheck(self, results: Results) -> list[Recognised]:
        """Play a few of each bot's saved games again, and return the bots that have changed."""
        doubted = [one for one in self._bots if one.bot.name in self._reusing - self._trusted]
        probes = [
            Recheck(one.bot, self.plan.allowance, self._sample(one, results)) for one in doubted
        ]
        answers = iter(self._pool.ask([probe for probe in probes if probe.games]))
        changed = []
        for one, probe in zip(doubted, probes, strict=True):
            name, rerun = (
                one.bot.name,
                Rerun(self._heard(one, *next(answers))) if probe.games else None,
            )
            if rerun is Rerun.CHANGED:
                self._note(f"{name} no longer makes the moves of its saved games; it plays afresh.")
                self._replace(self._known[name])
                self._begin_anew(one)
                changed.append(one)
            elif rerun is not Rerun.SAME and not self._needs_no_check(one, results):
                cause = "does not repeat its own moves" if rerun else "has only faults saved"
                self._note(
                    f"{name} {cause}, so its saved games cannot be checked, and it plays afresh. "
                    f'If it has not changed, `reuse="{name}"` trusts them.'
                )
                self._begin_anew(one)
        return changed

    def _sample(self, one: Recognised, results: Results) -> list[SavedMoves]:
        entrant = self._entrant(one)
        saved = list(islice(results.games(self.plan, entrant), 10 * MOST_RECHECKED))
        sound = [game.board for game in saved if game.outcome not in FAULTS]
        count = max(len(saved) // 10, FEWEST_RECHECKED)
        boards = sound[:: max(len(sound) // count, 1)][:count]
        records = ((board, results.record(self.plan, entrant, board)) for board in boards)
        return [SavedMoves(self.plan.fixture(n), cells_of(game)) for n, game in records if game]

    def _needs_no_check(self, one: Recognised, results: Results) -> bool:
        """Return whether the bot's saved games can be reused without playing any again.

        The sandbox hides all that the arena cannot see, and an unfinished run may always resume.
        """
        runs = results.plans_of(self._entrant(one))
        finished = next((done for plan, done in runs if plan.seed == self.plan.seed), True)
        return self.plan.allowance.sandbox or not finished

    def _drop_faults(self, one: Recognised, results: Results) -> None:
        known = self._known[one.bot.name]
        heir = structs.replace(known, key=new_key())
        results.copy_without_faults(self.plan, self._entrant(one), heir.key)
        self._known[one.bot.name] = heir
        self._save(heir)
        self._replace(known)

    def _check_memory(self) -> None:
        plan = self.plan
        unchecked = [
            one
            for one in self._bots
            if self._minds_memory(one) and not one.bot.code.bundled
            if one.bot.name not in self._reusing
            or self._known[one.bot.name].memory_boards < min(plan.boards, MEMORY_BOARDS)
        ]
        fixtures = list(map(plan.fixture, plan.numbers[:MEMORY_BOARDS]))
        whole_run = len(fixtures) == plan.boards
        probes = [MemoryCheck(one.bot, plan.allowance, fixtures, whole_run) for one in unchecked]
        for one, answer in zip(unchecked, self._pool.ask(probes), strict=True):
            memory = Memory(self._heard(one, *answer))
            if not _agree(self._known[one.bot.name].memory or Memory.NONE, memory):
                self._begin_anew(one)
            known = self._known[one.bot.name]
            known.memory, known.memory_boards = memory, plan.boards

    def _heard(self, one: Recognised, finding: str, seen: Inputs) -> str:
        """Take in what a probe saw the bot read, and return the probe's finding."""
        self._sightings.take_in(one.bot, seen)
        return finding

    def _count_games(
        self, one: Recognised, known: KnownBot, results: Results, most: int | None
    ) -> int:
        return sum(1 for _ in islice(results.games(self.plan, Entrant(one.bot, known.key)), most))

    def _entrant(self, one: Recognised) -> Entrant:
        known = self._known[one.bot.name]
        memory = known.memory if self._minds_memory(one) else None
        return Entrant(one.bot, known.key, memory or Memory.NONE)

    def _minds_memory(self, one: Recognised) -> bool:
        """Return whether memory from game to game would make this run misjudge the bot."""
        return self.plan.score is Score.EXPECTED or (self.plan.review and one is self._bots[1])

    def _begin_anew(self, one: Recognised) -> None:
        self._known[one.bot.name] = _newly_known(one)
        self._reusing.discard(one.bot.name)

    def _replace(self, known: KnownBot) -> None:
        known.replaced = True
        self._save(known)

    def _save(self, known: KnownBot) -> None:
        if self._results:
            self._results.bots.save(known)


def _newly_known(one: Recognised) -> KnownBot:
    return KnownBot(one.bot.name, structs.replace(one.identity, seen=dict(one.identity.seen)))


def _agree(earlier: Memory, now: Memory) -> bool:
    """Return whether games that were played under these two findings may be counted together."""
    return earlier is now or {earlier, now} == {Memory.UNREPEATABLE, Memory.UNTESTED}


def _lower_allowances(plan: Plan, entrant: Entrant, results: Results) -> list[Allowance]:
    """Return the allowances of earlier runs on this seed whose limits `plan` has only raised."""
    runs = (earlier for earlier, _ in results.plans_of(entrant) if earlier.seed == plan.seed)
    allowances = dict.fromkeys(earlier.allowance for earlier in runs)
    return [one for one in allowances if one != plan.allowance and one.is_within(plan.allowance)]
