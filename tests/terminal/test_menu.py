"""The menu and its dialogs."""

import pytest

from arena.game import Rules
from arena.server.store import SERVER_DATA
from arena.storage.directories import config_directory, solo_directory
from arena.terminal.player_profile import Profile
from tests.terminal.desk import CENTRE, EASY, playing, set_up, solo

TIPS = [
    "Work from the edge of the open area",
    "exactly that many closed neighbours has found its mines",
    "mines are all flagged frees its other neighbours",
    "two-way doubt under question marks",
    "take the lowest risk",
]


async def test_the_menu_offers_everything_but_continue_at_first():
    async with playing() as desk:
        for entry in [
            "New game",
            "Level",
            "Open a room",
            "Join a room",
            "Best times",
            "Settings",
            "Help",
        ]:
            assert desk.shows(entry)
        assert not desk.shows("Continue")


async def test_help_opens_by_itself_before_the_very_first_game_only():
    async with playing() as desk:
        await desk.press("enter")
        assert all(map(desk.shows, ["Opening a mine loses", "Space Enter", *TIPS]))
        await desk.press("esc")
        assert desk.shows("Open any cell")
    async with playing() as desk:
        await desk.press("n")
        assert desk.shows("Open any cell")


async def test_escape_closes_a_dialog_then_leaves_the_game_then_quits():
    async with solo() as desk:
        await desk.press("?")
        assert desk.shows("How to play")
        await desk.press("esc")
        assert desk.is_open(CENTRE)
        await desk.press("esc")
        assert desk.shows("Continue")
        await desk.press("esc")
        assert desk.ended


async def test_a_click_chooses_from_the_menu():
    async with playing() as desk:
        await desk.click(desk.where("Help"))
        assert desk.shows("How to play")


async def test_a_short_window_scrolls_the_help_to_its_last_tip():
    async with playing(size=(40, 12)) as desk:
        await desk.press("?")
        assert desk.shows("▼ more")
        assert not desk.shows(TIPS[-1])
        await desk.press(*["page down"] * 4)
        assert desk.shows(TIPS[-1])


async def test_a_new_level_applies_from_the_next_new_game():
    async with solo() as desk:
        await desk.press("esc", "l", "6", "c")
        assert desk.shows("─ easy ─")
        await desk.press("esc", "n")
        assert desk.shows("─ expert ─")


async def test_a_custom_level_is_refused_with_the_reason_until_it_is_right():
    set_up()
    async with playing() as desk:
        await desk.press("l", "c", "ctrl u", *"5x5/20", "enter")
        assert desk.shows("Mines must be from 1 to 16")
        await desk.press("backspace", "enter", "n")
        assert desk.shows("─ 5x5/2 ─")


async def test_each_level_keeps_its_own_best_time():
    async with solo() as desk:
        await desk.clear(EASY)
        await desk.sees("A new best time!")
    async with playing() as desk:
        await desk.press("t")
        rows = {line.split()[1]: line for line in desk.text.splitlines() if "│" in line}
        assert " s " in rows["easy,"]
        assert " s " not in rows["expert"]


async def test_a_time_without_guessing_is_listed_under_its_level_and_not_as_a_classic_one():
    Profile(pytest.fail).note_time(Rules(safe_start=True, no_guess=True), 4.5, assisted=False)
    async with playing() as desk:
        await desk.press("t")
        assert desk.shows("easy, beginner - - 0 0")
        assert desk.shows("safe start, no guessing 4.50 s - 0 0")


async def test_settings_are_remembered():
    async with playing() as desk:
        await desk.press(
            "s", "right", "down", "down", "down", " ", "down", "ctrl u", *"bo", "enter"
        )
    async with playing() as desk:
        await desk.press("s")
        assert all(map(desk.shows, ["◀ guard ▶", "No guessing on", "Name bo"]))


async def test_no_guessing_is_refused_on_a_level_too_dense_for_it():
    set_up(level="9x9/60")
    async with playing() as desk:
        await desk.press("s", "down", "down", "down", " ", "enter")
        assert desk.shows("would take too long to deal")


async def test_damaged_settings_are_reported_and_the_game_goes_on():
    set_up(level="enormous")
    before = (config_directory() / "settings.json").read_bytes()
    async with playing() as desk:
        assert desk.shows("settings.json is damaged")
        await desk.press("n", "esc")
        await desk.open(CENTRE)
        assert desk.is_open(CENTRE)
    assert (config_directory() / "settings.json").read_bytes() == before


async def test_a_second_program_explains_itself_and_leaves_the_saved_game_alone():
    async with solo() as first:
        board = first.labels()
        async with playing() as second:
            assert second.shows("Another arena play is running")
            await second.press("enter")
            assert second.shows("not saved")
            await second.press("n")
            await second.open((0, 0))
    async with playing() as desk:
        await desk.press("c")
        assert desk.labels() == board


async def test_a_damaged_database_is_reported_and_play_goes_on_unsaved():
    set_up()
    solo_directory().mkdir(parents=True)
    (solo_directory() / SERVER_DATA.filename).write_bytes(b"not a database" * 100)
    async with playing() as desk:
        assert desk.shows("is damaged")
        await desk.press("enter", "n")
        assert desk.shows("Open any cell")


@pytest.mark.parametrize("size", [(1, 1), (29, 24), (30, 10), (33, 11), (200, 60)])
async def test_every_page_can_be_painted_at_any_size(size):
    async with solo(assist="best") as desk:
        for key in "?", "esc", "s", "esc", "+", "esc", "t", "esc", "b", "esc", "i", "esc":
            await desk.press(key)
            desk.window.size = size
            assert {len(row) for row in desk.grid} == {size[0]}
            desk.window.size = 80, 24
