"""The waiting room: the code, the members and the rules, and what the host can do there."""

from itertools import zip_longest

from arena.client import LOCAL_ONLY, Client, is_loopback
from arena.game import DEFAULT_SEATS, Role
from arena.protocol import MemberInfo
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import ACCENT, NOTICE, PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, columns, fit
from arena.terminal.rooms.rules import COURTESY, listed
from arena.terminal.window import Window

START, RULES, REMOVE, STANDINGS, GIVE_UP = "n", "e", "x", "t", "g"
_NAME_WIDTH = 30
_COLUMN = _NAME_WIDTH + 9


class WaitingRoom(Dialog):
    """A room between races: who is in it, its rules, and what the host can do."""

    escape = "leave"

    def __init__(self, window: Window, client: Client, *, private: bool) -> None:
        super().__init__("Waiting room", width=78)
        self._window = window
        self._client = client
        self._private = private

    def update(self) -> None:
        state = self._client.state
        hosting = state.host == state.name
        text: list[str | Line] = [*self._invitation(), *self._columns()]
        if watchers := [m.name for m in state.members if m.role is Role.WATCHER]:
            text.append([(f"Watching: {', '.join(watchers)}", QUIET)])
        if not isinstance(state.rules.watchers, str):
            text.append([(COURTESY, QUIET)])
        if not hosting:
            text += ["", [(f"Waiting for {state.host or 'a host'} to start the race.", NOTICE)]]
        self.text = text
        buttons = []
        if hosting:
            buttons += [Button("Start the race", START), Button("Edit the rules", RULES)]
            if len(state.members) > 1:
                buttons.append(Button("Remove a member", REMOVE))
        if state.over:
            buttons.append(Button("Last standings", STANDINGS))
        self.controls = [*buttons, Button("Leave" if self._private else "Leave for good", GIVE_UP)]

    def _invitation(self) -> list[Line]:
        if self._private:
            return []
        address = self._client.address
        lines: list[Line] = [
            [("Room code  ", QUIET), (self._client.state.code, NOTICE)],
            [(f"Join with  arena play {address}", ACCENT)],
        ]
        if is_loopback(address):
            lines.append([(LOCAL_ONLY, QUIET)])
        return [*lines, []]

    def _columns(self) -> list[Line]:
        state = self._client.state
        seated = [member for member in state.members if member.role is Role.RACER]
        heading = f"{f'Racers ({len(seated)} of {DEFAULT_SEATS})':<{_NAME_WIDTH}} Wins    "
        racers: list[Line] = [[(heading, QUIET)], *map(self._racer, seated)]
        rules: list[Line] = [[("Rules", QUIET)]]
        rules += [[(f"{rule:<13}", PLAIN), (value, ACCENT)] for rule, value in listed(state.rules)]
        if self._window.size[0] < 76:
            return [*racers, [], *rules]
        rows = zip_longest(racers, rules)
        return [[*(left or [(" " * _COLUMN, PLAIN)]), *(right or [])] for left, right in rows]

    def _racer(self, member: MemberInfo) -> Line:
        state = self._client.state
        own = member.name == state.name
        facts = {"you": own, "host": member.name == state.host, "bot": member.bot}
        facts["away"] = not member.connected
        tags = ", ".join(tag for tag, holds in facts.items() if holds)
        tags = tags and f" ({tags})"
        width = min(len(columns(member.name)), _NAME_WIDTH - len(tags))
        return [
            (fit(member.name, width), STRONG if own else PLAIN),
            (f"{tags:<{_NAME_WIDTH - width}}", QUIET),
            (f"{member.wins:>5}    ", PLAIN),
        ]


async def remove_member(window: Window, client: Client) -> None:
    state = client.state
    names = {f"member {m.name}": m.name for m in state.members if m.name != state.name}
    buttons = [Button(name, key) for key, name in names.items()]
    if key := await Dialog("Remove whom?", controls=buttons, width=48).ask(window):
        await client.kick(names[key])
