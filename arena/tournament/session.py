"""What every kind of run needs around its games: started bots, a pool, results and progress."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from arena.game import BadOption
from arena.players import Bot, known_files, parse_bots, prepare
from arena.storage import FolderKind, check_outputs
from arena.tournament.game import Game
from arena.tournament.options import RunOptions
from arena.tournament.outputs import ReportFiles
from arena.tournament.plan import Entrant, Plan
from arena.tournament.pools.local import local_pool
from arena.tournament.pools.pool import Pool
from arena.tournament.progress import Estimate, read_progress
from arena.tournament.results import Results, Reused, open_results
from arena.tournament.schedule import rounds
from arena.tournament.sightings import Sightings
from arena.tournament.vouching import Vouching

_SECRET_SEED = 12
_GUESSABLE = (
    f"A bot can guess a seed of under {_SECRET_SEED} characters, and then knows the mines; "
    "leave out `seed` to get a long one."
)


class RunSession:
    """Plays one plan, or for a sweep several, with the same bots and the same seed.

    Call `settle` with each plan, and then play it with `playing`.
    """

    def __init__(self, plan: Plan, options: RunOptions, pool: Pool, results: Results | None):
        self.plan = plan
        self.results = results
        self.progress = read_progress(options.progress)
        self.reused = Reused()  # A report reads the saved games again, and that does not count.
        self._options = options
        self._pool = pool
        bots = (entrant.bot for entrant in plan.entrants)
        self._sightings = Sightings(bots, plan.names_of(options.reuse), self.progress.note)
        self._vouching: Vouching | None = None

    def settle(self, plan: Plan, shown_seeds: frozenset[str] = frozenset()) -> Plan:
        """Decide the seed and which saved games count, and return the plan to be played.

        A contest's entrants have been shown some of the boards of each of `shown_seeds`.
        """
        options = self._options
        if self._vouching:  # The first plan has fixed the seed, and has dealt with `afresh`.
            plan = structs.replace(plan, seed=self.plan.seed)
            options = structs.replace(options, seed=self.plan.seed, afresh=None)
        elif plan.allowance.sandbox and options.seed is not None and len(plan.seed) < _SECRET_SEED:
            self.progress.note(_GUESSABLE)
        self._vouching = Vouching(
            plan,
            options,
            self.results,
            self._pool,
            self._sightings,
            self.progress.note,
            shown_seeds,
        )
        self.plan = self._vouching.plan
        return self.plan

    @contextmanager
    def playing(self, estimate: Estimate = str) -> Iterator[Iterator[list[Game]]]:
        """Yield the settled plan's rounds, in order. On Ctrl-C it reports the `estimate` so far."""
        assert self._vouching
        plan = self.plan
        try:
            with ExitStack() as stack:
                if self.results:
                    stack.enter_context(self.results.run(plan))
                advance = stack.enter_context(self.progress.counting(plan.boards, estimate))
                yield rounds(plan, self.results, self._pool, self._vouching.take_in, advance)
                self.reused = self.results.reused if self.results else Reused()
        except KeyboardInterrupt:
            so_far = f" So far: {text}." if (text := estimate()) else ""
            way_back = _way_back(self._options)
            self.progress.note(f"Interrupted; {way_back}. The seed was {plan.seed}.{so_far}")
            raise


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
    plan = add_entries(structs.replace(plan, entrants=list(map(Entrant, named))))
    if not plan.entrants:
        raise BadOption("there are no bots to play")
    check_outputs(places, (path for one in plan.entrants for path in known_files(one.bot.code)))
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(options))
        out = options.out
        if needs_results and not out:
            out = Path(stack.enter_context(TemporaryDirectory(prefix="arena-results-")))
        results = stack.enter_context(open_results(out)) if out else None
        yield (session := RunSession(plan, options, pool, results))
        if results:
            results.finish()
    games, faults = session.reused
    if games:
        progress.note(f'Reused {games:,} saved games; `afresh="NAME"` plays a bot\'s again.')
    if faults:
        progress.note(f"{faults:,} of those ended in a fault; `retry_faults` plays them again.")
    if options.seed is None:
        progress.note(f'To play the same boards again, use `seed="{session.plan.seed}"`')


def _pool(options: RunOptions) -> AbstractContextManager[Pool]:
    if options.scheduler:
        from arena.tournament.pools.cluster import cluster_pool

        return cluster_pool(options.scheduler)
    return local_pool(options.jobs)


def _way_back(options: RunOptions) -> str:
    if options.out is None:
        return "`out` would have kept the games"
    once = [f"`{name}`" for name in ("afresh", "retry_faults") if getattr(options, name)]
    without = f" without {' or '.join(once)}" if once else ""
    return f"run the same command{without} to resume"
