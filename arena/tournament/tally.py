"""Add up games as they come, in constant memory, into a summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from msgspec import structs

from arena.game import wilson
from arena.players import FAULTS, Outcome
from arena.tournament.game import Game
from arena.tournament.plan import Memory, Plan, Score
from arena.tournament.reproduce import check_command, describe_boards
from arena.tournament.statistics.fixed_sample import (
    ALPHA,
    holm,
    mcnemar,
    mean_interval,
    paired,
)
from arena.tournament.statistics.sequential import Difference, Verdict
from arena.tournament.summary import (
    LATE,
    BotStanding,
    Comparison,
    FirstFault,
    Lesson,
    Pair,
    Summary,
)
from arena.tournament.verdict import verdict_sentence

LESSONS = 3  # The lost boards that are listed for each bot, by default.


class Tally:
    """The running totals of a plan's games. Bots are known by their index in the plan."""

    def __init__(self, plan: Plan, lessons: int = LESSONS) -> None:
        self._plan = plan
        self._most_lessons = lessons
        self._standings = [
            BotStanding(
                entrant.bot.name,
                commit=entrant.bot.commit,
                memory=None if entrant.memory is Memory.NONE else entrant.memory,
            )
            for entrant in plan.entrants
        ]
        self._only: Counter[tuple[int, int]] = Counter()  # Cleared by the first, not the second.
        self._totals = [0.0] * len(plan.entrants)
        self._squares = [0.0] * len(plan.entrants)
        self._gap_squares: dict[tuple[int, int], float] = defaultdict(float)
        self._lessons: list[list[Lesson]] = [[] for _ in plan.entrants]
        self._first_faults: dict[int, FirstFault] = {}
        self._difference = None if plan.margin is None else Difference(plan.margin)
        self._differed = 0
        self._baseline_broke = False  # Whether the old bot had a fault on the latest board.

    def count(self, rounds: Iterable[list[Game]]) -> None:
        """Add boards until they end, or until more could not change a comparison's verdict."""
        for games in rounds:
            self.add(games)
            has_retired = any(standing.retired_at is not None for standing in self._standings)
            if self._difference and (has_retired or self.verdict is not Verdict.UNDECIDED):
                return

    def estimate(self) -> str:
        """Return a comparison's lead so far, in a few words."""
        if not (self._difference and self._difference.boards):
            return ""
        low, high = self._difference.interval(precision=1e-4)
        return (
            f"lead {100 * self._difference.mean:+.1f} points, {100 * low:+.1f} to {100 * high:+.1f}"
        )

    def add(self, games: list[Game]) -> None:
        """Count one board: a game for each entrant."""
        scores = [game.worth(self._plan.score) for game in games]
        winners = [bot for bot, game in enumerate(games) if game.outcome is Outcome.CLEARED]
        losers = [bot for bot in range(len(games)) if bot not in winners]
        self._only.update(product(winners, losers))
        for bot, game in enumerate(games):
            _count(self._standings[bot], game)
            self._totals[bot] += scores[bot]
            self._squares[bot] += scores[bot] ** 2
            if not game.retired:
                self._note_any_loss(bot, game, winners)
        if self._difference:
            self._difference.add(scores[0] - scores[1])
            self._differed += games[0].differs_from(games[1])
            self._baseline_broke = games[1].outcome in FAULTS
        elif self._plan.score is Score.EXPECTED:
            for one, other in combinations(range(len(games)), 2):
                self._gap_squares[one, other] += (scores[one] - scores[other]) ** 2

    @property
    def verdict(self) -> Verdict:
        """This is a comparison's verdict so far. A tournament is never decided early.

        A retired bot fails, since two broken bots would otherwise look no worse than each other.
        Nothing passes against a baseline that is retired, or that has just had a fault and so may
        be about to be.
        """
        if self._difference is None:
            return Verdict.UNDECIDED
        if self._standings[0].retired_at is not None:
            return Verdict.FAIL
        verdict = self._difference.verdict
        return Verdict.UNDECIDED if verdict is Verdict.PASS and self._baseline_broke else verdict

    def summary(self) -> Summary:
        plan, difference, ranking = self._plan, self._difference, self._ranking()
        summary = Summary(
            level=describe_boards(plan),
            seed=plan.seed,
            boards=self._standings[0].played,
            standings=[self._standings[bot] for bot in ranking],
            # Tests that assume a fixed sample do not hold for one that stopped when it looked good.
            pairs=[] if difference else self._pairs(ranking),
            lessons=[lesson for lessons in self._lessons for lesson in lessons],
            first_faults=list(self._first_faults.values()),
            score=plan.score,
            not_started=plan.not_started,
        )
        if difference is None:
            return summary
        layouts = plan.layouts if plan.layouts and plan.order else []
        return Comparison(
            **structs.asdict(summary),
            new=self._standings[0].bot,
            old=self._standings[1].bot,
            verdict=self.verdict,
            difference=difference.mean,
            interval=difference.interval(),
            margin=difference.margin,
            sentence=verdict_sentence(self.verdict, self._standings, difference),
            differed=self._differed,
            repeats=len(layouts) - len(set(layouts)),
        )

    def _ranking(self) -> list[int]:
        """Return the bots from best to worst, with their ranks and intervals filled in."""
        for bot, (standing, total) in enumerate(zip(self._standings, self._totals, strict=True)):
            standing.rank = 1 + sum(other > total for other in self._totals)
            standing.interval = wilson(standing.cleared, standing.played)
            if self._plan.score is Score.EXPECTED:
                squares = self._squares[bot]
                standing.expected = total / (standing.played or 1)
                standing.expected_interval = mean_interval(total, squares, standing.played)
        return sorted(range(len(self._totals)), key=lambda bot: -self._totals[bot])

    def _pairs(self, ranking: list[int]) -> list[Pair]:
        pairs = list(combinations(ranking, 2))
        corrected = holm([self._p_value(one, other) for one, other in pairs])
        return [
            Pair(
                bot=self._standings[one].bot,
                other=self._standings[other].bot,
                only_bot=self._only[one, other],
                only_other=self._only[other, one],
                p=p,
                significant=p < ALPHA,
                difference=self._standings[one].score - self._standings[other].score,
            )
            for (one, other), p in zip(pairs, corrected, strict=True)
        ]

    def _p_value(self, one: int, other: int) -> float:
        if self._plan.score is Score.CLEARED:
            return mcnemar(self._only[one, other], self._only[other, one])
        squares = self._gap_squares[min(one, other), max(one, other)]
        return paired(self._totals[one] - self._totals[other], squares)

    def _note_any_loss(self, bot: int, game: Game, winners: list[int]) -> None:
        name, board = self._standings[bot].bot, game.board
        fault = game if game.outcome in FAULTS else game.late_fault
        if fault and bot not in self._first_faults:
            late = fault is not game
            reason = f"{fault.reason} ({LATE})" if late else fault.reason
            command = check_command(self._plan, bot, board, play_on=late)
            self._first_faults[bot] = FirstFault(
                board=board,
                bot=name,
                outcome=fault.outcome,
                reason=reason,
                stderr=fault.stderr,
                command=command,
            )
        lessons = self._lessons[bot]
        place = sum(lesson.blunder for lesson in lessons) if game.blunder else len(lessons)
        if winners and bot not in winners and place < self._most_lessons:  # Blunders come first.
            lesson = Lesson(
                board=board,
                bot=name,
                outcome=game.outcome,
                blunder=game.blunder,
                cleared_by=self._standings[winners[0]].bot,
                command=check_command(self._plan, bot, board),
            )
            lessons.insert(place, lesson)
            del lessons[self._most_lessons :]


def _count(standing: BotStanding, game: Game) -> None:
    standing.played += 1
    standing.seconds += game.seconds
    standing.late_faults += game.late_fault is not None
    if game.retired:
        if standing.retired_at is None:
            standing.retired_at = game.board
    elif game.outcome is Outcome.CLEARED:
        standing.cleared += 1
    elif game.outcome is Outcome.RESIGNED:
        standing.resigned += 1
    elif game.outcome in FAULTS:
        standing.faults += 1
    elif game.blunder:
        standing.blunders += 1
    else:
        standing.bad_luck += 1
