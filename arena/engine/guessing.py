"""The policy's guess. It depends on the position alone, and never on how that was reached."""

from arena.engine.board import MINE, OPEN, UNKNOWN, Board, around
from arena.engine.compiling import Floats, compiled, inlined
from arena.engine.weighing import density

ZERO_BONUS = 0.1  # A sure zero is worth about this share of a guess's safety.
_DEAD = 1e-3  # A dead cell's promise, as a share of its safety.
_ROUNDING = 1e-9  # Cells whose promises are closer than this tie, and the first is taken.


@compiled
def choose_guess(board: Board, risks: Floats) -> int:
    """Return a cell of an unavoidable pair, or else the unknown cell with the most promise."""
    best, most = 0, -1.0
    for cell in range(len(risks)):
        if board.kinds[cell] != UNKNOWN:
            continue
        if _is_unavoidable(board, cell, 1, board.stride):
            return cell
        if _is_unavoidable(board, cell, board.stride, 1):
            return cell
        if (1 - risks[cell]) * (1 + ZERO_BONUS) > most:
            promise = _promise(board, risks, cell)
            if promise > most + _ROUNDING:
                best, most = cell, promise
    return best


@inlined
def _promise(board: Board, risks: Floats, cell: int) -> float:
    """Return the cell's safety, with a little more if it may show a zero."""
    safety: float = 1 - risks[cell]
    if _is_dead(board, cell):
        return _DEAD * safety
    zero_chance = 1.0
    for near in around(board, cell):
        zero_chance *= 1 - risks[near]
    return safety * (1 + ZERO_BONUS * zero_chance)


@inlined
def _is_dead(board: Board, cell: int) -> bool:
    """Whether it has no unknown neighbour, or a number beside it sees just what it would see."""
    for number in around(board, cell):
        sees_as_many = board.idle[number] and board.unknown[number] == board.unknown[cell] + 1
        if sees_as_many and _sees_all_around(board, number, cell):
            return True
    return not board.unknown[cell]


@compiled
def _sees_all_around(board: Board, number: int, cell: int) -> bool:
    for near in around(board, cell):
        gap = abs(near - number)
        if board.kinds[near] == UNKNOWN and gap != 1 and abs(gap - board.stride) > 1:
            return False
    return True


@inlined
def _is_unavoidable(board: Board, cell: int, along: int, across: int) -> bool:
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
def estimate_risks(board: Board, risks: Floats) -> None:
    """Fill in rough risks for a board that cannot be counted, from each cell's worst number."""
    for cell in range(len(risks)):
        risk = 0.0
        if board.kinds[cell] == UNKNOWN:
            for number in around(board, cell):
                if board.kinds[number] == OPEN:
                    risk = max(risk, board.lacks[number] / board.unknown[number])
            risk = risk or density(board)
        risks[cell] = risk
