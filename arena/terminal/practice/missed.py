"""Make puzzles of the positions in which the player took a needless risk."""

from collections.abc import Iterator
from hashlib import sha256

from arena.analysis import analyze
from arena.game import Cell, Label, Record, View, percent, record_json
from arena.puzzles import Puzzle, proof_puzzle
from arena.terminal.board.explanation import place
from arena.terminal.viewer import Replayed

LOW_RISK = "low risk"  # In place of a grade, for a position with no safe cell.
LEEWAY = 0.1  # How far above the lowest risk a low one may be.


def game_key(record: Record, player: str) -> str:
    """Name one player's game, wherever it is saved."""
    return sha256(player.encode() + record_json(record)).hexdigest()[:16]


def missed_puzzles(game: Replayed) -> Iterator[Puzzle]:
    """Yield a puzzle for each needless risk, the last first, but only one for each missed proof."""
    key = game_key(game.record, game.player)
    proven: set[Cell] = set()
    for made, step in reversed(list(enumerate(game.steps))):
        if step.label is not Label.NEEDLESS_RISK or (step.proof and step.proof.cell in proven):
            continue
        seen = game.view(made)
        if seen.start and seen.number(seen.start) is None:
            continue  # The safe cell was a race's start cell, which needs no proof.
        view = View(tuple(seen.rows), seen.mines)
        if puzzle := proof_puzzle(view) or _low_risk_puzzle(view, step.cell):
            if step.proof:
                proven.add(step.proof.cell)
            yield puzzle._replace(id=f"{key}-{made}")


def _low_risk_puzzle(view: View, opened: Cell) -> Puzzle | None:
    """With no safe cell on offer, the risk was needless since far lower ones were."""
    analysis = analyze(view)
    if analysis.too_large or not analysis.safest:
        return None
    risks = dict(analysis.guesses())
    lowest = risks[analysis.safest]
    answers = [cell for cell, risk in risks.items() if risk <= lowest + LEEWAY and cell != opened]
    why = (
        f"No cell is provably safe. The lowest risk is {percent(lowest)}, "
        f"as at {place(analysis.safest)}."
    )
    return Puzzle("", LOW_RISK, view, answers, why)
