"""Play the whole client against real servers in this process, with no terminal."""

import json
from contextlib import asynccontextmanager
from functools import partial

import trio

from arena.client import alongside
from arena.hosting.private_servers import PrivateServers
from arena.storage.directories import config_directory
from arena.terminal import app
from arena.terminal.window import Gesture, Mouse, Window
from tests.terminal.reading import Reading
from tests.terminal.seeded import Known

PATIENCE_SECONDS = 60
CENTRE = 4, 4
EASY = Known("easy", CENTRE)


class Desk(Reading):
    def __init__(self, size):
        self.window = Window(size)
        self.ended = False

    @property
    def grid(self):
        return self.window.frame().chars

    def style(self, cell):
        x, y = self.spot(cell)
        return self.window.frame().styles[y][x]

    @property
    def cursor(self):
        styles, geometry = self.window.frame().styles, self._geometry(self.grid)
        spots = {cell: self._spot(geometry, cell) for cell in self.labels()}
        return next(cell for cell, (x, y) in spots.items() if styles[y][x].effect == "standout")

    async def press(self, *keys):
        """Returns once a page has taken them all and is listening again."""
        for key in keys:
            self.window.feed(key)
        await self.wait(lambda: self.ended or (not self.window.events and self.window.listening))

    async def mouse(self, gesture, spot, later=0):
        await self.press(Mouse(gesture, *spot, trio.current_time() + later))

    async def click(self, spot, press=Gesture.LEFT_PRESS):
        now = trio.current_time()
        await self.press(Mouse(press, *spot, now), Mouse(Gesture.RELEASE, *spot, now))

    async def open(self, cell):
        await self.click(self.spot(cell))
        await self.wait(lambda: self.label(cell) not in ("·", "★", "✓") or not self.shows(":-)"))

    async def clear(self, known):
        while closed := [c for c, label in self.labels().items() if label in ("·", "✓")]:
            if not self.shows(":-)"):
                return
            await self.open(next(cell for cell in closed if cell in known.safe))

    async def wait(self, condition):
        with trio.move_on_after(PATIENCE_SECONDS):
            await trio.lowlevel.checkpoint()
            while not condition():
                await trio.sleep(0.005)
            return
        raise AssertionError(f"waited in vain; the screen is:\n{self.text}")

    async def sees(self, *phrases):
        await self.wait(lambda: all(map(self.shows, phrases)))


@asynccontextmanager
async def running(program, size=(80, 24)):
    desk = Desk(size)

    async def run():
        await program(desk.window)
        desk.ended = True

    async with alongside(run):
        await desk.press()
        yield desk


def playing(size=(80, 24), **arguments):
    return running(partial(app.play, app.Arguments(**arguments), PrivateServers()), size)


@asynccontextmanager
async def solo(**settings):
    """A game on `easy`, with the centre open."""
    set_up(**settings)
    async with playing() as desk:
        await desk.press("n")
        await desk.open(CENTRE)
        yield desk


def set_up(directory=None, /, **settings):
    """Write the settings of a player who has read the help."""
    path = (directory or config_directory()) / "settings.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": 1, "seen_help": True, "name": "ada", **settings}))
