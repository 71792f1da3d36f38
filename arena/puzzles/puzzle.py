"""A position as a puzzle: its grade, its right cells, and why they are right."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from arena.analysis import analyze
from arena.evaluation import Position, search_endgame, search_every_guess
from arena.game import Cell, ProofGrade, View, percent
from arena.proofs import explain

GUESS = "guess"
GRADES = (*(grade.value for grade in ProofGrade), GUESS)
"""The grades of puzzle, the easiest first."""

MOST_LAYOUTS = 2000  # A position with more is not searched.
SEARCH_BUDGET = 200_000


class Puzzle(NamedTuple):
    """A position in which one move is to be made."""

    id: str
    grade: str
    view: View
    answers: list[Cell]  # Every right cell.
    why: str

    def is_solved_by(self, move: Sequence[Cell]) -> bool:
        return bool(move) and set(move) <= set(self.answers)

    @property
    def chance(self) -> float:
        """The chance that a closed cell which is picked at random is right."""
        return len(self.answers) / len(self.view.closed())


def proof_puzzle(view: View) -> Puzzle | None:
    """Return the position as a puzzle, if it has a safe cell and is not too large to count."""
    analysis = analyze(view)
    if analysis.too_large or not (proof := explain(view)):
        return None
    return Puzzle(_id(view), proof.grade.value, view, analysis.safe, str(proof))


def guess_puzzle(view: View) -> Puzzle | None:
    """Return a puzzle if a full search shows that no cell with the lowest risk is a best move.

    The position must have no safe cell, and few enough layouts to count.
    """
    analysis = analyze(view)
    position, risks = Position(analysis), dict(analysis.guesses())
    lowest = min(risks.values())
    best = search_endgame(position, budget=SEARCH_BUDGET)
    if best is None or risks[best.cell] == lowest:
        return None
    if (chances := search_every_guess(position, SEARCH_BUDGET)) is None:
        return None
    top = chances[best.cell]
    safest = max((cell for cell in risks if risks[cell] == lowest), key=chances.__getitem__)
    if chances[safest] == top:
        return None
    why = (
        f"No cell is provably safe. The lowest risk is {percent(lowest)}, as at "
        f"{safest[0]},{safest[1]}, but the best play from there clears the board "
        f"{percent(chances[safest])} of the time.\n"
        f"Opening {best.cell[0]},{best.cell[1]} risks {percent(risks[best.cell])}, and yet "
        f"clears the board {percent(top)} of the time."
    )
    answers = [cell for cell in view.closed() if chances.get(cell) == top]
    return Puzzle(_id(view), GUESS, view, answers, why)


def _id(view: View) -> str:
    return sha256(" ".join([str(view.mines), *view.rows]).encode()).hexdigest()[:12]
