"""What the browser keeps. Add a sample for each new format, and never regenerate one."""

import json

import pytest

from tests.web.visitors import ROOT

pytestmark = pytest.mark.chromium

KEY = "minesweeper-arena /"
SAMPLE = (ROOT / "tests/samples/browser-1.json").read_text()


def with_stored(site, text):
    visitor = site.visit()
    visitor.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    visitor.page.reload()
    return visitor


def kept(visitor, key=KEY):
    return visitor.page.evaluate("key => localStorage.getItem(key)", key)


def test_the_first_format_still_opens(site):
    phone = with_stored(site, SAMPLE)
    phone.sees("Back to room K7QM3X")
    assert phone.page.input_value("#solo-level-width") == "20"
    phone.press("Best times")
    assert phone.page.locator("#times tr").all_inner_texts() == [
        "easy\tclassic\t12.50 s",
        "expert\tno guessing, assisted\t201.25 s",
    ]
    phone.press("Close")
    phone.settle(noGuess=True)
    assert json.loads(kept(phone)) == json.loads(SAMPLE) | {"noGuess": True}
    phone.press("Continue expert")
    phone.sees("The server no longer has your saved game, so here is a new one.")
    phone.sees("20x12/40")


def test_data_from_a_newer_release_is_left_as_it_is(site):
    newer = '{"format": 2, "times": "elsewhere"}'
    phone = with_stored(site, newer)
    phone.sees("from a newer arena")
    phone.press("New game", "Got it")
    phone.open((4, 4))
    assert kept(phone) == newer


@pytest.mark.parametrize("damaged", [SAMPLE[:99], "null", '{"format": 1, "times": [null]}'])
def test_damaged_data_is_set_aside(site, damaged):
    phone = with_stored(site, damaged)
    phone.settle(noGuess=True)
    assert (kept(phone, f"{KEY} damaged"), json.loads(kept(phone))["noGuess"]) == (damaged, True)


def test_a_browser_that_refuses_storage_is_told_so_and_can_play(site):
    device = site.device()
    device.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    site.visit(device=device).sees("does not let the page save")
    site.alone(device=device).open((4, 4))


def test_two_tabs_keep_each_others_changes(site):
    device = site.device()
    one, other = site.visit(device=device), site.visit(device=device)
    one.settle(noGuess=True)
    other.settle(safeStart=True)
    assert json.loads(kept(other)).items() >= {"noGuess": True, "safeStart": True}.items()
