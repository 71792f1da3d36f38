"""What the player has done in Practice, and the rule by which their grade changes."""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from arena.game import BadInput
from arena.puzzles import GRADES
from arena.storage import FORMAT, JsonFile, Versioned, data_directory

IN_A_ROW = 3
_Count = Annotated[int, Meta(ge=0)]


class PracticeProgress(Versioned, frozen=True):
    """What `practice.json` holds. The counts are of drawn puzzles."""

    grade: str = GRADES[0]
    streak: int = 0  # Right answers in a row or, below zero, wrong ones.
    answered: _Count = 0
    right: _Count = 0
    solved: tuple[str, ...] = ()  # The ids of the player's own positions that they have got right.
    settled: tuple[str, ...] = ()  # The keys of the saved games that have no position left to set.

    def __post_init__(self) -> None:
        if self.grade not in GRADES:
            raise BadInput(f"the grade is one of {', '.join(GRADES)}")

    def after_answer(self, right: bool) -> Self:
        """Three right answers in a row raise the grade, and three wrong ones lower it."""
        step = 1 if right else -1
        streak = self.streak + step if self.streak * step > 0 else step
        grade, index = self.grade, GRADES.index(self.grade) + step
        if abs(streak) >= IN_A_ROW and 0 <= index < len(GRADES):
            grade, streak = GRADES[index], 0
        answered, total = self.answered + 1, self.right + right
        return replace(self, grade=grade, streak=streak, answered=answered, right=total)

    def with_solved(self, position: str) -> Self:
        return replace(self, solved=(*self.solved, position))

    def with_settled(self, games: list[str]) -> Self:
        return replace(self, settled=(*self.settled, *games))


def open_progress(report: Callable[[str], None]) -> JsonFile[PracticeProgress]:
    return JsonFile(data_directory() / "practice.json", PracticeProgress(FORMAT), report)
