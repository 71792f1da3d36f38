"""An evaluation as marks for the grid, and as a short table."""

from itertools import chain

from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.evaluation import Evaluation, Guess
from arena.game import Cell, percent, points

KEY = "After a cell, < marks the best, = one that may be as good, and x a dead one."
_MOST_ROWS = 8
_MOST_NAMED = 4


def marks(evaluation: Evaluation) -> dict[Cell, str]:
    dead = {guess.cell: "x" for guess in evaluation.guesses if guess.dead}
    return dead | dict.fromkeys(evaluation.leaders, "=") | {evaluation.best: "<"}


def print_table(evaluation: Evaluation, console: Console) -> None:
    """Print the leading cells and the safest one, the verdict, and how it was reached."""
    safest = min(evaluation.guesses, key=lambda guess: guess.risk)
    paired = set(chain.from_iterable(evaluation.fifty_fifties))
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in "Cell", "Risk", "Clears", "Cost in points":
        table.add_column(heading, justify="left" if heading == "Cell" else "right")
    table.add_column()
    for guess in dict.fromkeys([*evaluation.guesses[:_MOST_ROWS], safest]):
        notes = {
            "safest": guess.risk == safest.risk > 0,
            "fifty-fifty": guess.cell in paired,
            "dead": guess.dead,
        }
        table.add_row(
            _named([guess.cell]),
            percent(guess.risk),
            *_figures(guess, evaluation),
            ", ".join(note for note, holds in notes.items() if holds),
        )
    console.print()
    console.print(table)
    console.print(Text(f"\n{_verdict(evaluation)}", "bold"))
    for cells in evaluation.fifty_fifties[:_MOST_NAMED]:
        console.print(Text(f"Nothing can ever settle the fifty-fifty at {_named(cells)}."))
    console.print(Text(_method(evaluation), "dim"))


def _figures(guess: Guess, evaluation: Evaluation) -> tuple[str, str]:
    clears, cost = percent(guess.win), points(guess.cost)
    if not evaluation.exact:
        clears += " ({} to {})".format(*(f"{100 * end:.1f}" for end in guess.win_interval))
        cost += " ({} to {})".format(*map(points, guess.cost_interval))
    return clears, "" if guess.cell == evaluation.best else cost


def _verdict(evaluation: Evaluation) -> str:
    best, leaders = evaluation.guesses[0], evaluation.leaders
    if not evaluation.best_is_clear:
        return (
            f"No clear best move: the play-outs cannot tell {_named(leaders)} apart. "
            "More --play-outs may."
        )
    if evaluation.exact and len(leaders) > 1:
        return f"Best, and equally good: {_named(leaders)}."
    return f"Best: {_named([best.cell])}."


def _method(evaluation: Evaluation) -> str:
    if evaluation.exact:
        return "These chances are exact, for perfect play: a full search gave them."
    return (
        "These chances are estimates, with 95% intervals. They come from play-outs of a shortlist "
        "by a quick bot, so perfect play would clear a little more."
    )


def _named(cells: list[Cell]) -> str:
    names = [f"{x},{y}" for x, y in cells]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
