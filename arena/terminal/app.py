"""`arena play` and `arena watch`, from the first screen to the last."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from arena.client import SoloServer, parse_room
from arena.game import BadInput, Unavailable
from arena.players import BotSpec
from arena.protocol import Refused
from arena.terminal import menu
from arena.terminal.dialogs.dialog import tell
from arena.terminal.dialogs.help import help_once, show_help
from arena.terminal.dialogs.preferences import choose_level, edit_settings, show_best_times
from arena.terminal.drawing.text import sentence
from arena.terminal.game.ranked import ask_and_play_ranked
from arena.terminal.game.solo import SoloGames
from arena.terminal.memory import Profile
from arena.terminal.rooms import doors
from arena.terminal.rooms.sparring import choose_and_spar, spar
from arena.terminal.services import Services
from arena.terminal.tasks import escapable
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
    await _App(arguments, services, window).run()


async def watch(address: str, name: str | None, window: Window) -> None:
    async with escapable(window):
        await doors.watch(window, Profile(window.notify, name), address)


class _App:
    def __init__(self, arguments: Arguments, services: Services, window: Window) -> None:
        self._arguments = arguments
        self._services = services
        self._window = window
        self._profile = Profile(window.notify, arguments.name)
        self._doors = doors.Doors(
            window, self._profile, services, arguments.server, arguments.password
        )

    async def run(self) -> None:
        """If what the command line asked for fails, the error is raised and sets the exit code."""
        arguments = self._arguments
        if arguments.level:
            self._profile.set(level=arguments.level)
        async with escapable(self._window):
            if arguments.room:
                await self._doors.join(arguments.room)
            elif arguments.against:
                await help_once(self._window, self._profile)
                await spar(
                    self._window, self._profile, self._services, arguments.against, arguments.pace
                )
        given = arguments.server and nullcontext(SoloServer(arguments.server))
        async with given or self._services.solo_server() as server:
            await self._offer_menu(server)

    async def _offer_menu(self, server: SoloServer) -> None:
        window, profile = self._window, self._profile
        seat = profile.solo_seat(self._arguments.server, saved=not server.unsaved_because)
        solo = SoloGames(window, profile, self._services, server.address, seat)
        notes = []
        if server.unsaved_because:
            notes.append("Solo games in this window are not saved.")
            rest = "You can still race, or play alone without saving."
            await tell(window, "Not saving", sentence(server.unsaved_because), "", rest)
        while True:
            room = profile.settings.room
            code = parse_room(room.address).code if room else None
            dialog = menu.main_menu(profile.settings.level, seat.value.unfinished, code, notes)
            if not (key := await dialog.ask(window)):
                return
            try:
                async with escapable(window):
                    if key in (menu.NEW, menu.BOTS, menu.OPEN, menu.JOIN, menu.RANKED):
                        await help_once(window, profile)
                    await self._choose(key, solo)
            except (BadInput, Unavailable, Refused) as error:
                await tell(window, "That did not work", sentence(error))

    async def _choose(self, key: str, solo: SoloGames) -> None:
        window, profile = self._window, self._profile
        match key:
            case menu.CONTINUE | menu.NEW:
                await solo.play(resume=key == menu.CONTINUE)
            case menu.RETURN if room := profile.settings.room:
                await self._doors.return_to(room)
            case menu.OPEN | menu.JOIN:
                await self._doors.ask_and_enter(hosting=key == menu.OPEN)
            case menu.RANKED:
                given = self._arguments
                await ask_and_play_ranked(
                    window, profile, self._services, given.server, given.password
                )
            case menu.BOTS:
                await choose_and_spar(window, profile, self._services, self._arguments.pace)
            case menu.LEVEL:
                await choose_level(window, profile)
            case menu.TIMES:
                await show_best_times(window, profile)
            case menu.SETTINGS:
                await edit_settings(window, profile)
            case menu.HELP:
                await show_help(window)
                profile.set(seen_help=True)
