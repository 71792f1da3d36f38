"""A solo game, by keys and by mouse."""

import shutil

import pytest
import trio

from arena.game.level import LEVELS
from arena.hosting.private_servers import PrivateServers
from arena.storage.directories import solo_directory
from arena.terminal.board.pointer import HOLD_SECONDS
from arena.terminal.drawing import style
from arena.terminal.window import Gesture
from tests.terminal.desk import CENTRE, EASY, playing, set_up, solo

MINE = EASY.mines[0]


async def marked(desk, cell, label):
    await desk.click(desk.spot(cell), Gesture.RIGHT_PRESS)
    await desk.wait(lambda: desk.label(cell) == label)


def closed_safe(desk):
    return next(cell for cell in EASY.safe if not desk.is_open(cell))


async def test_arrows_and_letters_move_the_cursor_and_stop_at_the_edge():
    async with solo() as desk:
        await desk.press("left", "h", "up", "k", "k")
        assert desk.cursor == (2, 1)
        await desk.press("right", "l", "down", "j", "L", "L")
        assert desk.cursor == (8, 3)


@pytest.mark.parametrize("key", [" ", "enter"])
async def test_space_or_enter_opens_the_first_cell_and_an_area_with_it(key):
    set_up()
    async with playing() as desk:
        await desk.press("n", key)
        await desk.wait(lambda: desk.is_open(CENTRE))
        assert all(desk.is_open((x, y)) for x in (3, 4, 5) for y in (3, 4, 5))


async def test_safe_start_begins_with_an_area_open():
    set_up(safe_start=True)
    async with playing() as desk:
        await desk.press("n")
        assert len(desk.cells_showing("·")) <= 81 - 9


async def test_the_no_guess_setting_reaches_the_server(worker):
    async with solo(no_guess=True):
        assert worker.jobs == 1  # Only such a board is dealt by a worker.


async def test_marks_cycle_and_only_flags_count():
    async with solo() as desk:
        await marked(desk, MINE, "⚑")
        assert desk.shows("⚑ 9 ")
        await desk.press("f")
        await desk.wait(lambda: desk.label(MINE) == "?")
        assert desk.shows("⚑ 10 ")
        await marked(desk, MINE, "·")


async def test_a_flagged_cell_says_why_it_will_not_open():
    async with solo() as desk:
        await marked(desk, MINE, "⚑")
        await desk.press(" ")
        await desk.sees("That cell is flagged")
        assert desk.shows(":-)")


async def test_switching_question_marks_off_erases_them_and_shortens_the_cycle():
    async with solo() as desk:
        await marked(desk, MINE, "⚑")
        await marked(desk, MINE, "?")
        await desk.press("s", "down", " ", "enter")
        await desk.wait(lambda: desk.label(MINE) == "·")
        await marked(desk, MINE, "⚑")
        await marked(desk, MINE, "·")


async def test_in_flag_mode_a_left_click_marks():
    async with solo() as desk:
        await desk.click(desk.where("[open]"))
        assert desk.shows("[flag]")
        await desk.click(desk.spot(MINE))
        await desk.sees("⚑ 9 ")


async def test_the_face_is_tense_while_a_button_is_held_and_a_long_hold_marks():
    async with solo() as desk:
        await desk.mouse(Gesture.LEFT_PRESS, desk.spot(MINE))
        assert desk.shows(":-O")
        await desk.mouse(Gesture.RELEASE, desk.spot(MINE), later=HOLD_SECONDS)
        await desk.sees("⚑ 9 ", ":-)")


@pytest.mark.parametrize("button", [Gesture.LEFT_PRESS, Gesture.RIGHT_PRESS])
async def test_dragging_scrolls_and_neither_opens_nor_marks(button):
    set_up(level="60x60/300")
    async with playing() as desk:
        await desk.press("n")
        assert desk.shows("◀")
        await desk.mouse(button, (4, 10))
        await desk.mouse(Gesture.DRAG, (70, 10))
        await desk.mouse(Gesture.RELEASE, (70, 10), later=HOLD_SECONDS)
        assert not desk.shows("◀")
        await desk.press("esc", "c")
        assert all(map(desk.shows, ["Open any cell", "⚑ 300"]))


