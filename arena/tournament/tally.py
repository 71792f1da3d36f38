"""Rank the bots of a tournament, and test each pair, in constant memory."""

from collections import Counter, defaultdict
from itertools import combinations, product

from arena.players import Outcome
from arena.reports import as_text
from arena.runs import Game, Plan, Round, RunTotals, Score, check_command, describe_boards
from arena.stats import ALPHA, holm, mcnemar, paired
from arena.tournament.documents import standings_document
from arena.tournament.summary import Lesson, Pair, Summary

LESSONS = 3  # The lost boards that are listed for each bot, by default.


class Tally(RunTotals):
    """The running totals of a tournament, with up to `lessons` of each bot's lost boards."""

    def __init__(self, plan: Plan, lessons: int = LESSONS) -> None:
        super().__init__(plan)
        self._most_lessons = lessons
        self._lessons: list[list[Lesson]] = [[] for _ in plan.entrants]
        self._only: Counter[tuple[int, int]] = Counter()  # Cleared by the first, not the second.
        self._gap_squares: dict[tuple[int, int], float] = defaultdict(float)
        self._sums_at_stop: dict[int, list[float]] = {}  # By the boards after which a bot stopped.

    def add(self, games: Round) -> None:
        super().add(games)
        winners = [bot for bot, game in games.items() if game.outcome is Outcome.CLEARED]
        losers = [bot for bot in games if bot not in winners]
        self._only.update(product(winners, losers))
        for bot in losers if winners else ():
            self._note_loss(bot, games[bot], winners[0])
        if any(game.is_last for game in games.values()):
            self._sums_at_stop[self.boards] = self._sums.copy()
        if self.plan.score is Score.EXPECTED:
            scores = {bot: game.worth(Score.EXPECTED) for bot, game in games.items()}
            for one, other in combinations(games, 2):
                self._gap_squares[one, other] += (scores[one] - scores[other]) ** 2

    def so_far(self) -> str:
        return self.estimate() or as_text(standings_document(self.summary()))

    def summary(self) -> Summary:
        ranking = self.ranking()
        pairs = [self._pair(one, other) for one, other in combinations(ranking, 2)]
        for pair, p in zip(pairs, holm([pair.p for pair in pairs]), strict=True):
            pair.p, pair.significant = p, p < ALPHA
        return Summary(
            level=describe_boards(self.plan),
            seed=self.plan.seed,
            boards=self.boards,
            standings=[self.standings[bot] for bot in ranking],
            pairs=pairs,
            lessons=[lesson for lessons in self._lessons for lesson in lessons],
            first_faults=list(self.first_faults.values()),
            score=self.plan.score,
            not_started=self.plan.not_started,
        )

    def _pair(self, one: int, other: int) -> Pair:
        """Test two bots on the boards that both played, as if there were no other pair."""
        boards = min(self.standings[one].played, self.standings[other].played)
        sums = self._sums_at_stop.get(boards, self._sums)
        if self.plan.score is Score.CLEARED:
            p = mcnemar(self._only[one, other], self._only[other, one])
        else:
            p = paired(sums[one] - sums[other], self._gap_squares[min(one, other), max(one, other)])
        return Pair(
            bot=self.standings[one].bot,
            other=self.standings[other].bot,
            only_bot=self._only[one, other],
            only_other=self._only[other, one],
            p=p,
            significant=p < ALPHA,
            difference=sums[one] / (boards or 1) - sums[other] / (boards or 1),
        )

    def _note_loss(self, bot: int, game: Game, winner: int) -> None:
        lessons = self._lessons[bot]
        place = sum(lesson.blunder for lesson in lessons) if game.blunder else len(lessons)
        if place < self._most_lessons:  # Blunders come first.
            lesson = Lesson(
                board=game.board,
                bot=self.standings[bot].bot,
                outcome=game.outcome,
                blunder=game.blunder,
                cleared_by=self.standings[winner].bot,
                command=check_command(self.plan, bot, game.board),
            )
            lessons.insert(place, lesson)
            del lessons[self._most_lessons :]
