"""What a report says. Its JSON form is the output of `--json`."""

from msgspec import Struct

from arena.tournament.statistics.sequential import Verdict


class BotStanding(Struct):
    bot: str
    rank: int = 0
    played: int = 0
    cleared: int = 0
    faults: int = 0
    interval: tuple[float, float] = (0.0, 1.0)
    bad_luck: int = 0  # Exploded on a forced guess.
    blunders: int = 0  # Exploded on a needless risk.
    resigned: int = 0
    retired_at: int | None = None  # The first board that it was not given.
    seconds: float = 0.0  # Its thinking, over all its games.


class Pair(Struct):
    """Two bots on the same boards. `bot` is the one that ranks higher."""

    bot: str
    other: str
    only_bot: int
    only_other: int
    p: float  # Exact McNemar, Holm-corrected.
    significant: bool


class Lesson(Struct):
    """A board that `bot` lost and `cleared_by` did not."""

    board: int
    bot: str
    outcome: str
    blunder: bool
    cleared_by: str
    command: str


class FirstFault(Struct):
    board: int
    bot: str
    outcome: str
    reason: str
    stderr: str
    command: str


class Summary(Struct):
    level: str
    seed: str
    boards: int
    standings: list[BotStanding]
    pairs: list[Pair]
    lessons: list[Lesson]
    first_faults: list[FirstFault]


class Comparison(Summary):
    verdict: Verdict
    difference: float  # Like `interval` and `margin`, a share of the boards.
    interval: tuple[float, float]
    margin: float
    sentence: str
