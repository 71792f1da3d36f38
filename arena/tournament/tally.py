"""Add up games as they come, in constant memory, into a summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from msgspec import structs

from arena.game import wilson
from arena.players import FAULTS, Outcome
from arena.tournament.bot_queue import STOP_AFTER
from arena.tournament.game import Game, Round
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
        self._differed = self._boards = 0
        self._totals_at_stop: dict[
            int, list[float]
        ] = {}  # By the boards after which a bot stopped.

    def count(self, rounds: Iterable[Round]) -> None:
        """Add boards until they end, or until more could not change a comparison's verdict."""
        for games in rounds:
            self.add(games)
            if self._difference and self._is_decided(self._difference):
                return

    def _is_decided(self, difference: Difference) -> bool:
        """A lead over a baseline with many faults counts as final once that has had its chance."""
        is_hollow = difference.verdict is Verdict.PASS and self._standings[1].is_broken
        is_final = is_hollow and difference.boards >= STOP_AFTER
        return is_final or self.verdict is not Verdict.UNDECIDED

    @property
    def are_all_stopped(self) -> bool:
        """Whether no more boards can be played. A review ends with the bot that it reviews."""
        playing = sum(standing.retired_at is None for standing in self._standings)
        return playing < self._plan.fewest_bots

    def estimate(self) -> str:
        """Return a comparison's lead so far, in a few words."""
        if not (self._difference and self._difference.boards):
            return ""
        low, high = self._difference.interval(precision=1e-4)
        return (
            f"lead {100 * self._difference.mean:+.1f} points, {100 * low:+.1f} to {100 * high:+.1f}"
        )

    def add(self, games: Round) -> None:
        """Count one board."""
        self._boards += 1
        scores = {bot: game.worth(self._plan.score) for bot, game in games.items()}
        winners = [bot for bot, game in games.items() if game.outcome is Outcome.CLEARED]
        losers = [bot for bot in games if bot not in winners]
        self._only.update(product(winners, losers))
        for bot, game in games.items():
            _count(standing := self._standings[bot], game)
            self._totals[bot] += scores[bot]
            self._squares[bot] += scores[bot] ** 2
            self._note_any_loss(bot, game, winners)
            if game.is_last:
                standing.retired_at = self._plan.numbers[standing.played]
        if any(game.is_last for game in games.values()):
            self._totals_at_stop[self._boards] = self._totals.copy()
        if self._difference:
            self._difference.add(scores[0] - scores[1])
            self._differed += games[0].differs_from(games[1])
        elif self._plan.score is Score.EXPECTED:
            for one, other in combinations(games, 2):
                self._gap_squares[one, other] += (scores[one] - scores[other]) ** 2

    @property
    def verdict(self) -> Verdict:
        """This is a comparison's verdict so far. A tournament is never decided early.

        A bot that was stopped fails, since two broken bots would otherwise look no worse than each
        other. Nothing passes that has had only faults, or against a baseline that mostly has.
        """
        if self._difference is None:
            return Verdict.UNDECIDED
        (new, old), verdict = self._standings, self._difference.verdict
        if new.retired_at is not None or new.faults == self._plan.boards:
            return Verdict.FAIL
        is_hollow = new.faults == new.played or old.is_broken
        return Verdict.UNDECIDED if verdict is Verdict.PASS and is_hollow else verdict

    def summary(self) -> Summary:
        plan, difference, ranking = self._plan, self._difference, self._ranking()
        summary = Summary(
            level=describe_boards(plan),
            seed=plan.seed,
            boards=self._boards,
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
        for standing, total, squares in zip(
            self._standings, self._totals, self._squares, strict=True
        ):
            standing.interval = wilson(standing.cleared, standing.played)
            if self._plan.score is Score.EXPECTED:
                standing.expected = total / (standing.played or 1)
                standing.expected_interval = mean_interval(total, squares, standing.played)
        merits = [(standing.score, standing.retired_at is None) for standing in self._standings]
        for standing, merit in zip(self._standings, merits, strict=True):
            standing.rank = 1 + sum(other > merit for other in merits)
        return sorted(range(len(merits)), key=lambda bot: self._standings[bot].rank)

    def _pairs(self, ranking: list[int]) -> list[Pair]:
        pairs = [self._pair(one, other) for one, other in combinations(ranking, 2)]
        for pair, p in zip(pairs, holm([pair.p for pair in pairs]), strict=True):
            pair.p, pair.significant = p, p < ALPHA
        return pairs

    def _pair(self, one: int, other: int) -> Pair:
        """Test two bots on the boards that both played, as if there were no other pair."""
        boards = min(self._standings[one].played, self._standings[other].played)
        totals = self._totals_at_stop.get(boards, self._totals)
        if self._plan.score is Score.CLEARED:
            p = mcnemar(self._only[one, other], self._only[other, one])
        else:
            squares = self._gap_squares[min(one, other), max(one, other)]
            p = paired(totals[one] - totals[other], squares)
        return Pair(
            bot=self._standings[one].bot,
            other=self._standings[other].bot,
            only_bot=self._only[one, other],
            only_other=self._only[other, one],
            p=p,
            significant=p < ALPHA,
            difference=totals[one] / (boards or 1) - totals[other] / (boards or 1),
        )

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
    if game.outcome is Outcome.CLEARED:
        standing.cleared += 1
    elif game.outcome is Outcome.RESIGNED:
        standing.resigned += 1
    elif game.outcome in FAULTS:
        standing.faults += 1
    elif game.blunder:
        standing.blunders += 1
    else:
        standing.bad_luck += 1
