"""The policy's guess. It depends on the position alone, and never on how that was reached."""

from arena.engine.board import MINE, OPEN, UNKNOWN, FlatBoard, around
from arena.engine.compiling import Floats, compiled, inlined
from arena.engine.weighing import density

# A guess promises its safety, raised by these shares of it. They are rounded from a least-squares
# fit to play-outs of rival guesses, in which further facts about a cell gained next to nothing.
_ZERO_BONUS = 0.06  # Times the chance that it shows a zero.
_SETTLING_BONUS = 0.06  # If its being safe would prove all the mines of a number beside it.
_RISK_BONUS = 0.3  # Times its risk, since surviving a greater risk rules out more layouts.
_DEAD = 1e-3  # A dead cell's appeal, as a share of its safety.
_ROUNDING = 1e-9  # Cells whose promises are closer than this tie, and the first is taken.


@compiled
def choose_guess(board: FlatBoard, risks: Floats) -> int:
    """Return a cell of an unavoidable pair, or else the unknown cell with the most appeal."""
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
    """Whether a number beside `cell` sees just what it would, and so has told what it will show."""
    if board.unknown[number] != board.unknown[cell] + 1:
        return False
    for near in around(board, cell):
        gap = abs(near - number)
        if board.kinds[near] == UNKNOWN and gap != 1 and abs(gap - board.stride) > 1:
            return False
    return True


@inlined
def _is_unavoidable(board: FlatBoard, cell: int, along: int, across: int) -> bool:
    """Whether `cell` and the next one along hold at most one mine, and nothing can say which."""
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
    """Fill in rough risks for a board that cannot be counted, from each cell's worst number."""
    for cell in range(len(risks)):
        risk = 0.0
        if board.kinds[cell] == UNKNOWN:
            for number in around(board, cell):
                if board.kinds[number] == OPEN:
                    risk = max(risk, board.lacks[number] / board.unknown[number])
            risk = risk or density(board)
        risks[cell] = risk
