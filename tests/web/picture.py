"""Make the picture of the player's page in the README: `python -m tests.web.picture`."""

import tempfile
from base64 import b64encode
from pathlib import Path

from tests.browser import chromium
from tests.terminal.seeded import Known
from tests.web.visitors import ROOT, Site

PICTURE = ROOT / "docs/phones.png"
LEVEL = "10x13/20"
STYLE = "img { width: 260px; margin: 8px; border: 6px solid #39415c; border-radius: 24px }"


def screens(site):
    """The menu, a race, and a hint."""
    dark = {"color_scheme": "dark", "device_scale_factor": 2}
    yield site.visit(device=site.device(**dark)).page.screenshot()

    race, ada = Known(LEVEL), site.host("Ada", site.device(**dark), level=LEVEL)
    others = [site.guest(ada.code, name) for name in ("Grace", "Linus", "Mei")]
    ada.press("Start the race")
    for racer, moves in zip([ada, *others], [22, 30, 4, 10], strict=True):
        racer.open(*race.solution[:moves])
    others[1].open(race.mines[0])
    opened = ada.cells(":not(.closed)")
    for x, y in [(x, y) for x, y in race.mines if {(x - 1, y), (x, y - 1)} <= set(opened)]:
        ada.hold((x, y))
    ada.sees("out")
    yield ada.page.screenshot(animations="disabled")

    alone = site.alone(LEVEL, site.device(device_scale_factor=2))
    alone.open((5, 6))
    alone.press("Hint", "Next step")
    yield alone.page.screenshot()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Site(browser, Path(folder)) as site,
    ):
        images = [
            f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in screens(site)
        ]
        page = browser.new_page(viewport={"width": 880, "height": 100}, device_scale_factor=1.5)
        page.set_content(f"<style>{STYLE}</style>{''.join(images)}")
        page.screenshot(path=PICTURE, full_page=True, omit_background=True)
