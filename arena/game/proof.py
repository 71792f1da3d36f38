"""A proof that a cell is safe or is a mine, in steps that a person can check."""

from enum import StrEnum, auto

from msgspec import Struct

from arena.game.view import Cell


class ProofGrade(StrEnum):
    """What the hardest step of a proof uses. The easiest grade comes first."""

    SINGLE = auto()  # One number.
    PAIR = auto()  # Two numbers.
    CHAIN = auto()  # Three or more.
    COUNT = auto()  # The mine total.


class ProofStep(Struct, frozen=True):
    """The `safe` cells and `mines` that follow from some `numbers` and the earlier steps."""

    numbers: list[Cell]
    total: bool  # Whether it also uses the mine total.
    safe: list[Cell]
    mines: list[Cell]
    text: str


class Proof(Struct, frozen=True):
    """Why `cell` is a mine, or why it is safe. As a string it has a line for each step."""

    cell: Cell
    mine: bool
    steps: list[ProofStep]
    grade: ProofGrade

    def __str__(self) -> str:
        return "\n".join(step.text for step in self.steps)
