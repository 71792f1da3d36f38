"""Add up each bot's own games as they come, in constant memory."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec import Struct

from arena.players import FAULTS, Outcome
from arena.runs.game import Game, Round
from arena.runs.plan import Memory, Plan, Score
from arena.runs.reproduce import check_command
from arena.stats import mean_interval, wilson

LATE = "in the play that goes on for the expected score"


@dataclass(slots=True)
class BotStanding:
    """One bot's games, added up. It is a dataclass so that pandas can make a row of it."""

    bot: str
    rank: int = 0
    played: int = 0
    cleared: int = 0
    faults: int = 0
    interval: tuple[float, float] = (0.0, 1.0)
    bad_luck: int = 0  # Exploded on a forced guess.
    blunders: int = 0  # Exploded on a needless risk.
    resigned: int = 0
    retired_at: int | None = None  # If it was stopped, the first board that it did not play.
    seconds: float = 0.0  # Its thinking time, over all its games.
    expected: float | None = None
    expected_interval: tuple[float, float] | None = None
    late_faults: int = 0  # Faults in the play that went on after a mine.
    memory: Memory | None = None  # What casts doubt on its expected score, if anything does.
    commit: str | None = None  # The hash of the commit, for `git:REV`.

    @property
    def score(self) -> float:
        """What it is ranked by."""
        return self.cleared / (self.played or 1) if self.expected is None else self.expected

    @property
    def is_broken(self) -> bool:
        """Whether it was stopped, or most of its games were faults."""
        return self.retired_at is not None or 2 * self.faults > self.played

    @property
    def score_interval(self) -> tuple[float, float]:
        return self.expected_interval or self.interval


class FirstFault(Struct):
    """The first game in which a bot broke, and the command that plays it again."""

    board: int
    bot: str
    outcome: str
    reason: str
    stderr: str
    command: str


class RunTotals:
    """What every kind of run counts. Bots are known by their index in the plan.

    A kind of run extends it with what it is there to find out.
    """

    is_decided = False  # Whether more boards could no longer change the run's answer.

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.boards = 0
        self.first_faults: dict[int, FirstFault] = {}
        self.standings = [
            BotStanding(
                entrant.bot.name,
                commit=entrant.bot.commit,
                memory=None if entrant.memory is Memory.NONE else entrant.memory,
            )
            for entrant in plan.entrants
        ]
        self._sums = [0.0] * len(plan.entrants)
        self._squares = [0.0] * len(plan.entrants)

    def count(self, rounds: Iterable[Round], *listeners: Callable[[Round], object]) -> None:
        """Add boards until they end or the run is decided, and pass each on to `listeners`."""
        for games in rounds:
            for listen in self.add, *listeners:
                listen(games)
            if self.is_decided:
                return

    def add(self, games: Round) -> None:
        self.boards += 1
        for bot, game in games.items():
            _count(standing := self.standings[bot], game)
            self._sums[bot] += (score := game.worth(self.plan.score))
            self._squares[bot] += score**2
            if game.is_last:
                standing.retired_at = self.plan.numbers[standing.played]
            if (fault := game.fault) and bot not in self.first_faults:
                is_late = fault is not game
                self.first_faults[bot] = FirstFault(
                    board=game.board,
                    bot=standing.bot,
                    outcome=fault.outcome,
                    reason=f"{fault.reason} ({LATE})" if is_late else fault.reason,
                    stderr=fault.stderr,
                    command=check_command(self.plan, bot, game.board, play_on=is_late),
                )

    @property
    def has_ended(self) -> bool:
        playing = sum(standing.retired_at is None for standing in self.standings)
        are_too_few = playing < self.plan.kind.fewest_bots
        return self.is_decided or are_too_few or self.boards == self.plan.boards

    def estimate(self) -> str:
        """Return in a few words what the boards so far show, for the progress bar."""
        return ""

    def so_far(self) -> str:
        """Return what the boards so far show, for a run that is interrupted."""
        return self.estimate()

    def ranking(self) -> list[int]:
        """Return the bots from best to worst, with their ranks and intervals filled in."""
        for standing, total, squares in zip(self.standings, self._sums, self._squares, strict=True):
            standing.interval = wilson(standing.cleared, standing.played)
            if self.plan.score is Score.EXPECTED:
                standing.expected = total / (standing.played or 1)
                standing.expected_interval = mean_interval(total, squares, standing.played)
        merits = [(standing.score, standing.retired_at is None) for standing in self.standings]
        for standing, merit in zip(self.standings, merits, strict=True):
            standing.rank = 1 + sum(other > merit for other in merits)
        return sorted(range(len(merits)), key=lambda bot: self.standings[bot].rank)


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
