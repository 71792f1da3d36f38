"""Make the picture of a site in the README: `python -m tests.tournament.picture`."""

import tempfile
from pathlib import Path

import arena
from tests.benchmarks.luck import corner, endgame
from tests.browser import chromium, visited

PICTURE = Path(__file__).parents[2] / "docs/site.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        bots = ["lookahead", endgame, corner, "exact", "constraint"]
        arena.run_tournament(bots, boards=500, seed="picture", score="expected", html=folder)
        site = Path(folder).as_uri()
        with visited(browser, f"{site}/index.html", within=site, size=(900, 560)) as page:
            page.screenshot(path=PICTURE, full_page=True)
