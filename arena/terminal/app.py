"""`arena play` and `arena watch`, from the first screen to the last."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from arena.client import SoloServer
from arena.game import BadInput, Unavailable
from arena.players import BotSpec
from arena.protocol import Refused
from arena.terminal import menu
from arena.terminal.cancelling import escapable
from arena.terminal.context import Context, Services
from arena.terminal.dialogs.dialog import tell
from arena.terminal.dialogs.help import help_once, read_help
from arena.terminal.dialogs.preferences import choose_level, edit_settings, show_best_times
from arena.terminal.drawing.text import sentence
from arena.terminal.game.ranked import ask_and_play_ranked
from arena.terminal.game.solo import SoloGames
from arena.terminal.player_profile import Profile
from arena.terminal.practice.course import practise
from arena.terminal.rooms import entry
from arena.terminal.rooms.bot_match import choose_and_race_bots, race_bots
from arena.terminal.window import Window


@dataclass(frozen=True)
class Arguments:
    """What the command line asked for, already checked."""

    room: str | None = None
    server: str | None = None
    name: str | None = None
    password: str | None = None
    level: str | None = None
    against: Sequence[BotSpec] = ()
    pace: float = 1


async def play(arguments: Arguments, services: Services, window: Window) -> None:
    """Do what the command line asked for, whose failure is raised, and then offer the menu."""
    profile = Profile(window.notify, arguments.name)
    context = Context(window, profile, services)
    rooms = entry.RoomEntry(context, arguments.server, arguments.password)
    if arguments.level:
        profile.set(level=arguments.level)
    async with escapable(window):
        if arguments.room:
            await rooms.join(arguments.room)
        elif arguments.against:
            await help_once(window, profile)
            await race_bots(context, arguments.against, arguments.pace)
    given = arguments.server and nullcontext(SoloServer(arguments.server))
    async with given or services.solo_server() as server:
        await _offer_menu(context, arguments, rooms, server)


async def watch(address: str, name: str | None, services: Services, window: Window) -> None:
    async with escapable(window):
        await entry.watch(Context(window, Profile(window.notify, name), services), address)


async def _offer_menu(
    context: Context, arguments: Arguments, rooms: entry.RoomEntry, server: SoloServer
) -> None:
    window, profile = context.window, context.profile
    seat = profile.solo_seat(arguments.server, saved=not server.unsaved_because)
    solo = SoloGames(context, server.address, seat, record_files=bool(arguments.server))
    notes = []
    if server.unsaved_because:
        notes.append("Solo games in this window are not saved.")
        rest = "You can still race, or play alone without saving."
        await tell(window, "Not saving", sentence(server.unsaved_because), "", rest)
    actions: dict[str, Callable[[], Awaitable[None]]] = {
        menu.RETURN: rooms.return_to_last,
        menu.CONTINUE: lambda: solo.play(resume=True),
        menu.NEW: lambda: solo.play(resume=False),
        menu.LEVEL: lambda: choose_level(window, profile),
        menu.PRACTICE: lambda: practise(context),
        menu.BOTS: lambda: choose_and_race_bots(context, arguments.pace),
        menu.OPEN: lambda: rooms.ask_and_enter(hosting=True),
        menu.JOIN: lambda: rooms.ask_and_enter(hosting=False),
        menu.RANKED: lambda: ask_and_play_ranked(context, arguments.server, arguments.password),
        menu.TIMES: lambda: show_best_times(window, profile),
        menu.SETTINGS: lambda: edit_settings(window, profile),
        menu.HELP: lambda: read_help(window, profile),
    }
    while key := await menu.main_menu(profile.settings, seat.value.unfinished, notes).ask(window):
        try:
            async with escapable(window):
                if key in (menu.NEW, menu.PRACTICE, menu.BOTS, menu.OPEN, menu.JOIN, menu.RANKED):
                    await help_once(window, profile)
                await actions[key]()
        except (BadInput, Unavailable, Refused) as error:
            await tell(window, "That did not work", sentence(error))