async def test_a_large_board_scrolls_with_the_cursor_and_says_where_there_is_more():
    set_up(level="60x60/300")
    async with playing() as desk:
        await desk.press("n", *"HK" * 6)
        assert [desk.shows(hint) for hint in "◀▲▶▼"] == [False, False, True, True]
        await desk.press(*"LJ" * 12)
        assert [desk.shows(hint) for hint in "◀▲▶▼"] == [True, True, False, False]


async def test_plus_and_minus_zoom():
    async with solo() as desk:

        def cell_width():
            return desk.spot((1, 0))[0] - desk.spot((0, 0))[0]

        await desk.press("-", "-")
        assert cell_width() == 2
        await desk.press("+")
        assert cell_width() == 3


@pytest.mark.parametrize("level", LEVELS)
async def test_every_level_is_all_in_view_at_80_by_24(level):
    set_up(level=level)
    async with playing() as desk:
        await desk.press("n")
        assert desk.text.count("·") == LEVELS[level].width * LEVELS[level].height
        assert all(map(desk.shows, [f"⚑ {LEVELS[level].mines}", ":-)", "0:00"]))


@pytest.mark.parametrize("how", ["key", "face"])
async def test_the_face_or_r_restarts_the_level(how):
    async with solo() as desk:
        await (desk.press("r") if how == "key" else desk.click(desk.where(":-)")))
        assert len(desk.cells_showing("·")) == 81


async def test_a_loss_shows_every_mine_the_one_hit_and_the_wrong_flags():
    async with solo() as desk:
        wrong = closed_safe(desk)
        await marked(desk, wrong, "⚑")
        await desk.open(MINE)
        await desk.sees("X-(", "You hit a mine")
        assert desk.cells_showing("✹") == [MINE]
        assert desk.cells_showing("✱") == EASY.mines[1:]
        assert desk.style(EASY.mines[1]).paper == style.BLOOD
        assert (desk.label(wrong), desk.style(wrong).effect) == ("✗", "strikethrough")


async def test_a_win_ends_by_offering_another_game():
    async with solo() as desk:
        await desk.clear(EASY)
        await desk.sees("B-)", "Cleared in")
        await desk.press("j")
        assert desk.shows("Another game?")
        await desk.press("enter")
        assert len(desk.cells_showing("·")) == 81


async def test_a_finished_game_is_not_offered_to_continue():
    async with solo() as desk:
        await desk.open(MINE)
        await desk.sees("You hit a mine")
        await desk.press("j", "esc")
        assert desk.shows("New game")
        assert not desk.shows("Continue")


async def test_a_mark_made_just_before_leaving_is_saved():
    async with solo() as desk:
        await desk.press("H", "K")
        corner = desk.label((0, 0))
        await desk.press("f", "esc", "c")
        assert (corner, desk.label((0, 0))) == ("·", "⚑")


async def test_the_clock_runs_in_the_game_and_stands_still_in_the_menu(mock_clock):
    mock_clock.rate = 1
    async with solo() as desk:
        mock_clock.jump(10)
        await desk.sees("0:1")
        await desk.press("esc")
        await trio.testing.wait_all_tasks_blocked(0.05)
        mock_clock.jump(3 * 365 * 86_400)
        await desk.press("c")
        assert desk.is_open(CENTRE)
        assert desk.shows(" 0:")


async def test_a_game_that_the_server_has_lost_is_explained():
    async with solo():
        pass
    shutil.rmtree(solo_directory())
    async with playing() as desk:
        await desk.press("c")
        assert desk.shows("no longer has that game")
        await desk.press("enter")
        assert not desk.shows("Continue")


async def test_a_game_on_another_server_leaves_the_private_one_alone():
    async with solo() as desk:
        board = desk.labels()
    async with PrivateServers().temporary_server() as server, playing(server=server) as desk:
        assert not desk.shows("Continue")
        await desk.press("n")
        await desk.press("f", "esc", "c")
        assert desk.shows("⚑ 9 ")
    async with playing() as desk:
        await desk.press("c")
        assert desk.labels() == board


async def test_no_key_reaches_a_board_that_the_window_is_too_small_to_show():
    async with solo() as desk:
        desk.window.size = 20, 5
        await desk.press("r")
        assert desk.shows("Too small")
        desk.window.size = 80, 24
        assert desk.is_open(CENTRE)
