"""Make docs/play.svg from the real screen: python -m tests.terminal.picture."""

from tests.terminal.assisted_game import assisted_game, settle
from tests.terminal.emulator import RIGHT, ROOT
from tests.terminal.svg import to_svg

OPENS = 85

if __name__ == "__main__":
    with assisted_game("expert", size=(96, 23)) as term:
        term.level_size = 30, 16
        for opened in range(OPENS):
            if opened == OPENS - 12:  # Leave the latest proven mines unflagged, to show both.
                for cell in term.cells_showing("!"):
                    term.click(*term.spot(cell), RIGHT)
            for key in "tab", " ":
                term.press(key)
                settle(term)
        term.press("tab")
        settle(term)
        (ROOT / "docs" / "play.svg").write_text(
            to_svg(term.screen, "arena play: expert, with the Best assist"), encoding="utf-8"
        )
