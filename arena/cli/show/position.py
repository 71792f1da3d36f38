"""Draw a position with its probabilities."""

from collections.abc import Callable
from math import ceil
from pathlib import Path

from rich.console import Console
from rich.text import Text

from arena.analysis import Analysis
from arena.cli.show import best_move
from arena.evaluation import Evaluation
from arena.formats import write_svg
from arena.game import FLAGGED, Cell, Proof, View, percent
from arena.replay import risks

_KEY = "Numbers with % are the chance of a mine; ok is proven safe and * a proven mine."
_NUMBER_STYLES = (
    "dim",
    "dodger_blue1",
    "green3",
    "red1",
    "medium_purple1",
    "orange3",
    "cyan3",
    "orchid",
    "grey78",
)
_BEST_STYLE = "bold white on dodger_blue3"
_CELL = 4
_MARGIN = 4


def draw(
    view: View,
    analysis: Analysis,
    console: Console,
    mark: Cell | None = None,
    *,
    evaluation: Evaluation | None = None,
    proof: Proof | None = None,
) -> None:
    """Draw the grid and its advice. `mark` is a cell to point at."""
    marks = best_move.marks(evaluation) if evaluation else {mark: "<"} if mark else {}
    used = {number for step in proof.steps for number in step.numbers} if proof else set()
    marks |= dict.fromkeys(used, "#") | ({proof.cell: "!"} if proof else {})
    rows = risks(view, analysis)
    blocks = ceil(view.width / max((console.width - _MARGIN) // _CELL, 1))
    step = ceil(view.width / blocks)  # A board wider than the window is drawn in parts.
    for first in range(0, view.width, step):
        columns = range(first, min(first + step, view.width))
        if first:
            console.print()
        ruler = " " * _MARGIN + "".join(f"{x:>{_CELL - 1}} " for x in columns)
        console.print(Text(ruler, "dim"), soft_wrap=True)
        for y, row in enumerate(rows):
            line = Text()
            line.append(f"{y:>{_MARGIN - 1}} ", "dim")
            for x in columns:
                text, style = _cell(view.number((x, y)), row[x])
                if evaluation and (x, y) == evaluation.best:
                    style = _BEST_STYLE
                elif (x, y) in used:
                    style += " reverse"
                line.append(f"{text:>{_CELL - 1}}{marks.get((x, y), ' ')}", style)
            console.print(line, soft_wrap=True)
    console.print(Text(f"\n{_KEY}", "dim"))
    if evaluation:
        console.print(Text(best_move.KEY, "dim"))
        best_move.print_table(evaluation, console)
    else:
        console.print(Text(_advice(analysis, safe=sum(row.count(0) for row in rows))))
    if proof:
        _print_proof(proof, console)
    if warning := against_flags(view, analysis, evaluation):
        console.print(Text(warning, "bold"))


def _print_proof(proof: Proof, console: Console) -> None:
    (x, y), verdict = proof.cell, "a mine" if proof.mine else "safe"
    console.print(Text(f"\nWhy {x},{y} is {verdict} (grade: {proof.grade})", "bold"))
    for number, step in enumerate(proof.steps, 1):
        console.print(Text(f"{number}. {step.text}"))
    console.print(Text("On the grid, ! follows that cell, and # each number that is used.", "dim"))


def why_no_proof(analysis: Analysis, cell: Cell | None) -> str:
    """Say why `explain` found nothing for `cell`, or for any safe cell."""
    if cell is None:
        return "Only the flags make a cell safe." if analysis.safe else "There is no proof to show."
    place, risk = f"{cell[0]},{cell[1]}", analysis.probability(cell)
    if analysis.view.number(cell) is not None:
        return f"There is nothing to prove: {place} is open."
    if risk is None:
        return f"No proof was found for {place}."
    if risk in (0, 1):
        return f"Only the flags settle {place}, and a proof takes no flag on trust."
    return f"Nothing proves {place} safe or a mine: its risk is {percent(risk)}."


def against_flags(
    view: View, analysis: Analysis, evaluation: Evaluation | None = None
) -> str | None:
    """Return a warning if the advice is to open a cell that is flagged."""
    guess = evaluation.best if evaluation else analysis.safest
    advised = analysis.safe or ([guess] if guess else [])
    flagged = [f"{x},{y}" for x, y in advised if view.rows[y][x] == FLAGGED]
    if not flagged:
        return None
    cells = (
        " and ".join(flagged) if len(flagged) < 4 else f"{flagged[0]} and {len(flagged) - 1} more"
    )
    warning = "Flags were ignored, and the advice goes against them. Flagged but"
    if evaluation:
        return f"{warning} {'proven safe' if analysis.safe else 'best'}: {cells}."
    verdict = "proven safe" if analysis.safe else "the lowest risk"
    return f"{warning} {verdict}: {cells}. --trust-flags takes flags as mines."


def save_picture(path: Path, view: View, drawing: Callable[[Console], None]) -> None:
    width = max(_MARGIN + _CELL * view.width, len(_KEY))
    write_svg(path, drawing, f"{view.width}x{view.height}, {view.mines} mines", width)


def _advice(analysis: Analysis, safe: int) -> str:
    proven = f"Proven safe: {safe}. Proven mines: {len(analysis.mines)}."
    if analysis.too_large:
        return f"The position is too large to count, so only proofs are shown. {proven}"
    if safe:
        return proven
    if analysis.safest is None:
        return "No safe cell is left to open."
    x, y = analysis.safest
    lowest = percent(analysis.probability((x, y)) or 0)
    return (
        f"No cell is provably safe. The lowest risk is {lowest} at {x},{y}, "
        "though the safest cell is not always the best."
    )


def _cell(number: int | None, risk: float | None) -> tuple[str, str]:
    if number is not None:
        return str(number or "."), f"bold {_NUMBER_STYLES[number]}"
    if risk is None:
        return "?", "white on grey30"
    if risk == 0:
        return "ok", "bold black on green3"
    if risk == 1:
        return "*", "bold white on red3"
    red, green = round(60 + 130 * risk), round(60 + 100 * risk * (1 - risk))
    return percent(risk, 0), f"white on rgb({red},{green},60)"
