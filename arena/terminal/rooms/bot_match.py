"""Race against bots, in a private room that is gone afterwards."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from arena.client import create_room
from arena.game import DEFAULT_SEATS, MAX_NAME, MAX_SEATS, BadInput, name_key
from arena.players import BotSpec, installed_bots, parse_bots
from arena.terminal.context import Context
from arena.terminal.dialogs.controls import Button, Selector
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.player_profile import solo_rules
from arena.terminal.rooms.pages import RoomPages
from arena.terminal.rooms.race import Departure

_COUNTDOWN = 3
_PACES = "0.25", "0.5", "1", "2", "4", "8"
_ABOUT = {
    "random": "Opens cells blindly.",
    "constraint": "Knows the simple patterns, and guesses when they fail.",
    "exact": "Always opens a cell with the lowest risk.",
    "lookahead": "It also weighs what a guess will reveal.",
    "search": "Tries each guess thousands of times. Slow to start at first.",
}


async def choose_and_race_bots(context: Context, pace: float) -> None:
    names = sorted(installed_bots(), key=lambda name: [*_ABOUT, name].index(name))
    switches = [Selector.switch(name, name == "exact", _ABOUT.get(name, "")) for name in names]
    paces = sorted({*_PACES, f"{pace:g}"}, key=float)
    speed = Selector("Pace", paces, f"{pace:g}", "How many cells a bot opens each second.")
    start = Button("Start", "start", about=f"The level is {context.profile.settings.level}.")
    bots: list[BotSpec] = []

    def accept() -> None:
        bots[:] = parse_bots([switch.label for switch in switches if switch.on])
        if not bots:
            raise BadInput("switch at least one bot on")

    dialog = Dialog("Race against bots", controls=[*switches, speed, start])
    dialog.focus = len(switches) + 1
    if await dialog.submit(context.window, accept):
        await race_bots(context, bots, float(speed.value))


async def race_bots(context: Context, bots: Sequence[BotSpec], pace: float) -> None:
    if len(bots) >= MAX_SEATS:
        raise BadInput(f"you can race at most {MAX_SEATS - 1} bots")
    name, settings = context.profile.name, context.profile.settings
    if name_key(name) in {name_key(bot.name) for bot in bots}:
        name = f"{name[: MAX_NAME - 6]} (you)"
    rules: dict[str, Any] = solo_rules(settings.level, settings.safe_start, settings.no_guess)
    rules |= {"countdown": _COUNTDOWN, "seats": max(len(bots) + 1, DEFAULT_SEATS)}

    def report(fault: str) -> None:
        context.window.notify(fault.splitlines()[0])

    departure = Departure.REMATCH
    while departure is Departure.REMATCH:
        async with (
            context.services.temporary_server() as server,
            create_room(server, name, rules) as client,
            context.services.seat_bots(client.address, bots, pace, report),
        ):
            await client.start()
            departure = await RoomPages(context, client, private=True).run()
            rules = asdict(client.state.rules)
