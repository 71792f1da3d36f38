"""Say what a puzzle asks for, and why an answer to it is right or wrong."""

from arena.analysis import analyze
from arena.game import Cell, percent
from arena.proofs import explain
from arena.puzzles import GUESS, Puzzle
from arena.terminal.board.explanation import Slide, place, proof_slides
from arena.terminal.practice.missed import LEEWAY, LOW_RISK

_FIND = "Open a cell that is proven safe."
_TASKS = {
    "single": f"{_FIND}\nIt can be done one number at a time.",
    "pair": f"{_FIND}\nYou will have to compare two numbers.",
    "chain": f"{_FIND}\nYou will need three or more numbers together.",
    "count": f"{_FIND}\nYou will have to count the mines that are left.",
    GUESS: "No cell is provably safe, and the lowest risk is not the best move.\n"
    "Open the cell with the best chance of clearing the board.",
    LOW_RISK: "No cell is provably safe.\n"
    f"Open one whose risk is within {LEEWAY * 100:.0f} points of the lowest.",
}


def task(puzzle: Puzzle) -> str:
    return _TASKS[puzzle.grade]


def explain_answer(puzzle: Puzzle, cell: Cell | None) -> tuple[str, list[Slide]]:
    """Return a verdict on opening `cell`, and the reasons. None is for a player who gave up."""
    if cell is None:
        return "Here is an answer.", _solution(puzzle)
    is_right = puzzle.is_solved_by([cell])
    if proof := explain(puzzle.view, cell):
        if is_right:
            return f"Right: {place(cell)} is safe.", proof_slides(proof)
        return f"Wrong: {place(cell)} is a mine.", proof_slides(proof) + _solution(puzzle)
    risk = f"{place(cell)} has a risk of {percent(analyze(puzzle.view).probability(cell) or 0)}"
    if is_right:
        return f"Right: {risk}, and is a good guess.", _solution(puzzle)
    better = "a better guess" if puzzle.grade in (GUESS, LOW_RISK) else "a safe cell"
    return f"Wrong: {risk}, and there is {better}.", _solution(puzzle)


def _solution(puzzle: Puzzle) -> list[Slide]:
    if proof := explain(puzzle.view):
        return proof_slides(proof)
    return [Slide("The right cells are marked", puzzle.why, puzzle.answers)]
