"""Play ranked games on a server's ladder: no assists, and a clock that never waits."""

from contextlib import AsyncExitStack, suppress

import trio

from arena.client import (
    describe_standing,
    fetch_ladders,
    find_standing,
    parse_server,
    ranked_game,
)
from arena.game import BadInput, Status, Unavailable, clean_name
from arena.protocol import Refused
from arena.terminal.context import Context
from arena.terminal.dialogs.controls import Button, TextField
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.key_bar import Shortcut
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BAD, GOOD, PLAIN, QUIET
from arena.terminal.drawing.text import Line, minutes, sentence
from arena.terminal.game.own_board import ASSIST_KEYS, REPLAY, WAYS_OUT, OwnBoard
from arena.terminal.game.stay import Stay

_WARNING = (
    "Every board that you are dealt counts on the server's ladder. There are no assists, and the "
    "clock runs on while you are away."
)
_BLOCKED = "Assists are off: the server blocks them in a ranked game."
_JUST_DEALT = 1.0  # Seconds. An older game was resumed, and nobody counted its earlier clicks.


async def ask_and_play_ranked(
    context: Context, given_server: str | None, given_password: str | None
) -> None:
    """Ask where and as whom, until the player has been let in or gives up."""
    profile = context.profile
    known = given_server or profile.settings.server or ""
    server = TextField("Server", known, "One that keeps a ladder, such as ws://192.168.1.20:8765.")
    name = TextField(
        "Name", profile.name, "Its first use claims it, and this machine remembers it."
    )
    about = "Optional. With your name, it lets you play from another machine."
    password = TextField("Password", given_password or "", about, secret=True)
    level = TextField("Level", about="Optional. Which ladder, if the server keeps several.")
    controls = server, name, password, level, Button("Play", "go")
    dialog = Dialog("Ranked game", [_WARNING], controls, width=66)
    while await dialog.ask(context.window):
        async with AsyncExitStack() as stack:
            try:
                if not server.value.strip():
                    raise BadInput("enter the server's address")
                address = parse_server(server.value)
                profile.rename(clean_name(name.value))
                entering = ranked_game(
                    address, profile.name, level.value.strip() or None, password=password.value
                )
                client = await stack.enter_async_context(entering)
            except (BadInput, Refused, Unavailable) as error:
                dialog.error = sentence(error)
                continue
            profile.set(server=address)
            async with Stay(context, client).followed() as stay:
                while await _RankedGame(stay, address).play():
                    await client.start()
            return


class _RankedGame(OwnBoard):
    def __init__(self, stay: Stay, server: str) -> None:
        just_dealt = (stay.state.clock(trio.current_time()) or 0) < _JUST_DEALT
        super().__init__(stay, earlier_clicks=0 if just_dealt else None)
        self._server = server
        self._verdict: Line = []
        self._standing = ""

    async def play(self) -> bool:
        """Return whether the player wants another game. Esc leaves this one open."""
        async with self._in_play(self._sum_up):
            while key := await self._key():
                if key in ("r", "face", "enter") and self._state.over:
                    return True
                if key in ("r", "face"):
                    await self._offer_to_resign("Give up?", "Give up", ["It counts as a loss."], 40)
                elif key in ASSIST_KEYS:
                    self._moves.remark = _BLOCKED
        return False

    async def _sum_up(self) -> None:
        state = self._state
        await self._window.until(lambda: state.over)
        assert state.result
        standing = state.result.standings[0]
        if standing.seconds is None:
            ending = "You hit a mine." if standing.status is Status.EXPLODED else "A loss.", BAD
        else:
            ending = f"Cleared in {standing.seconds:.2f} s.", GOOD
        measured = self._figures(standing.seconds or state.clock(0))
        self._verdict = [ending, (f" {measured}", PLAIN)]
        self._window.refresh()
        await self._look_up_standing()

    async def _look_up_standing(self) -> None:
        with suppress(Unavailable, BadInput):
            ladders = await trio.to_thread.run_sync(
                fetch_ladders, self._server, abandon_on_cancel=True
            )
            if row := find_standing(ladders, self._level, self._state.name):
                self._standing = f"You have {describe_standing(row)}."
                self._window.refresh()

    def _paint(self, sheet: Sheet) -> None:
        state, level = self._state, self._level
        assert state.current
        lines: list[Line]
        if state.over:
            record = self._stay.record_note
            lines = [self._verdict, [(self._standing, PLAIN)], [(f"Record: {record}", QUIET)]]
            keys = [Shortcut("Enter", "new game"), REPLAY]
        else:
            limit = minutes(state.rules.time_limit or 0)
            lines = [
                [(f"This game counts. It is lost at {limit}, even if you are away.", QUIET)],
                [(f"Commitment {state.current.commitment}", QUIET)],
            ]
            keys = [Shortcut("r", "give up")]
        self._paint_with(sheet, f"{level.name}, ranked", lines, keys + WAYS_OUT)
