"""Fingers, a mouse, keys and a screen reader on the player's board."""

import pytest

from tests.browser import fits_its_window
from tests.terminal.seeded import Known
from tests.web.visitors import DESK

pytestmark = pytest.mark.chromium

CENTRE = 4, 4
EASY = Known("easy", CENTRE)
# Once the centre is open, the 1 at 3,3 has its mine at 2,4, and 2,2 beside it is safe.
NUMBER, MINE, SAFE, FAR_MINE = (3, 3), (2, 4), (2, 2), (6, 0)


@pytest.fixture
def phone(site):
    visitor = site.alone()
    visitor.open(CENTRE)
    return visitor


def test_holding_fills_a_ring_vibrates_and_cycles_the_mark(phone):
    phone.page.evaluate("buzzes = 0; navigator.vibrate = () => buzzes++; 0")
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(60)
    phone.touch("touchStart", phone.centre(MINE))
    phone.page.locator("#ring").wait_for()
    assert phone.page.get_attribute("#face", "data-mood") == "tense"
    phone.page.clock.resume()
    phone.shows(MINE, "flagged")
    phone.touch("touchEnd")
    assert (phone.page.inner_text("#counter"), phone.page.evaluate("buzzes")) == ("9", 1)
    phone.tap(MINE)
    phone.sees("That cell is flagged")
    phone.hold(MINE, "question mark")
    phone.settle(questionMarks=False)
    phone.shows(MINE, "closed")
    phone.hold(MINE)
    phone.hold(MINE, "closed")


def test_a_tap_on_a_number_chords_only_once_that_is_switched_on(phone):
    phone.hold(MINE)
    phone.tap(NUMBER)
    phone.hold(FAR_MINE)
    assert SAFE in phone.cells(".closed")
    phone.settle(tapChords=True)
    phone.tap(NUMBER)
    phone.tile(SAFE).and_(phone.page.locator(":not(.closed)")).wait_for()
    phone.tap((3, 6))
    phone.sees("A chord needs as many flags as its number: that 2 has 0.")


def test_two_fingers_zoom_and_one_drags_and_neither_opens_or_marks(phone):
    closed, side = phone.cells(".closed"), phone.tile(MINE).bounding_box()["width"]
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(60)
    (x, y), other = phone.centre(SAFE), phone.centre((5, 1))
    phone.touch("touchStart", (x, y))
    phone.touch("touchStart", (x, y), other)
    phone.page.clock.run_for(1000)
    for spread in range(10, 60, 10):
        phone.touch("touchMove", (x - spread, y), (other[0] + spread, other[1]))
    phone.touch("touchEnd")
    assert phone.tile(MINE).bounding_box()["width"] > 1.5 * side
    assert phone.page.is_visible("#more-right")

    x, y = phone.centre(SAFE)
    phone.touch("touchStart", (x, y))
    phone.touch("touchMove", (x - 40, y))
    phone.page.clock.run_for(1000)
    phone.touch("touchEnd")
    assert phone.centre(SAFE)[0] == pytest.approx(x - 40, abs=2)

    phone.page.clock.resume()
    phone.hold((4, 1))  # Moves are made in order, so any other would have come first.
    assert (phone.cells(".closed"), phone.cells(".flag")) == (closed, [(4, 1)])


def test_the_switch_makes_a_tap_mark(phone):
    phone.press("Flag mode")
    phone.tap(MINE)
    phone.shows(MINE, "flagged")
    phone.press("Flag mode")
    phone.open(SAFE)


@pytest.mark.parametrize("chord", [["middle"], ["left", "right"]])
def test_a_mouse_marks_with_the_right_button_and_chords_with_the_middle_or_both(site, chord):
    desk = site.alone(device=site.device(DESK))
    mouse = desk.page.mouse
    desk.open(CENTRE)
    mouse.click(*desk.centre(MINE), button="right")
    desk.shows(MINE, "flagged")
    mouse.move(*desk.centre(NUMBER))
    for move in mouse.down, mouse.up:
        for button in chord:
            move(button=button)
    desk.tile(SAFE).and_(desk.page.locator(":not(.closed)")).wait_for()


def test_a_game_is_played_by_keys_alone_and_a_screen_reader_is_told_of_it(site):
    desk = site.visit(device=site.device(DESK))
    while desk.page.evaluate("document.activeElement.textContent") != "New game":
        desk.keys("Tab")
    desk.keys("Enter")
    desk.sees("When you must guess, take the lowest risk.")
    desk.keys("Escape")
    desk.sees("Open any cell")
    desk.keys("Space")
    desk.sees("4,4 is 0. 28 cells opened.")
    desk.keys("h", "ArrowLeft", "f")
    desk.shows(MINE, "flagged")
    active = desk.page.evaluate("document.activeElement.getAttribute('aria-activedescendant')")
    assert desk.page.get_attribute(f"#{active}", "aria-label") == "2,4: flagged"
    desk.keys("Shift+ArrowUp", "l", "l", "l", "l", "Enter")
    desk.sees("You hit a mine")
    desk.keys("r")
    desk.sees("Open any cell")
    desk.keys("?", "Escape")
    assert desk.page.is_visible("#board")
    desk.keys("Escape")
    desk.sees("Continue easy")


def test_a_screen_reader_can_press_a_cell_with_no_pointer(site):
    phone = site.alone()
    phone.page.get_by_role("button", name="4,4: closed").dispatch_event("click")
    phone.shows(NUMBER, "1")


@pytest.mark.parametrize("size", [(320, 568), (390, 760), (667, 375)])
def test_expert_can_be_tapped_on_a_phone_either_way_up(site, size):
    phone = site.alone("expert", site.device(viewport={"width": size[0], "height": size[1]}))
    assert fits_its_window(phone.page)
    assert phone.tile((15, 8)).bounding_box()["width"] >= 22
    phone.open((15, 8))
    phone.press("Assist: off", "Assist: guard")
    for button in phone.page.locator("#game button:visible").all():
        box = button.bounding_box()
        assert box["x"] + box["width"] <= size[0]
        assert box["y"] + box["height"] <= size[1]
        assert button.evaluate("button => button.scrollWidth <= button.clientWidth")


def test_the_largest_board_has_tiles_only_near_the_view_and_its_far_corner_is_reached(site):
    desk = site.alone("200x200/8000", site.device(DESK))
    desk.open((100, 100))
    desk.keys(*["Shift+L", "Shift+J"] * 20, "f")
    desk.shows((199, 199), "flagged")
    desk.keys(*["-"] * 10)
    assert desk.page.locator("#board .cell").count() < 4000
    desk.page.mouse.click(*desk.centre((198, 199)), button="right")
    desk.shows((198, 199), "flagged")
