"""The one run loop: start the bots, settle each plan, play what is missing, and count it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from msgspec import structs

from arena.game import BadOption, Unavailable, harmless, option
from arena.players import Bot, Outage, digest_file, listed_files, parse_bots, prepare, source_files
from arena.runs.bot_queue import BotQueue
from arena.runs.game import Round
from arena.runs.game_rows import Row, game_rows, games_csv
from arena.runs.history import History, is_fully_known
from arena.runs.options import RunOptions
from arena.runs.plan import Entrant, Plan, RunKind
from arena.runs.planning import in_random_order
from arena.runs.pools.local import local_pool
from arena.runs.pools.pool import Pool
from arena.runs.progress import read_progress
from arena.runs.results import Results, open_results
from arena.runs.resuming import begin
from arena.runs.reuse import Reuse
from arena.runs.schedule import played_rounds, usual_queues
from arena.runs.totals import RunTotals
from arena.storage import check_outputs

_SECRET_SEED = 12
_GUESSABLE = (
    f"A bot can guess a seed of under {_SECRET_SEED} characters, and then knows the mines; "
    "leave out `seed` to get a long one."
)
_Totals = TypeVar("_Totals", bound=RunTotals)

Bots = Sequence[Bot] | Mapping[str, Bot]
Queues = Callable[[Plan, Results | None], list[BotQueue]]


class SourceEdited(Unavailable):
    """A bot's source was edited while it played."""


class RunSession:
    """One run, with its bots started. `plan` has those bots, and the seed that they play."""

    def __init__(self, plan: Plan, options: RunOptions, pool: Pool, results: Results | None):
        bots = [entrant.bot for entrant in plan.entrants]
        self.history = History(bots, results)
        seed, resumed = begin(plan, options, self.history)
        self.plan = structs.replace(plan, seed=seed)
        self.results = results
        self.progress = read_progress(options.progress)
        self.games: list[Row] = []  # A row for each game, if the options ask for that.
        self.reused = 0  # A report reads the saved games again, and that does not count.
        self.begun: dict[int | None, RunTotals] = {}  # By each plan's row in the results.
        self._options = options
        self._pool = pool
        self._reuse = Reuse(plan, options, resumed, self.history, results)
        self._sources = {b.name: source_files(b.code) for b in bots if not is_fully_known(b)}

    def play(
        self,
        plans: Sequence[Plan],
        totals: Callable[[Plan], _Totals],
        queues: Queues = usual_queues,
    ) -> list[_Totals]:
        """Play each of `plans` with the run's bots and seed, and return the `totals` of each."""
        counted = []
        with games_csv(self._options.csv) as write_rows:
            for plan in plans:
                plan = structs.replace(plan, seed=self.plan.seed, entrants=self.plan.entrants)
                plan = in_random_order(plan)
                plan = structs.replace(plan, entrants=self._reuse.entrants(plan, self._pool))
                counted.append(totals(plan))
                self._count(counted[-1], queues(plan, self.results), write_rows)
        self.reused = self.results.reused if self.results else 0
        return counted

    def how_to_resume(self) -> str:
        if self._options.out is None:
            return "`out` would have kept the games."
        return self.progress.how_to_resume() if self.begun else "No game had been played."

    def _count(
        self, totals: RunTotals, queues: list[BotQueue], write_rows: Callable[[Iterable[Row]], None]
    ) -> None:
        plan, results = totals.plan, self.results
        runs = results.count_runs() if results else 0
        self.begun[row := results.begin(plan) if results else None] = totals

        def keep_rows(games: Round) -> None:
            write_rows(game_rows(plan, games))
            self.games += game_rows(plan, games) if self._options.games else ()

        try:
            with self.progress.counting(plan.boards, totals.estimate) as advance:
                rounds = played_rounds(plan, queues, self._pool, self._refuse_edits, advance)
                totals.count(rounds, keep_rows)
        except KeyboardInterrupt:
            if totals.boards:
                self.progress.note(f"So far: {totals.so_far()}")
            raise
        except Unavailable as error:
            # If a bot cannot start, so that nothing is played, the run before stays the last.
            is_empty = not totals.boards and not isinstance(error, Outage | SourceEdited)
            if results and is_empty and results.count_runs() > runs:
                results.forget(row)
            raise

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
    bots: Bots,
    options: RunOptions,
    plan: Plan,
    *,
    needs_results: bool,
    more_bots: Callable[[Plan], Plan] = lambda plan: plan,
) -> Iterator[RunSession]:
    """Start the bots of a run whose first plan is `plan`. Its outputs are checked before any work.

    If it `needs_results` and has no `out`, its games are kept until the block ends. The run counts
    as finished only then, so write its reports inside the block.
    """
    progress, outputs = read_progress(options.progress), options.outputs(plan.kind)
    check_outputs(outputs, filter(None, [options.boards_from]))
    here, may_stop = not options.scheduler, plan.kind is not RunKind.CONTEST
    named = [prepare(bot, plan.allowance, progress.note, here=here) for bot in parse_bots(bots)]
    entrants = [Entrant(bot.with_code(outage_stops_play=may_stop)) for bot in named]
    plan = more_bots(structs.replace(plan, entrants=entrants))
    if not plan.entrants:
        raise BadOption("there are no bots to play")
    listed = (path for one in plan.entrants for path in listed_files(one.bot.code).values())
    check_outputs(outputs, listed)
    if plan.allowance.sandbox and options.seed is not None and len(plan.seed) < _SECRET_SEED:
        progress.note(_GUESSABLE)
    with ExitStack() as stack:
        pool, out = stack.enter_context(_pool(options)), options.out
        if needs_results and not out:
            out = Path(stack.enter_context(TemporaryDirectory(prefix="arena-results-")))
        results = stack.enter_context(open_results(out)) if out else None
        session = RunSession(plan, options, pool, results)
        seed = session.plan.seed
        try:
            yield session
        except KeyboardInterrupt:
            progress.note(f"Interrupted; the seed was {seed}. {session.how_to_resume()}")
            raise
        except Outage as outage:
            outage.add_note(f"The game in play does not count. {session.how_to_resume()}")
            raise
        if results:
            results.finish({row: totals.boards for row, totals in session.begun.items()})
    if reused := session.reused:
        progress.note(f'Reused {reused:,} saved games; `afresh="NAME"` plays a bot\'s again.')
    if options.seed is None:
        progress.note(f"To play the same boards again, use {option('seed', seed)}")


def _pool(options: RunOptions) -> AbstractContextManager[Pool]:
    if options.scheduler:
        from arena.runs.pools.cluster import cluster_pool

        return cluster_pool(options.scheduler)
    return local_pool(options.jobs)
