"""What every kind of run needs around its games: started bots, a pool, results and progress."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from arena.game import BadOption, Unavailable, harmless, option
from arena.players import Bot, Outage, digest_file, listed_files, parse_bots, prepare, source_files
from arena.storage import FolderKind, check_outputs
from arena.tournament.game import Round
from arena.tournament.history import History, is_fully_known
from arena.tournament.options import RunOptions
from arena.tournament.outputs import ReportFiles
from arena.tournament.plan import Entrant, Plan
from arena.tournament.planning import in_random_order
from arena.tournament.pools.local import local_pool
from arena.tournament.pools.pool import Pool
from arena.tournament.progress import Advance, Estimate, read_progress
from arena.tournament.results import Results, open_results
from arena.tournament.resuming import begin
from arena.tournament.reuse import Reuse
from arena.tournament.schedule import rounds

_SECRET_SEED = 12
_GUESSABLE = (
    f"A bot can guess a seed of under {_SECRET_SEED} characters, and then knows the mines; "
    "leave out `seed` to get a long one."
)


class SourceEdited(Unavailable):
    """A bot's source was edited while it played."""


class RunSession:
    """Plays one plan, or for a sweep several, with the same bots and the same seed.

    Call `settle` with each plan, and then play it with `playing`.
    """

    def __init__(self, plan: Plan, options: RunOptions, pool: Pool, results: Results | None):
        bots = [entrant.bot for entrant in plan.entrants]
        self.history = History(bots, results)
        seed, resumed = begin(plan, options, self.history)
        self.plan = structs.replace(plan, seed=seed if options.seed is None else plan.seed)
        self.results = results
        self.progress = read_progress(options.progress)
        self.reused = 0  # A report reads the saved games again, and that does not count.
        self.played: dict[int | None, int] = {}  # The boards of each plan, by its row in results.
        self._options = options
        self._pool = pool
        self._reuse = Reuse(plan, options, resumed, self.history, results)
        self._sources = {b.name: source_files(b.code) for b in bots if not is_fully_known(b)}

    def settle(self, plan: Plan) -> Plan:
        """Decide which saved games count, and return the plan to be played."""
        plan = in_random_order(structs.replace(plan, seed=self.plan.seed))
        self.plan = structs.replace(plan, entrants=self._reuse.entrants(plan, self._pool))
        return self.plan

    @contextmanager
    def playing(
        self, estimate: Estimate = str, so_far: Estimate | None = None
    ) -> Iterator[Iterator[Round]]:
        """Yield the settled plan's rounds, in order. Ctrl-C reports what they show `so_far`."""
        plan, results = self.plan, self.results
        runs = results.count_runs() if results else 0
        row = results.begin(plan) if results else None
        self.played[row] = 0

        def counted_rounds(advance: Advance) -> Iterator[Round]:
            for games in rounds(plan, results, self._pool, self._refuse_edits, advance):
                self.played[row] += 1
                yield games

        try:
            with self.progress.counting(plan.boards, estimate) as advance:
                yield counted_rounds(advance)
        except KeyboardInterrupt:
            if text := (so_far or estimate)():
                self.progress.note(f"So far: {text}")
            raise
        except Unavailable as error:
            # If a bot cannot start, so that nothing is played, the run before stays the last.
            is_empty = not self.played[row] and not isinstance(error, Outage | SourceEdited)
            if results and is_empty and results.count_runs() > runs:
                results.forget(row)
            raise
        self.reused = results.reused if results else 0

    def how_to_resume(self) -> str:
        if self._options.out is None:
            return "`out` would have kept the games."
        return self.progress.how_to_resume() if self.played else "No game had been played."

    def _refuse_edits(self, entrant: Entrant) -> None:
        """A bot's process is often restarted, and would then be another bot."""
        name, digests = entrant.bot.name, self.history.digests[entrant.bot.name]
        for file, path in self._sources.get(name, {}).items():
            if digest_file(path) != digests[file]:
                error = SourceEdited(f"{name}'s {harmless(file)} was edited during the run")
                if self._options.out:
                    error.add_note(
                        "Give `resume=False` to start again, or undo the edit and give `resume`."
                    )
                raise error


@contextmanager
def open_session(
    bots: Sequence[Bot] | Mapping[str, Bot],
    options: RunOptions,
    plan: Plan,
    files: ReportFiles,
    *,
    needs_results: bool,
    add_entries: Callable[[Plan], Plan] = lambda plan: plan,
) -> Iterator[RunSession]:
    """Open a session whose `plan` has the prepared bots. `files` are checked before any work.

    If it `needs_results` and has no `out`, its games are kept until the block ends.
    """
    progress = read_progress(options.progress)
    places = {**files.places(FolderKind(plan.kind)), FolderKind.RESULTS: options.out}
    check_outputs(places, filter(None, [options.boards_from]))
    here = not options.scheduler
    named = [prepare(bot, plan.allowance, progress.note, here=here) for bot in parse_bots(bots)]
    named = [bot.with_code(outage_stops_play=not options.entries) for bot in named]
    plan = add_entries(structs.replace(plan, entrants=list(map(Entrant, named))))
    if not plan.entrants:
        raise BadOption("there are no bots to play")
    listed = (path for one in plan.entrants for path in listed_files(one.bot.code).values())
    check_outputs(places, listed)
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(options))
        out = options.out
        if needs_results and not out:
            out = Path(stack.enter_context(TemporaryDirectory(prefix="arena-results-")))
        results = stack.enter_context(open_results(out)) if out else None
        session = RunSession(plan, options, pool, results)
        if plan.allowance.sandbox and options.seed is not None and len(plan.seed) < _SECRET_SEED:
            progress.note(_GUESSABLE)
        try:
            yield session
        except KeyboardInterrupt:
            progress.note(
                f"Interrupted; the seed was {session.plan.seed}. {session.how_to_resume()}"
            )
            raise
        except Outage as outage:
            outage.add_note(f"The game in play does not count. {session.how_to_resume()}")
            raise
        if results:
            results.finish(session.played)
    if session.reused:
        progress.note(
            f'Reused {session.reused:,} saved games; `afresh="NAME"` plays a bot\'s again.'
        )
    if options.seed is None:
        progress.note(f"To play the same boards again, use {option('seed', session.plan.seed)}")


def _pool(options: RunOptions) -> AbstractContextManager[Pool]:
    if options.scheduler:
        from arena.tournament.pools.cluster import cluster_pool

        return cluster_pool(options.scheduler)
    return local_pool(options.jobs)
