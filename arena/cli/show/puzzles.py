"""What `check` prints of a bot's scores on puzzles."""

from arena.cli.show import output
from arena.formats import format_position
from arena.game import counted, harmless, harmless_lines, percent
from arena.puzzles import Puzzle
from arena.reports import Document, Table, show_document
from arena.runs import PuzzleScores


def show_scores(scores: PuzzleScores, puzzles: list[Puzzle]) -> None:
    """Print a row for each grade, and the first of the easiest puzzles that were missed."""
    header = ["Grade", "Puzzles", "Solved", "Share", "95% interval", "At random", "Faults"]
    rows = [
        [
            row.grade,
            f"{row.puzzles:,}",
            f"{row.solved:,}",
            percent(row.solved / row.puzzles),
            " to ".join(map(percent, row.interval)),
            percent(row.random),
            f"{row.faults:,}",
        ]
        for row in scores.grades
    ]
    show_document(Document(f"{scores.bot} on puzzles", [Table(header, rows)]), output.console())
    if fault := next((answer for answer in scores.missed if answer.fault), None):
        print(harmless(f"Its first fault was in puzzle {fault.id} ({fault.fault}).", 1000))
    if scores.unasked:
        print(
            f"It broke on every puzzle, so {counted(scores.unasked, 'more puzzle')} went unasked."
        )
    moves = {answer.id: answer.move for answer in scores.missed if not answer.fault}
    missed = (p for row in scores.grades for p in puzzles if p.grade == row.grade and p.id in moves)
    if puzzle := next(missed, None):
        cells = " ".join(f"{x},{y}" for x, y in moves[puzzle.id])
        move = f"opened {cells}" if cells else "resigned"
        print("\n" + harmless(f"In the {puzzle.grade} puzzle {puzzle.id}, it {move}:", 1000))
        print(format_position(puzzle.view) + harmless_lines(puzzle.why, 1000))
