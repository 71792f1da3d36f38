"""Text, tiles and the viewport."""

from types import SimpleNamespace

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from urwid import calc_width

from arena.client import alongside
from arena.game.status import Mark, Status
from arena.terminal.board.picture import Picture
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing import style
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.text import columns, fit
from arena.terminal.game.animation import EndAnimation
from arena.terminal.window import Window

MIXED = st.text("a地e\u0301\x1b", max_size=8)


@given(st.lists(st.tuples(st.integers(-6, 12), MIXED)))
def test_a_row_keeps_its_width_however_wide_characters_are_covered_or_cut(writes):
    sheet = Sheet(10, 1)
    for x, text in writes:
        sheet.put(x, 0, text)
    row = "".join(sheet.chars[0])
    assert calc_width(row, 0, len(row)) == 10


@given(MIXED, st.integers(0, 12))
def test_fitted_text_is_exactly_as_wide_as_asked(text, width):
    assert len(columns(fit(text, width))) == width


def test_an_escape_sequence_is_shown_and_not_obeyed():
    sheet = Sheet(7, 1)
    sheet.put(0, 0, "\x1b[2J")
    assert "".join(sheet.chars[0]) == "\\x1b[2J"


def test_each_digit_has_its_own_colour_from_blue_to_pale():
    inks = [Picture(["12345678"]).tile((x, 0)).style.ink for x in range(8)]
    assert (inks[0], inks[-1]) == (style.BLUE, style.PALE)
    assert len({ink.shade for ink in inks}) == len({ink.basic for ink in inks}) == 8


def test_no_two_kinds_of_cell_differ_by_colour_alone():
    marks = {(1, 0): Mark.FLAG, (2, 0): Mark.QUESTION}
    playing = Picture(["0HHHHHH7H"], marks, (3, 0), [(4, 0)], [(5, 0)], odds=[[None] * 8 + [0.07]])
    lost = Picture(["HHH"], marks, mines=[(0, 0), (2, 0)], hit=(0, 0))
    labels = [p.tile((x, 0)).label for p in (playing, lost) for x in range(len(p.rows[0]))]
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize(("risk", "label"), [(0.001, "01"), (0.999, "99")])
def test_an_unproven_cell_never_reads_as_certain(risk, label):
    assert Picture(["H"], odds=[[risk]]).tile((0, 0)).label == label


def test_a_tall_board_lies_sideways_and_the_keys_follow_the_screen():
    viewport = Viewport(16, 30, (0, 0))
    viewport.fit(Rect(0, 0, 60, 18))
    viewport.move(1, 0)
    assert viewport.cursor == (0, 1) == viewport.cell_at(viewport.area.left + 2, viewport.area.top)


@given(
    st.tuples(st.integers(4, 200), st.integers(4, 200)),
    st.lists(
        st.tuples(
            st.sampled_from(["move", "scroll", "zoom", "resize"]), *[st.integers(-60, 60)] * 2
        )
    ),
)
def test_the_cursor_is_always_in_view(size, actions):
    viewport, space = Viewport(*size, (0, 0)), Rect(0, 0, 78, 18)
    for action, a, b in actions:
        if action == "zoom":
            viewport.change_zoom(1 if a > 0 else -1)
        elif action == "resize":
            space = Rect(0, 0, abs(a) + 1, abs(b) + 1)
        else:
            getattr(viewport, action)(a, b)
        viewport.fit(space)
        assert viewport.places.holds(*viewport.turn(viewport.cursor))


async def frames_of_animation(status, look):
    """What `look` sees at each tenth of a second, until the animation ends by itself."""
    state = SimpleNamespace(status=Status.PLAYING)
    animation, frames = EndAnimation(Window(), state), []
    state.status = status
    async with alongside(animation.run):
        while animation.running:
            await trio.sleep(0.1)
            frames.append(look(animation))
    return frames


async def test_the_mine_that_was_hit_flickers_and_then_stays_lit(autojump_clock):
    frames = await frames_of_animation(Status.EXPLODED, lambda f: f.hit_is_lit(trio.current_time()))
    assert (frames.count(False) > 2, frames[-1]) == (True, True)


async def test_green_code_rains_on_a_win_and_then_clears(autojump_clock):
    def green_drops(animation):
        sheet = Sheet(80, 24, now=trio.current_time())
        animation.paint(sheet, sheet.area)
        return sum(look.ink == style.GREEN for row in sheet.styles for look in row)

    frames = await frames_of_animation(Status.CLEARED, green_drops)
    assert (max(frames) > 100, frames[-1]) == (True, 0)
