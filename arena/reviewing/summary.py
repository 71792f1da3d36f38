"""What a review says. Its JSON form is the output of `arena review --json`."""

from dataclasses import dataclass

from msgspec import Struct

from arena.game import Cell
from arena.tournament import Choice, FirstFault, GamePhase, Score

Interval = tuple[float, float]


@dataclass(slots=True)
class Kind:
    """One kind of decision, and what it costs the bot on an average board."""

    phase: GamePhase
    choice: Choice
    decisions: int
    cost: float  # Below zero, the bot gains by it.
    interval: Interval
    significant: bool  # Whether it is beyond noise, allowing for the number of kinds.


@dataclass(slots=True)
class Mistake:
    """A position in which the bot's move is confirmed to be worse than the reference's."""

    board: int
    phase: GamePhase
    choice: Choice
    cell: Cell | None  # None if the bot had a fault or resigned.
    better: Cell
    cost: float
    cost_interval: Interval
    position: str  # The text of a `.mine` file.
    file: str | None = None


class Review(Struct):
    """Where a bot's points go, against a reference."""

    bot: str
    against: str
    level: str
    seed: str
    boards: int
    score: Score
    gap: float  # How much less the bot clears than the reference. The kinds' costs add up to it.
    interval: Interval
    kinds: list[Kind]
    positions: list[Mistake]
    limit: int  # The most positions that were asked for.
    remarks: list[str]
    first_faults: list[FirstFault]
