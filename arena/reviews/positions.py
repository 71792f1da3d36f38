"""Put mistakes into words, show their positions, and save those as `.mine` files."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from arena.analysis import Analysis, analyze
from arena.evaluation import cost_in_points
from arena.game import BadInput, Cell, ProofGrade, counted, percent
from arena.reports import (
    DIAGRAM_KEY,
    Attachment,
    Block,
    BoardDiagram,
    Card,
    Heading,
    Sentence,
    Tone,
    proof_blocks,
)
from arena.reviews.decisions import Choice, GamePhase
from arena.reviews.mistakes import Mistake
from arena.storage import write_text

WHEN = {
    GamePhase.OPENING: "in the opening",
    GamePhase.MIDDLE: "in the middle game",
    GamePhase.ENDGAME: "in an endgame",
}


class ChoiceWords(NamedTuple):
    """What a bot did, what to call that once it is known to cost points, and how to mend it."""

    neutral: str
    costly: str
    label: str
    advice: str

    def of(self, is_costly: bool) -> str:
        return self.costly if is_costly else self.neutral


WORDS = {
    Choice.MISSED_PROOF: ChoiceWords(
        "guessed while a cell was provably safe",
        "guessed while a cell was provably safe",
        "missed a proof",
        "Prove more before guessing.",
    ),
    Choice.RISKIER: ChoiceWords(
        "took a higher risk",
        "took too high a risk",
        "higher risk",
        "Work out each cell's chance of a mine more exactly, and prefer the lowest.",
    ),
    Choice.SAME_RISK: ChoiceWords(
        "broke a tie differently",
        "broke a tie badly",
        "equal risk",
        "Among equal risks, prefer a cell that is likely to prove others. In an endgame, search.",
    ),
    Choice.SAFER: ChoiceWords(
        "took a safer cell",
        "took a safer cell that was worth less",
        "lower risk",
        "Look ahead, since the safest cell may tell you nothing.",
    ),
    Choice.FAULT: ChoiceWords(
        "had a fault or resigned",
        "had a fault or resigned",
        "fault or resigned",
        "Mend the fault, and always open a cell, since any guess is better than none.",
    ),
}


class GradeWords(NamedTuple):
    """What a grade of proof `needs`, and what to tell an author whose costliest misses have it."""

    needs: str
    advice: str


GRADE_WORDS = {
    ProofGrade.SINGLE: GradeWords(
        "one number (single)",
        "Before guessing, look at each number again, with the mines that the others have proved.",
    ),
    ProofGrade.PAIR: GradeWords(
        "two numbers (pair)", "Compare pairs of numbers that share closed cells before guessing."
    ),
    ProofGrade.CHAIN: GradeWords(
        "three or more (chain)",
        "Try every way to place mines around connected numbers, and open what is always safe.",
    ),
    ProofGrade.COUNT: GradeWords(
        "the mine total (count)", "Count the mines that are left, and use that total in proofs."
    ),
}


def position_sections(
    mistakes: Sequence[Mistake], details: Callable[[Mistake], list[Block]] = lambda mistake: []
) -> Iterator[Block]:
    """Yield a section for each kind of choice, with a card for each of its mistakes.

    Each card ends with the `details` that its report has to add.
    """
    for number, choice in enumerate(dict.fromkeys(mistake.choice for mistake in mistakes)):
        own = [one for one in mistakes if one.choice is choice]
        yield Heading(f"Positions in which it {WORDS[choice].of(own[0].is_confirmed)}", choice)
        yield Sentence(WORDS[choice].advice)
        if number == 0:
            yield Sentence(DIAGRAM_KEY, Tone.QUIET)
        yield from (_card(one, details(one)) for one in own)


def file_name(mistake: Mistake) -> str:
    """The hash keeps a position from replacing that of another seed's board with its number."""
    return f"board-{mistake.board}-{sha256(mistake.position.encode()).hexdigest()[:6]}.mine"


def pair_name(bot: str, other: str) -> str:
    """Return the name of a folder for the positions of these two bots."""
    return re.sub(r"[^\w.-]+", "_", f"{bot}-vs-{other}").lstrip(".")


def save_positions(mistakes: Iterable[Mistake], folder: Path) -> None:
    """Write each position with its story beneath it, and note its `file`."""
    for one in mistakes:
        one.file = str(folder / file_name(one))
        story = f"{_title(one)}\n{_moves(one, analyze(one.view()))}"
        if one.proof:
            story += f"\n{one.proof}"
        try:
            write_text(Path(one.file), f"{one.position}\n{story}\n")
        except BadInput as error:
            raise BadInput(f"{error}; choose another folder with --save") from None


def _card(one: Mistake, details: list[Block]) -> Card:
    analysis = analyze(one.view())
    file = Attachment(file_name(one), one.position.encode(), one.file)
    diagram = BoardDiagram(analysis, one.cell, one.better)
    return Card(
        _title(one),
        [Sentence(_moves(one, analysis)), diagram, *proof_blocks(one.proof), file, *details],
    )


def _title(one: Mistake) -> str:
    cost = cost_in_points(one.cost, one.cost_interval)
    what = WORDS[one.choice].of(one.is_confirmed)
    return f"Board {one.board} cost {cost}: {what} {WHEN[one.phase]}."


def _moves(one: Mistake, analysis: Analysis) -> str:
    def named(cell: Cell) -> str:
        risk = analysis.probability(cell)
        odds = "proven safe" if risk == 0 else f"a risk of {percent(risk)}" if risk else "unknown"
        return f"{cell[0]},{cell[1]} ({odds})"

    view, played = analysis.view, named(one.cell) if one.cell else "nothing"
    return (
        f"It opened {played}, and not {named(one.better)}. "
        f"The {len(view.closed()):,} closed cells held {counted(view.mines, 'mine')}."
    )
