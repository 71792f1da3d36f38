"""What a report says. Its JSON form is the output of `--json`."""

from dataclasses import dataclass

from msgspec import Struct, structs

from arena.players import NotStarted
from arena.tournament.plan import Memory, Score
from arena.tournament.statistics.sequential import Verdict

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


class Pair(Struct):
    """Two bots on the same boards. `bot` is the one that ranks higher."""

    bot: str
    other: str
    only_bot: int
    only_other: int
    p: float  # Holm-corrected.
    significant: bool
    difference: float  # The difference between their mean scores on the boards that both played.


class Lesson(Struct):
    """A board that `bot` lost and `cleared_by` did not."""

    board: int
    bot: str
    outcome: str
    blunder: bool
    cleared_by: str
    command: str


class FirstFault(Struct):
    """The first game in which a bot broke, and the command that plays it again."""

    board: int
    bot: str
    outcome: str
    reason: str
    stderr: str
    command: str


class Summary(Struct):
    """The report of a tournament."""

    level: str
    seed: str
    boards: int
    standings: list[BotStanding]
    pairs: list[Pair]
    lessons: list[Lesson]
    first_faults: list[FirstFault]
    score: Score
    not_started: list[NotStarted]


class Comparison(Summary):
    """The report of a comparison."""

    new: str
    old: str
    verdict: Verdict
    difference: float  # Like `interval` and `margin`, a share of the boards.
    interval: tuple[float, float]
    margin: float
    sentence: str
    differed: int  # The boards on which the bots' moves were not the same.
    repeats: int  # The boards of a file that were left out, as copies of others.


def feedback(summary: Summary, name: str) -> Summary:
    """Return the part of a summary that concerns one bot, with nothing of the others' games."""
    return structs.replace(
        summary,
        standings=[standing for standing in summary.standings if standing.bot == name],
        pairs=[pair for pair in summary.pairs if name in (pair.bot, pair.other)],
        lessons=[lesson for lesson in summary.lessons if lesson.bot == name],
        first_faults=[first for first in summary.first_faults if first.bot == name],
        not_started=[entry for entry in summary.not_started if entry.bot == name],
    )
