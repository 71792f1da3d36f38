"""Which requests a member may make, by the room's kind, the member's part and the phase.

    request      who       shared room          solo game    ranked game
    open, mark,
    resign       a racer   while their board is in play
    record       anyone    once that race is over
    leave        anyone    always
    end          the host  while a race is running
    start        the host  between races        always       always
    configure    the host  between races (1)    always       never
    kick, unban  the host  always               never        never
    analyze,
    explain      anyone    never                always       never

(1) The rule `locked` alone may also be changed during a race.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from arena.game import BadInput, Cell, Rules, Status
from arena.protocol import Code, Refused, requests
from arena.referee.board import Board
from arena.referee.race import Race
from arena.referee.saved import RoomKind

_HOST_ONLY = requests.Configure, requests.Start, requests.Kick, requests.Unban, requests.End
_ALONE = Code.NO_MEMBER, "name: nobody else is in a solo game"
_NOT_SOLO = Code.ANALYSIS_BLOCKED, "only solo games are analysed"
_RANKED = Code.ANALYSIS_BLOCKED, "a ranked game is not analysed"
_NEVER: dict[tuple[RoomKind, type[requests.Request]], tuple[Code, str]] = {
    (RoomKind.SHARED, requests.Analyze): _NOT_SOLO,
    (RoomKind.SHARED, requests.Explain): _NOT_SOLO,
    (RoomKind.SOLO, requests.Kick): _ALONE,
    (RoomKind.SOLO, requests.Unban): _ALONE,
    (RoomKind.RANKED, requests.Kick): _ALONE,
    (RoomKind.RANKED, requests.Unban): _ALONE,
    (RoomKind.RANKED, requests.Analyze): _RANKED,
    (RoomKind.RANKED, requests.Explain): _RANKED,
    (RoomKind.RANKED, requests.Configure): (Code.BAD_RULES, "rules: a ranked game's are fixed"),
}


def check(request: requests.Request, kind: RoomKind, *, is_host: bool, running: bool) -> None:
    """Raise `Refused` unless the table above allows `request`. For moves, see `playable`."""
    if refusal := _NEVER.get((kind, type(request))):
        raise Refused(*refusal)
    if isinstance(request, _HOST_ONLY) and not is_host:
        raise Refused(Code.NOT_HOST, "only the host may do that")
    if isinstance(request, requests.End) and not running:
        raise Refused(Code.NOT_RACING, "no race is running")
    if kind is RoomKind.SHARED and running and _is_for_between_races(request):
        raise Refused(Code.RACE_RUNNING, "wait until the race is over, or end it")


def playable(race: Race, board: Board | None, cells: Sequence[Cell]) -> Board:
    """Return a racer's `board`, or raise `Refused` if they may not play `cells` on it now."""
    if board is None:
        raise Refused(Code.NOT_RACING, "race: you have no board in it")
    if board.status is not Status.PLAYING:
        raise Refused(Code.NOT_RACING, f"race: your board is {board.status}")
    if not race.begun:
        raise Refused(Code.NOT_RACING, "race: the countdown is not over")
    check_cells(board, cells)
    return board


def check_cells(board: Board, cells: Sequence[Cell]) -> None:
    for cell in cells:
        if cell not in board.level:
            size = f"{board.level.width}x{board.level.height}"
            raise Refused(Code.BAD_CELL, f"cell {cell[0]},{cell[1]} is off the {size} board")


def _is_for_between_races(request: requests.Request) -> bool:
    if isinstance(request, requests.Configure):
        return request.rules.keys() != {"locked"}
    return isinstance(request, requests.Start)


def changed_rules(rules: Rules, changes: Mapping[str, Any] | None, kind: RoomKind) -> Rules:
    """Return `rules` with `changes`, or refuse them if a room of that kind may not have them."""
    try:
        rules = rules.merged(changes or {})
    except BadInput as error:
        raise Refused(Code.BAD_RULES, str(error)) from None
    if rules.time_limit is None and kind is RoomKind.SHARED:
        raise Refused(Code.BAD_RULES, "time_limit: a race must have one")
    return rules
