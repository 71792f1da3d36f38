"""A real server whose mines the tests know, and visitors to its page with real touch events."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.browser import HOME_NETWORK

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 30_000


class Site(ExitStack):
    """A server, and its visitors. None of them may meet an error, or ask another host."""

    def __init__(self, browser, folder, *flags):
        super().__init__()
        self._browser, self._folder, self._flags = browser, folder, flags
        self.troubles, self.port = [], 0
        self.start()
        self.address = f"ws://127.0.0.1:{self.port}"
        self.home = f"http://{HOME_NETWORK}:{self.port}/"
        self.callback(self.kill)

    def __exit__(self, *error):
        super().__exit__(*error)
        assert self.troubles == []

    def start(self):
        serve = "serve", "--port", str(self.port), "--data", "data", *self._flags
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.terminal.seeded", *serve],
            cwd=self._folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.port = int(self._process.stdout.readline().rpartition(":")[2])

    def kill(self):
        with self._process:
            self._process.kill()

    def device(self, kind=PHONE, **options):
        """A browser with storage of its own."""
        device = self.enter_context(self._browser.new_context(**kind | options))
        device.set_default_timeout(PATIENCE_MS)
        return device

    def visit(self, place="", device=None, home=None):
        home = home or self.home
        page = (device or self.device()).new_page()
        page.on("pageerror", self.troubles.append)
        page.on("console", lambda said: "Security Policy" in said.text and self._note(said.text))
        page.on("request", lambda asked: asked.url.startswith(home) or self._note(asked.url))
        page.goto(home + place)
        return Visitor(page)

    def alone(self, level="easy", device=None):
        """A new visitor, at a board of their own."""
        visitor = self.visit(device=device)
        visitor.choose_level("solo-level", level)
        visitor.press("New game", "Got it")
        visitor.page.locator("#board .cell").first.wait_for()
        return visitor

    def host(self, name="ada", device=None, **rules):
        visitor = self.visit(device=device)
        visitor.press("Open a room")
        visitor.enter(name)
        visitor.press("Got it")
        visitor.set_rules(**{"countdown": 0} | rules)
        return visitor

    def guest(self, code, name, device=None, password=""):
        visitor = self.visit(f"#{code}", device)
        visitor.enter(name, password)
        visitor.press("Got it")
        return visitor

    def _note(self, trouble):
        self.troubles.append(trouble)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self._has_touch = page.evaluate("navigator.maxTouchPoints > 0")

    @property
    def code(self):
        return self.page.url.rpartition("#")[2]

    def press(self, *labels):
        for label in labels:
            named = {"name": label, "exact": True}
            found = self.page.get_by_role("button", **named).or_(
                self.page.get_by_role("link", **named)
            )
            found = found.locator("visible=true").last
            found.tap() if self._has_touch else found.click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def sees(self, words):
        """Wait for these words. In them, `*` stands for anything."""
        pattern = re.compile(re.escape(words).replace(r"\*", ".*").replace("/", r"\/"))
        self.page.get_by_text(pattern).locator("visible=true").first.wait_for()

    def enter(self, name, password=""):
        self.page.fill("#name", name)
        self.page.fill("#password", password)
        self.page.click("#enter")

    def choose_level(self, picker, level):
        sides = re.findall(r"\d+", level)
        self.page.select_option(f"#{picker}", "" if sides else level)
        for side, number in zip(("width", "height", "mines"), sides, strict=False):
            self.page.fill(f"#{picker}-{side}", number)

    def set_rules(self, level="easy", **rules):
        self.press("Rules")
        self.choose_level("rule-level", level)
        for rule, value in rules.items():
            self.page.fill(f"#rule-{rule}", str(value))
        self.press("Save")
        self.page.locator("#rules").wait_for(state="hidden")

    def settle(self, assist=None, **switches):
        self.press("Settings")
        for name, on in switches.items():
            self.page.set_checked(f"#{name}", on)
        if assist:
            self.page.select_option("#assist", assist)
        self.press("Close")

    def tile(self, cell):
        return self.page.locator(f'#board [aria-label^="{cell[0]},{cell[1]}:"]')

    def shows(self, cell, words):
        """Wait until a screen reader would say this of the cell."""
        self.page.locator(f'#board [aria-label^="{cell[0]},{cell[1]}: {words}"]').wait_for()

    def cells(self, selector):
        labels = self.page.locator(f"#board {selector}").evaluate_all(
            "tiles => tiles.map(tile => tile.ariaLabel)"
        )
        return sorted(tuple(map(int, label.partition(":")[0].split(","))) for label in labels)

    def centre(self, cell):
        box = self.tile(cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, cell):
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(
            *self.centre(cell)
        )

    def open(self, *cells):
        for cell in cells:
            self.tap(cell)
            self.tile(cell).and_(self.page.locator(":not(.closed), .hit")).wait_for()

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def hold(self, cell, until="flagged"):
        self.touch("touchStart", self.centre(cell))
        self.shows(cell, until)
        self.touch("touchEnd")
