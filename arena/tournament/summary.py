"""What a report says. Its JSON form is the output of `--json`."""

from msgspec import Struct, structs

from arena.players import NotStarted
from arena.reports import Redactor, public_plan
from arena.runs import BotStanding, FirstFault, Plan, Score, describe_boards
from arena.stats import Verdict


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


def for_one_bot(summary: Summary, name: str) -> Summary:
    """Return the part of a summary that concerns one bot, with nothing of the others' games."""
    return structs.replace(
        summary,
        standings=[standing for standing in summary.standings if standing.bot == name],
        pairs=[pair for pair in summary.pairs if name in (pair.bot, pair.other)],
        lessons=[lesson for lesson in summary.lessons if lesson.bot == name],
        first_faults=[first for first in summary.first_faults if first.bot == name],
        not_started=[entry for entry in summary.not_started if entry.bot == name],
    )


def public_summary(summary: Summary, plan: Plan, redactor: Redactor) -> Summary:
    """Return a summary without the seed, the commands that hold it, IDs or paths."""
    return structs.replace(
        summary,
        seed="",
        level=describe_boards(public_plan(plan)),
        lessons=[structs.replace(lesson, command="") for lesson in summary.lessons],
        first_faults=list(map(redactor.fault, summary.first_faults)),
        not_started=[NotStarted(one.bot, redactor.text(one.reason)) for one in summary.not_started],
    )
