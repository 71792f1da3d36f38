"""A proof beside a board, on a sheet with no terminal."""

from arena.game import Mark
from arena.terminal.board.explanation import Explanation, Slide
from arena.terminal.board.picture import Picture
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing.sheet import Sheet
from tests.terminal.reading import Reading


class Shown(Reading):
    def __init__(self, slides, size, marks=None):
        self.level_size = width, height = size
        self.explanation = Explanation(slides)
        self.viewport = Viewport(width, height, (0, 0))
        self._picture = Picture(["1" + "H" * (width - 1)] * height, marks or {})

    @property
    def grid(self):
        sheet = Sheet(80, 24)
        self.explanation.paint(sheet, self.viewport, self._picture, "", cursor=True)
        return sheet.chars


def test_on_expert_the_whole_board_shows_and_a_long_step_loses_no_word():
    words = [f"word{number}" for number in range(80)]
    shown = Shown([Slide("Why", " ".join(words), [(0, 15), (29, 0)], safe=[(29, 0)])], (30, 16))
    assert (shown.highlighted(), shown.label((29, 0))) == ({(0, 15), (29, 0)}, "✓")
    read = shown.beside_board.split()
    while shown.shows("i read on"):
        shown.explanation.advance()
        read += shown.beside_board.split()
    assert [word for word in read if word.startswith("word")] == words


def test_the_rulers_number_the_row_and_the_column_of_a_cell():
    shown = Shown([Slide("Why", "Because.")], (30, 16))
    x, y = shown.spot((12, 15))
    lines = shown.text.splitlines()
    assert (lines[y][:3], lines[y + 1][x : x + 2]) == ("15│", "12")


def test_a_flag_does_not_hide_what_a_step_proves():
    flags = dict.fromkeys([(1, 0), (1, 1)], Mark.FLAG)
    shown = Shown([Slide("Why", "Because.", [(1, 0)], safe=[(1, 0)])], (9, 9), flags)
    assert (shown.label((1, 0)), shown.label((1, 1))) == ("✓", "⚑")


def test_a_large_board_scrolls_to_each_step():
    shown = Shown([Slide("", "", [(90, 70), (91, 72)]), Slide("", "", [(5, 40)])], (100, 100))
    assert shown.text.count("·<") == 2
    shown.explanation.advance()
    assert shown.text.count("·<") == 1
    assert shown.viewport.places.holds(5, 40)


def test_a_board_that_is_turned_to_fit_says_which_way_x_runs():
    def says_so(size):
        return "turned: x" in Shown([Slide("Why", "Because.")], size).text

    assert (says_so((16, 30)), says_so((30, 16))) == (True, False)
