"""What practised players use: chords, the held button, and their figures."""

import json
import re

import pytest
import trio

from arena import analyze
from arena.game import Rules, fewest_clicks, neighbours
from arena.storage.directories import data_directory
from arena.terminal.board.pointer import HOLD_SECONDS
from arena.terminal.player_profile import Games, Profile
from arena.terminal.window import Gesture, Mouse
from tests.terminal.desk import CENTRE, EASY, playing, set_up, solo
from tests.terminal.test_solo import MINE, marked

NEEDED = fewest_clicks(EASY.level, EASY.mines)


def chordable(desk):
    """A 1, its mine, and the closed cells beside it that are safe."""
    for cell in desk.cells_showing("1"):
        closed = [near for near in neighbours(*cell, 9, 9) if not desk.is_open(near)]
        (mine,) = set(closed) & set(EASY.mines)
        if len(closed) > 1 and mine in analyze(desk.view(mines=10)).mines:
            return cell, mine, [near for near in closed if near != mine]
    raise AssertionError(desk.text)


async def by_click(desk, spot):
    await desk.click(spot)


async def by_key(desk, spot):
    await desk.click(spot, Gesture.RIGHT_PRESS)  # That only moves the cursor.
    await desk.press(" ")


async def by_middle_button(desk, spot):
    await desk.click(spot, Gesture.MIDDLE_PRESS)


async def by_both_buttons(desk, spot):
    await desk.mouse(Gesture.LEFT_PRESS, spot)
    await desk.click(spot, Gesture.RIGHT_PRESS)


async def by_slow_click_in_flag_mode(desk, spot):
    await desk.press("m")
    await desk.mouse(Gesture.LEFT_PRESS, spot)
    await desk.mouse(Gesture.RELEASE, spot, later=HOLD_SECONDS)


@pytest.mark.parametrize(
    "chord", [by_click, by_key, by_middle_button, by_both_buttons, by_slow_click_in_flag_mode]
)
async def test_a_number_whose_flags_match_opens_its_other_neighbours(chord):
    async with solo(click_chords=chord in (by_click, by_slow_click_in_flag_mode)) as desk:
        number, mine, others = chordable(desk)
        await marked(desk, mine, "⚑")
        await chord(desk, desk.spot(number))
        await desk.wait(lambda: all(map(desk.is_open, others)))
        assert desk.shows(":-)")


async def test_a_left_click_on_a_number_is_harmless_until_the_setting_is_on():
    async with solo() as desk:
        number, _, others = chordable(desk)
        await marked(desk, others[0], "⚑")
        await desk.click(desk.spot(number))
        await marked(desk, others[0], "?")  # The click went before this.
        assert desk.shows(":-)")
        await desk.press("s", *["down"] * 5, " ", "enter")
        await desk.click(desk.spot(number))
        await desk.sees("that 1 has 0")


async def test_a_capital_f_flags_too():
    async with solo() as desk:
        await desk.press("H", "K", "F")
        await desk.wait(lambda: desk.label((0, 0)) == "⚑")


async def test_too_few_or_too_many_flags_open_nothing():
    async with solo(click_chords=True) as desk:
        number, mine, others = chordable(desk)
        closed = len(desk.cells_showing("·"))
        await desk.click(desk.spot(number))
        await desk.sees("that 1 has 0")
        await marked(desk, mine, "⚑")
        await marked(desk, others[0], "⚑")
        await desk.click(desk.spot(number))
        await desk.sees("that 1 has 2")
        assert len(desk.cells_showing("·")) == closed - 2


async def test_guard_asks_before_a_chord_on_a_wrong_flag_which_then_loses():
    async with solo(assist="guard", click_chords=True) as desk:
        number, mine, others = chordable(desk)
        await marked(desk, others[0], "⚑")
        await desk.click(desk.spot(number))
        await desk.sees("a cell of that chord is certainly a mine")
        assert not any(map(desk.is_open, others))
        await desk.press("y")
        await desk.sees("You hit a mine")
        assert desk.cells_showing("✹") == [mine]


