"""The waiting room: the code, the members and the rules, and what the host can do there."""

from itertools import zip_longest

from arena.client import RoomState, page_url, points_text
from arena.game import DEFAULT_SEATS, Role
from arena.protocol import MemberInfo
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import ACCENT, NOTICE, PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, columns, fit
from arena.terminal.game.stay import Stay
from arena.terminal.rooms.host_menu import power_buttons
from arena.terminal.rooms.progress import leaders_and_own
from arena.terminal.rooms.rules import COURTESY, listed
from arena.terminal.rooms.standings import POINTS

START, RULES, STANDINGS, GIVE_UP = "n", "e", "t", "g"
_LEADERS = 7  # With "and 23 more" they take as many lines as the rules beside them.
_NAMES_ON_A_LINE = 5
_NAME_WIDTH = 30
_COLUMN = _NAME_WIDTH + 9


class WaitingRoom(Dialog):
    """A room between races: who is in it, its rules, and what the host can do."""

    def __init__(self, stay: Stay, *, private: bool) -> None:
        super().__init__("Waiting room", width=78, escape="leave")
        self._window = stay.window
        self._client = stay.client
        self._private = private

    def update(self) -> None:
        state = self._client.state
        hosting = state.host == state.name
        text: list[str | Line] = [*self._invitation(), *self._columns()]
        if waiting := [member.name for member in state.members if member.waiting]:
            text.append([(f"Waiting for a seat: {_some(waiting)}", NOTICE)])
        if watchers := [m.name for m in state.members if m.role is Role.WATCHER and not m.waiting]:
            text.append([(f"Watching: {_some(watchers)}", QUIET)])
        if not isinstance(state.rules.watchers, str):
            text.append([(COURTESY, QUIET)])
        if not hosting:
            text += ["", [(f"Waiting for {state.host or 'a host'} to start the race.", NOTICE)]]
        self.text = text
        buttons = []
        if hosting:
            buttons += [Button("Start the race", START), Button("Edit the rules", RULES)]
            buttons += power_buttons(state)
        if state.over:
            buttons.append(Button("Last standings", STANDINGS))
        if state.table:
            buttons.append(Button("Table of points", POINTS))
        self.controls = [*buttons, Button("Leave" if self._private else "Leave for good", GIVE_UP)]

    def _invitation(self) -> list[Line]:
        if self._private:
            return []
        (address, page, warning), state = self._client.invitation, self._client.state
        code = [("Room code  ", QUIET), (state.code, NOTICE)]
        if state.rules.locked:
            code.append(("  locked: nobody new may enter", NOTICE))
        lines: list[Line] = [code, [(f"Join at    {page}", ACCENT)]]
        lines.append([(f"or with    arena play {address}", ACCENT)])
        if state.rules.watchers == "anyone":
            lines.append([(f"Live page  {page_url(address)}", QUIET)])
        if warning:
            lines.append([(warning, QUIET)])
        return lines

    def _columns(self) -> list[Line]:
        state = self._client.state
        rules: list[Line] = [[("Rules", QUIET)]]
        rules += [[(f"{rule:<13}", PLAIN), (value, ACCENT)] for rule, value in listed(state.rules)]
        racers = self._racers()
        if self._window.size[0] < 76:
            return [*racers, [], *rules]
        rows = zip_longest(racers, rules)
        return [[*(left or [(" " * _COLUMN, PLAIN)]), *(right or [])] for left, right in rows]

    def _racers(self) -> list[Line]:
        """List those with a seat in the table's order, or in a large room the leaders of them."""
        state = self._client.state
        order = {row.name: index for index, row in enumerate(state.table)}
        seated = [member for member in state.members if member.role is Role.RACER]
        seated.sort(key=lambda member: order.get(member.name, len(order)))
        heading = f"{f'Racers ({len(seated)} of {state.rules.seats})':<{_NAME_WIDTH - 1}}Points    "
        most = _LEADERS if len(seated) > DEFAULT_SEATS else DEFAULT_SEATS
        shown = leaders_and_own([member.name for member in seated], state.name, most)
        lines: list[Line] = [[(heading, QUIET)], *(self._racer(seated[index]) for index in shown)]
        if more := len(seated) - len(shown):
            lines.append([(f"and {more} more".ljust(_COLUMN), QUIET)])
        return lines

    def _racer(self, member: MemberInfo) -> Line:
        state = self._client.state
        own = member.name == state.name
        facts = {"you": own, "host": member.name == state.host, "bot": member.bot}
        facts["away"] = not member.connected
        tags = ", ".join(tag for tag, holds in facts.items() if holds)
        tags = tags and f" ({tags})"
        width = min(len(columns(member.name)), _NAME_WIDTH - 1 - len(tags))
        return [
            (fit(member.name, width), STRONG if own else PLAIN),
            (f"{tags:<{_NAME_WIDTH - 1 - width}}", QUIET),
            (f"{_points_of(member.name, state):>6}    ", PLAIN),
        ]


def _points_of(name: str, state: RoomState) -> str:
    return next((points_text(row.points) for row in state.table if row.name == name), "-")


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_ON_A_LINE
    return ", ".join(names[:_NAMES_ON_A_LINE]) + (f" and {more} more" if more > 0 else "")
