"""The player's page on a slow phone: the size of a first visit, and the time to answer a finger."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.figure import Figure
from tests.browser import chromium
from tests.terminal.seeded import Known
from tests.web.visitors import Site

SLOWDOWN = 4
PRESS_SECONDS, PAUSE_SECONDS = 0.06, 0.25
LARGEST = "200x200/8000"
# Times each gesture from its event until the frame after the one that shows its effect.
STOPWATCH = """() => {
  window.times = [];
  let began = null;
  const afterPaint = (from) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => times.push(performance.now() - from);
    channel.port2.postMessage(0);
  });
  addEventListener("pointerup", (event) => (began = event.timeStamp), true);
  addEventListener("pointermove", (event) => afterPaint(event.timeStamp), true);
  new MutationObserver((changes) => {
    if (began === null || changes.every(({ target }) => target.matches(".closed"))) return;
    afterPaint(began);
    began = null;
  }).observe(board, { subtree: true, attributeFilter: ["class"] });
}"""
RECEIVED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .map((entry) => [entry.transferSize, entry.decodedBodySize])"""


def slowed(site, level):
    phone = site.alone(level)
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    phone.page.evaluate(STOPWATCH)
    return phone


def timed(phone):
    phone.page.wait_for_timeout(500)
    times = phone.page.evaluate("times.splice(0)")
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms of {len(times)}"


def taps(phone, level, centre, count):
    """Open the safe cells that are nearest to the middle, which are in view."""
    safe = Known(level, centre).safe
    safe.sort(key=lambda cell: max(abs(cell[0] - centre[0]), abs(cell[1] - centre[1])))
    for cell in safe[:count]:
        if "closed" in phone.tile(cell).get_attribute("class"):
            # Nothing looks at the page meanwhile, since that would take its slowed CPU.
            phone.touch("touchStart", phone.centre(cell))
            time.sleep(PRESS_SECONDS)
            phone.touch("touchEnd")
            time.sleep(PAUSE_SECONDS)
    return timed(phone)


def drag(phone):
    phone.touch("touchStart", (370, 600))
    for step in range(1, 36):
        phone.touch("touchMove", (370 - 10 * step, 600 - 12 * step))
    phone.touch("touchEnd")
    return timed(phone)


def measure(scale):
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Site(browser, Path(folder)) as site,
    ):
        phone = slowed(site, "expert")
        sent, unpacked = map(sum, zip(*phone.page.evaluate(RECEIVED), strict=True))
        size = f"{sent / 1000:.0f} kB ({unpacked / 1000:.0f} kB unpacked)"
        yield Figure("A first visit to the player's page", size, "target: under 150 kB")
        slow = f"with the CPU slowed {SLOWDOWN} times"
        answered = taps(phone, "expert", (15, 8), round(120 * min(scale, 1)))
        yield Figure(f"From a tap to the screen on `expert`, {slow}", answered, "target: 100 ms")
        phone = slowed(site, LARGEST)
        yield Figure(
            "The same on 200x200", taps(phone, LARGEST, (100, 100), round(90 * min(scale, 1)))
        )
        yield Figure("From a drag to the screen on 200x200", drag(phone))