async def test_a_held_cell_fills_up_and_then_shows_its_flag(mock_clock):
    mock_clock.rate = 1
    async with solo() as desk:
        mock_clock.rate = 0
        desk.window.feed(Mouse(Gesture.LEFT_PRESS, *desk.spot(MINE), trio.current_time()))
        await trio.testing.wait_all_tasks_blocked()
        assert desk.label(MINE) == "·"
        mock_clock.jump(HOLD_SECONDS / 3)
        shown = []
        while (label := desk.label(MINE)) != "⚑":
            assert desk.shows("Hold to mark ━")
            shown.append(label)
            mock_clock.jump(HOLD_SECONDS / 8)
        mock_clock.rate = 1
    assert shown == sorted(shown)
    assert len(set(shown)) > 2


async def test_a_win_shows_its_figures_and_clicks_outlast_the_menu():
    async with solo() as desk:
        await desk.click(desk.spot(CENTRE), Gesture.MIDDLE_PRESS)
        await desk.press("esc", "c")
        for cell in NEEDED:
            if not desk.is_open(cell):
                await desk.open(cell)
        await desk.sees("Cleared in")
        seconds = float(re.search(r"Cleared in (\S+) s", desk.text)[1])
        await desk.press("j")
        efficiency = f"{len(NEEDED) / (len(NEEDED) + 1):.0%} efficiency"
        assert all(map(desk.shows, [f"3BV {len(NEEDED)},", efficiency, "Won 1 of 1."]))
        rate = float(re.search(r"(\S+) 3BV/s", desk.text)[1])
        assert len(NEEDED) / rate == pytest.approx(seconds, rel=0.05, abs=0.01)


async def test_a_loss_is_measured_by_the_3bv_that_was_done():
    async with solo() as desk:
        await desk.open(MINE)
        await desk.sees("You hit a mine")
        await desk.press("j")
        assert all(map(desk.shows, [f"3BV 1 of {len(NEEDED)},", "50% efficiency", "Won 0 of 1."]))


async def test_a_game_whose_clicks_were_not_kept_has_no_efficiency():
    async with solo():
        seat = data_directory() / "solo-seats" / "private.json"
        during_play = seat.read_bytes()
    seat.write_bytes(during_play)
    async with playing() as desk:
        await desk.press("c")
        await desk.open(MINE)
        await desk.sees("You hit a mine")
        await desk.press("j")
        assert (desk.shows("3BV/s"), desk.shows("efficiency")) == (True, False)


async def test_a_game_counts_as_played_once_if_it_had_an_open_cell():
    async with solo() as desk:
        await desk.press("r", "r")
        await desk.open(CENTRE)
        await desk.open(MINE)
        await desk.sees("You hit a mine")
        await desk.press("r", "esc", "t")
        assert desk.shows("easy, beginner - - 2 0")


def test_counting_a_game_keeps_the_times_of_a_file_that_had_no_counts():
    path = data_directory() / "best-times.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"format": 1, "unaided": {"9x9/10": 7.5}, "assisted": {}}))
    Profile(pytest.fail).note_game(Rules(), won=True)
    times = Profile(pytest.fail).best_times
    assert (times.unaided, times.games) == ({"9x9/10": 7.5}, {"9x9/10": Games(1, 1)})


async def test_a_click_closes_the_help_or_presses_the_key_that_it_names():
    set_up()
    async with playing() as desk:
        await desk.press("?")
        await desk.click(desk.where("restart (solo)"))
        assert desk.shows("How to play")  # The menu has no game to restart.
        await desk.click(desk.where("Close"))
        await desk.press("n")
        await desk.click(desk.where("? help"))
        await desk.click(desk.where("next assist"))
        assert desk.shows("assist: guard")
