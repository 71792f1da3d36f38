"""Choose the engine's guess, from the position alone and never from how it was reached."""

from arena.engine.board import MINE, OPEN, UNKNOWN, FlatBoard, around
from arena.engine.compiling import Floats, compiled, inlined
from arena.engine.weighing import density

# A guess's appeal is its safety times one plus these bonuses. They are rounded from a least-squares
# fit to the play-outs of rival guesses, in which further features of a cell gained almost nothing.
_ZERO_BONUS = 0.06  # Multiplied by the chance that the cell shows a zero.
_SETTLING_BONUS = 0.06  # Added if the cell's being safe would prove all of a number's mines.
_RISK_BONUS = 0.3  # Multiplied by its risk, since surviving a greater risk rules out more layouts.
_DEAD = 1e-3  # A dead cell's appeal, as a share of its safety.
_ROUNDING = 1e-9  # Appeals that are closer than this count as a tie, which the first cell wins.


@compiled
def choose_guess(board: FlatBoard, risks: Floats) -> int:
    """Return a cell of an unavoidable fifty-fifty, or else the most appealing unknown cell."""
    best, most = 0, -1.0
    for cell in range(len(risks)):
        if board.kinds[cell] != UNKNOWN:
            continue
        if _is_unavoidable(board, cell, 1, board.stride):
            return cell
        if _is_unavoidable(board, cell, board.stride, 1):
            return cell
        risk = risks[cell]
        if (1 - risk) * (1 + _RISK_BONUS * risk + _ZERO_BONUS + _SETTLING_BONUS) > most:
            appeal = _appeal(board, risks, cell)
            if appeal > most + _ROUNDING:
                best, most = cell, appeal
    return best


@inlined
def _appeal(board: FlatBoard, risks: Floats, cell: int) -> float:
    risk: float = risks[cell]
    zero_chance, settles, is_dead = 1.0, False, board.unknown[cell] == 0
    for near in around(board, cell):
        zero_chance *= 1 - risks[near]
        if board.idle[near]:
            settles |= board.unknown[near] == board.lacks[near] + 1
            is_dead |= _sees_the_same(board, near, cell)
    if is_dead:
        return _DEAD * (1 - risk)
    bonus = _ZERO_BONUS * zero_chance + _SETTLING_BONUS * settles + _RISK_BONUS * risk
    return (1 - risk) * (1 + bonus)


@compiled
def _sees_the_same(board: FlatBoard, number: int, cell: int) -> bool:
    """Return whether `number` has the same unknown neighbours as `cell`, apart from `cell` itself.

    If so, `cell` is dead: the number that it would show is already known.
    """
    if board.unknown[number] != board.unknown[cell] + 1:
        return False
    for near in around(board, cell):
        gap = abs(near - number)
        if board.kinds[near] == UNKNOWN and gap != 1 and abs(gap - board.stride) > 1:
            return False
    return True


@inlined
def _is_unavoidable(board: FlatBoard, cell: int, along: int, across: int) -> bool:
    """Return whether `cell` and `cell + along` are an unavoidable fifty-fifty.

    They are if they hold at most one mine, and no other cell can ever tell them apart.
    """
    other, kinds = cell + along, board.kinds
    if kinds[cell - along] != MINE or kinds[other] != UNKNOWN:
        return False
    for witness in cell - along, other + along:
        if not kinds[witness - across] == kinds[witness] == kinds[witness + across] == MINE:
            return False
    for number in cell - across, cell + across, other - across, other + across:
        if kinds[number] == OPEN and board.lacks[number] == 1:
            return True
    return False


@compiled
def estimate_risks(board: FlatBoard, risks: Floats) -> None:
    """Fill in rough risks for a board that is too large to count.

    Each cell gets the highest risk that any one of its numbers implies, or else the mine density.
    """
    for cell in range(len(risks)):
        risk = 0.0
        if board.kinds[cell] == UNKNOWN:
            for number in around(board, cell):
                if board.kinds[number] == OPEN:
                    risk = max(risk, board.lacks[number] / board.unknown[number])
            risk = risk or density(board)
        risks[cell] = risk
