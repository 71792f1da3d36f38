"""Add up games as they come, in constant memory, into a summary."""

import shlex
from collections import Counter
from itertools import combinations, product

from msgspec import structs

from arena.game import Allowance
from arena.players import FAULTS, Outcome
from arena.tournament.game import Game
from arena.tournament.plan import Plan
from arena.tournament.report import wording
from arena.tournament.report.summary import (
    BotStanding,
    Comparison,
    FirstFault,
    Lesson,
    Pair,
    Summary,
)
from arena.tournament.statistics.fixed_sample import ALPHA, holm, mcnemar, wilson
from arena.tournament.statistics.sequential import Difference, Verdict

LESSONS = 3  # For each bot, by default.


class Tally:
    def __init__(self, plan: Plan, lessons: int = LESSONS) -> None:
        self._plan = plan
        self._most_lessons = lessons
        self._standings = [BotStanding(entrant.bot.name) for entrant in plan.entrants]
        self._only: Counter[tuple[str, str]] = Counter()  # Cleared by the first, not the second.
        self._lessons: list[list[Lesson]] = [[] for _ in plan.entrants]
        self._first_faults: dict[int, FirstFault] = {}

    def add(self, games: list[Game]) -> None:
        """Count one board: a game for each entrant."""
        winners: list[str] = []
        losers: list[str] = []
        for standing, game in zip(self._standings, games, strict=True):
            _count(standing, game)
            (winners if game.outcome is Outcome.CLEARED else losers).append(standing.bot)
        self._only.update(product(winners, losers))
        for lane, game in enumerate(games):
            if game.outcome is not Outcome.CLEARED and not game.retired:
                self._note_loss(lane, game, winners)

    @property
    def decided(self) -> bool:
        """Whether this is a comparison that needs no more boards."""
        margin = self._plan.margin
        return margin is not None and self._verdict(margin) is not Verdict.UNDECIDED

    def summary(self) -> Summary:
        summary, margin = self._ranking(), self._plan.margin
        if margin is None:
            return summary
        difference, verdict = self._difference(), self._verdict(margin)
        new, old = self._standings
        # Tests that assume a fixed sample do not hold for one that stopped when it looked good.
        return Comparison(
            **structs.asdict(structs.replace(summary, pairs=[])),
            verdict=verdict,
            difference=difference.mean,
            interval=difference.interval(),
            margin=margin,
            sentence=wording.verdict_sentence(verdict, new, old, difference, margin),
        )

    def _verdict(self, margin: float) -> Verdict:
        """A retired bot fails: two broken bots would otherwise look no worse than each other."""
        return Verdict.FAIL if self._standings[0].retired_at else self._difference().verdict(margin)

    def _difference(self) -> Difference:
        new, old = self._standings
        better, worse = self._only[new.bot, old.bot], self._only[old.bot, new.bot]
        return Difference(better, new.played - better - worse, worse)

    def _ranking(self) -> Summary:
        standings = sorted(self._standings, key=lambda standing: -standing.cleared)
        for standing in standings:
            standing.rank = 1 + sum(other.cleared > standing.cleared for other in standings)
            standing.interval = wilson(standing.cleared, standing.played)
        names = list(combinations([standing.bot for standing in standings], 2))
        counts = [(self._only[one, other], self._only[other, one]) for one, other in names]
        p_values = holm([mcnemar(*count) for count in counts])
        return Summary(
            level=self._describe_boards(),
            seed=self._plan.seed,
            boards=standings[0].played,
            standings=standings,
            pairs=[
                Pair(*pair, *count, p, p < ALPHA)
                for pair, count, p in zip(names, counts, p_values, strict=True)
            ],
            lessons=[lesson for lessons in self._lessons for lesson in lessons],
            first_faults=list(self._first_faults.values()),
        )

    def _note_loss(self, lane: int, game: Game, winners: list[str]) -> None:
        name, board = self._standings[lane].bot, game.board
        if game.outcome in FAULTS and lane not in self._first_faults:
            self._first_faults[lane] = FirstFault(
                board, name, game.outcome, game.reason, game.stderr, self._command(lane, board)
            )
        if winners and len(self._lessons[lane]) < self._most_lessons:
            command = self._command(lane, board)
            self._lessons[lane].append(
                Lesson(board, name, game.outcome, game.blunder, winners[0], command)
            )

    def _describe_boards(self) -> str:
        plan = self._plan
        start = f" from {plan.start[0]},{plan.start[1]}" if plan.start else ""
        return (plan.source or plan.rules.level.name) + start + " (no guess)" * plan.rules.no_guess

    def _command(self, lane: int, board: int) -> str:
        """The command that plays this game again."""
        plan, usual = self._plan, Allowance()
        words = ["arena", "check", plan.entrants[lane].bot.typed]
        words += (
            ["--boards-from", plan.source] if plan.source else ["--level", plan.rules.level.name]
        )
        if plan.start:
            words += ["--start", f"{plan.start[0]},{plan.start[1]}"]
        if plan.rules.no_guess:
            words.append("--no-guess")
        flags = "--move-time", "--startup-time", "--memory"
        for flag, value, default in zip(flags, plan.allowance, usual, strict=True):
            if value != default:
                words += [flag, str(value)]
        return shlex.join([*words, "--seed", plan.seed, "--board", str(board)])


def _count(standing: BotStanding, game: Game) -> None:
    standing.played += 1
    standing.seconds += game.seconds
    if game.retired:
        standing.retired_at = standing.retired_at or game.board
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
