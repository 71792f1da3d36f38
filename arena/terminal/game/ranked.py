"""Play ranked games on a server's ladder: no assists, and a clock that never waits."""

from contextlib import AsyncExitStack, suppress

import trio

from arena.client import (
    Client,
    describe_standing,
    fetch_ladders,
    find_standing,
    parse_server,
    ranked_game,
)
from arena.game import BadInput, Status, Unavailable, clean_name
from arena.protocol import Refused
from arena.terminal.dialogs.controls import Button, TextField
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.key_bar import Hint
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BAD, GOOD, PLAIN, QUIET
from arena.terminal.drawing.text import Line, minutes, sentence
from arena.terminal.game.figures import figures
from arena.terminal.game.own_board import OwnBoard
from arena.terminal.game.records import REPLAY, Records
from arena.terminal.memory import Profile
from arena.terminal.services import Services
from arena.terminal.tasks import alongside, following
from arena.terminal.window import LEAVING, Window

_WARNING = (
    "Every board that you are dealt counts on the server's ladder. There are no assists, and the "
    "clock runs on while you are away."
)
_WAYS_OUT = [Hint("?", "help"), Hint("Esc", "menu")]
_JUST_DEALT = 1.0  # Seconds. An older game was resumed, and nobody counted its earlier clicks.


async def ask_and_play_ranked(
    window: Window,
    profile: Profile,
    services: Services,
    given_server: str | None,
    given_password: str | None,
) -> None:
    """Ask where and as whom, until the player has been let in or gives up."""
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
    while await dialog.ask(window):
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
            records = Records(window, client, services, as_files=True)
            async with following(window, client), records.kept():
                while await _RankedGame(window, client, profile, records, address).play():
                    await client.start()
            return


class _RankedGame:
    def __init__(
        self, window: Window, client: Client, profile: Profile, records: Records, server: str
    ) -> None:
        self._window = window
        self._state = client.state
        self._records = records
        self._server = server
        self._board = OwnBoard(window, client, profile, assists=False)
        self._sees_every_click = (self._state.clock(trio.current_time()) or 0) < _JUST_DEALT
        self._verdict: Line = []
        self._standing = ""

    async def play(self) -> bool:
        """Return whether the player wants another game. Esc leaves this one open."""
        board = self._board
        async with board.in_play(), alongside(self._sum_up):
            while True:
                key = await board.key(self._paint)
                if key in LEAVING:
                    await board.moves.flush()
                    return False
                if key in ("r", "face", "enter") and self._state.over:
                    return True
                if key == REPLAY.key:
                    await self._records.replay()
                elif key in ("r", "face") and await self._confirms_giving_up():
                    board.moves.resign()

    async def _confirms_giving_up(self) -> bool:
        buttons = Button("Play on", "n"), Button("Give up", "y")
        dialog = Dialog("Give up?", ["It counts as a loss."], buttons, width=40, behind=self._paint)
        return await dialog.ask(self._window) == "y"

    async def _sum_up(self) -> None:
        state = self._state
        await self._window.until(lambda: state.over)
        assert state.result
        standing = state.result.standings[0]
        if standing.seconds is None:
            ending = "You hit a mine." if standing.status is Status.EXPLODED else "A loss.", BAD
        else:
            ending = f"Cleared in {standing.seconds:.2f} s.", GOOD
        clicks = self._board.moves.clicks if self._sees_every_click else None
        measured = figures(state, standing.seconds or state.clock(0), clicks)
        self._verdict = [ending, (f" {measured}", PLAIN)]
        self._window.refresh()
        await self._look_up_standing()

    async def _look_up_standing(self) -> None:
        with suppress(Unavailable, BadInput):
            ladders = await trio.to_thread.run_sync(
                fetch_ladders, self._server, abandon_on_cancel=True
            )
            if row := find_standing(ladders, self._board.level, self._state.name):
                self._standing = f"You have {describe_standing(row)}."
                self._window.refresh()

    def _paint(self, sheet: Sheet) -> None:
        state, level = self._state, self._board.level
        assert state.current
        lines: list[Line]
        if state.over:
            record = self._records.notes.get(state.race, "saving…")
            lines = [self._verdict, [(self._standing, PLAIN)], [(f"Record: {record}", QUIET)]]
            keys = [Hint("Enter", "new game"), REPLAY]
        else:
            limit = minutes(state.rules.time_limit or 0)
            lines = [
                [(f"This game counts. It is lost at {limit}, even if you are away.", QUIET)],
                [(f"Commitment {state.current.commitment}", QUIET)],
            ]
            keys = [Hint("r", "give up")]
        self._board.paint(sheet, f"{level.name}, ranked", lines, keys + _WAYS_OUT)
