"""Label one opened cell by what could have been known. This is cheap, and needs no engine."""

from arena.analysis import Analysis
from arena.evaluation import Position, fifty_fifties
from arena.game import Cell, Label, Step
from arena.proofs import missed_proof

# A guess is a needless risk if its chance of being safe is below this share of the safest cell's.
# It is low enough that a good player's deliberate extra risk is not called needless.
_RECKLESS = 0.6

Judgement = tuple[Label, float | None, float | None]
"""A label, the cell's risk and the lowest risk on offer."""


def judge(analysis: Analysis, cell: Cell, *, safe_on_offer: bool = False) -> Judgement:
    """Label the opening of `cell`.

    Pass `safe_on_offer` if the start cell is still closed: it is safe, though no number shows that.
    """
    risk = analysis.probability(cell)
    if risk == 0:
        return Label.PROVEN_SAFE, risk, 0.0
    lowest = analysis.probability(analysis.safest) if analysis.safest else None
    if safe_on_offer:
        lowest = 0.0
    if risk is None:
        return Label.UNKNOWN if lowest is None else Label.NEEDLESS_RISK, risk, lowest
    is_needless = risk == 1 or not lowest or 1 - risk < _RECKLESS * (1 - lowest)
    if is_needless and not _is_unavoidable(analysis, cell):
        return Label.NEEDLESS_RISK, risk, lowest
    return Label.FORCED_GUESS, risk, lowest


def judged_step(
    analysis: Analysis, cell: Cell, seconds: float, *, exploded: bool, safe_on_offer: bool
) -> Step:
    label, risk, lowest = judge(analysis, cell, safe_on_offer=safe_on_offer)
    fifty_fifty = label is Label.FORCED_GUESS and _is_unavoidable(analysis, cell)
    has_proof = label is Label.NEEDLESS_RISK and not safe_on_offer
    proof = missed_proof(analysis.view, cell) if has_proof else None
    return Step(cell, seconds, label, risk, lowest, exploded, fifty_fifty, proof=proof)


def _is_unavoidable(analysis: Analysis, cell: Cell) -> bool:
    """Return whether `cell` is in a fifty-fifty that has to be guessed sooner or later."""
    return cell in analysis.frontier and any(
        cell in cells for cells in fifty_fifties(Position(analysis))
    )
