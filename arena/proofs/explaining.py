"""Find the easiest proof: try each grade in turn, trim what is found, and put it into words."""

from contextlib import suppress
from math import inf

from arena.analysis import Analysis, TooLarge, Work, analyze, proven_by_counting
from arena.game import BadInput, Cell, Proof, ProofGrade, ProofStep, View
from arena.proofs.clues import Clues, Facts, Inference, in_order
from arena.proofs.deduction import Deduction
from arena.proofs.search import pending_numbers, smallest_chains, smallest_counts
from arena.proofs.trimming import trim
from arena.proofs.wording import describe

SEARCH_WORK = 250_000  # For finding the smallest steps of three or more numbers, or of the total.
TRIM_WORK = 1_000_000  # For taking out of such steps whatever they do not need.
_STEPS_BEFORE_A_COUNT = 4  # Any more steps of one number are told as one.


def explain(view: View, cell: Cell | None = None) -> Proof | None:
    """Return the easiest proof that `cell` is safe or is a mine, or None if there is none.

    With no `cell`, it is the easiest proof that some cell is safe. Flags are ignored. Raises
    `ImpossiblePosition` if no layout fits, and `ValueError` for a cell that is off the board.
    """
    analysis = analyze(view)
    if cell is not None:
        cell = cell[0], cell[1]
        if not (0 <= cell[0] < view.width and 0 <= cell[1] < view.height):
            raise BadInput(f"cell {cell[0]},{cell[1]} is off the {view.width}x{view.height} board")
        if view.number(cell) is not None:
            return None
    proven = dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mines, True)
    if not (analysis.too_large or any(_is_goal(*fact, cell) for fact in proven.items())):
        return None
    clues = Clues(view)
    if (deduction := _deduce(clues, analysis, proven, cell)) is None:
        return None
    cell, steps = deduction
    work = Work(TRIM_WORK)
    steps = trim(clues, steps, cell, work)
    if steps[-1].total and (merged := _with_singles_merged(steps)) != steps:
        steps = trim(clues, merged, cell, work)
    return _in_words(clues, steps, cell)


def missed_proof(view: View, opened: Cell | None, instead: Cell | None = None) -> Proof | None:
    """Return what proves that opening that cell, or with None stopping, was a needless risk.

    That is the proof that it is a mine, or else that another cell is safe: `instead`, or by default
    the one that is easiest to prove.
    """
    if opened and (proof := explain(view, opened)):
        return proof if proof.mine else None
    proof = explain(view, instead)
    return None if proof and proof.mine else proof


def _is_goal(cell: Cell, mine: bool, asked: Cell | None) -> bool:
    return cell == asked if asked else not mine


def _deduce(
    clues: Clues, analysis: Analysis, proven: Facts, asked: Cell | None
) -> tuple[Cell, list[Inference]] | None:
    """Return a goal and the steps to it, in the lowest grade that reaches one."""

    def is_goal(cell: Cell, mine: bool) -> bool:
        return _is_goal(cell, mine, asked)

    numbers = clues.linked_to([asked], {}) if asked else list(clues.numbers)
    for pairs in False, True:
        deduction = Deduction(clues, numbers, pairs=pairs)
        if reached := deduction.reach(is_goal):
            return reached, deduction.steps_to(reached)

    work = Work(SEARCH_WORK)
    provable = proven_by_counting(analysis)
    if goals := {cell: mine for cell, mine in provable.items() if is_goal(cell, mine)}:
        near = clues.cells_of(clues.linked_to(goals, deduction.known))
        useful = {cell: mine for cell, mine in provable.items() if cell in near}
        while not reached:
            deduction.offer(_next_chain(clues, deduction.known, goals, useful, work))
            reached = deduction.reach(is_goal)
    elif goals := {cell: mine for cell, mine in proven.items() if is_goal(cell, mine)}:
        deduction = Deduction(clues, clues.numbers, pairs=False)
        deduction.reach(is_goal)
        deduction.offer(_count(clues, deduction.known, goals, work))
        reached = deduction.reach(is_goal)
    return (reached, deduction.steps_to(reached)) if reached else None


def _next_chain(clues: Clues, known: Facts, goals: Facts, useful: Facts, work: Work) -> Inference:
    """Return the smallest step to a `useful` cell, or failing that, all that is around a goal."""
    unknown = {cell: mine for cell, mine in useful.items() if cell not in known}
    if found := smallest_chains(clues, known, unknown, work):

        def effort(chain: Inference) -> tuple[bool, int]:
            premises = sum(cell in known for cell in clues.cells_of(chain.numbers))
            return goals.keys().isdisjoint(chain.facts), premises

        return min(found, key=effort)
    goal = in_order(goals)[0]
    return Inference(tuple(clues.linked_to([goal], known)), {goal: goals[goal]})


def _count(clues: Clues, known: Facts, goals: Facts, work: Work) -> Inference:
    """Return the smallest step that uses the total, or failing that, one with every number."""
    if found := smallest_counts(clues, known, goals, work):
        return max(found, key=lambda count: len(count.facts))
    goal = min(in_order(goals), key=lambda cell: len(clues.around[cell]))
    return Inference(tuple(pending_numbers(clues, known)), {goal: goals[goal]}, total=True)


def _with_singles_merged(steps: list[Inference]) -> list[Inference]:
    """A count rests on every mine that is known, and nobody wants those proven one by one."""
    *singles, count = steps
    if len(singles) <= _STEPS_BEFORE_A_COUNT:
        return steps
    numbers = tuple(number for step in singles for number in step.numbers)
    facts = {cell: mine for step in singles for cell, mine in step.facts.items()}
    return [Inference(numbers, facts), count]


def _in_words(clues: Clues, inferences: list[Inference], cell: Cell) -> Proof:
    known: dict[Cell, bool] = {}
    steps = []
    for inference in inferences:
        if inference is inferences[-1]:
            inference = _in_full(clues, inference, known)
        facts = inference.facts
        safe = in_order(one for one in facts if not facts[one])
        mines = in_order(one for one in facts if facts[one])
        text = describe(clues, inference, known, cell, before_count=inferences[-1].total)
        steps.append(ProofStep(in_order(inference.numbers), inference.total, safe, mines, text))
        known |= facts
    return Proof(cell, known[cell], steps, _grade(inferences))


def _in_full(clues: Clues, last: Inference, known: Facts) -> Inference:
    """Add the other cells of the same kind that the last step proves, unless it is a chain."""
    if last.is_small or last.total:
        cells = clues.closed if last.total else clues.cells_of(last.numbers)
        asked = [cell for cell in cells if cell not in known]
        with suppress(TooLarge):
            work = Work(SEARCH_WORK if last.total else inf)
            facts = clues.consequences(last.numbers, known, asked, work, last.total)
            kinds = set(last.facts.values())
            return last._replace(facts={c: mine for c, mine in facts.items() if mine in kinds})
    return last


def _grade(steps: list[Inference]) -> ProofGrade:
    if steps[-1].total:
        return ProofGrade.COUNT
    most = max(len(step.numbers) for step in steps)
    return {1: ProofGrade.SINGLE, 2: ProofGrade.PAIR}.get(most, ProofGrade.CHAIN)
