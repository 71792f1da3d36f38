"""Layouts, as people really save them."""

import json
from contextlib import suppress
from random import Random

import pytest

from arena.formats import read_layouts
from arena.game import BadInput, Level, neighbours
from arena.referee import Layout, deal
from tests.formats.forms import GRID_FORMS, NUMBER_FORMS, SURROUNDINGS, damaged, lines, saved

LAYOUT = Layout(Level(5, 4, 2), (2, 0), ((0, 0), (4, 3)))
LINE = json.dumps({"width": 5, "height": 4, "start": [2, 0], "mines": [[4, 3], [0, 0]]})
MBF = bytes([5, 4, 0, 2, 4, 3, 0, 0])


def dealt(rng):
    """A few layouts whose first zero is their start."""
    sizes = [(rng.randint(4, 26), rng.randint(4, 13)) for _ in range(rng.randint(1, 3))]
    levels = [Level(width, height, rng.randint(1, width * height // 4)) for width, height in sizes]
    return [deal(rng.randbytes(8), level, (0, 0), no_guess=False) for level in levels]


def grid(layout, mine, safe):
    """With `safe` None, the other cells show their numbers."""
    size, mines = (layout.level.width, layout.level.height), set(layout.mines)

    def symbol(x, y):
        count = len(mines.intersection(neighbours(x, y, *size)))
        return mine if (x, y) in mines else str(count) if safe is None else safe

    return [[symbol(x, y) for x in range(size[0])] for y in range(size[1])]


def as_object(layout):
    return {"width": layout.level.width, "height": layout.level.height, "mines": layout.mines}


def as_mbf(layout):
    level = layout.level
    return bytes([level.width, level.height, *level.mines.to_bytes(2), *sum(layout.mines, ())])


def as_rawvf(layout):
    level = layout.level
    return (
        f"Player: ada\nWidth: {level.width}\nHeight: {level.height}\nMines: {level.mines}\n\n"
        f"Board:\n{lines(grid(layout, '*', '0'), '')}\nEvents:\n0.000 lc (8 8)\n"
    )


TEXT_FORMS = {
    "JSON lines": lambda layouts: "\n".join(json.dumps(as_object(one)) for one in layouts),
    "JSON array": lambda layouts: json.dumps(list(map(as_object, layouts))),
    "pretty array": lambda layouts: json.dumps(list(map(as_object, layouts)), indent=2),
    "pretty objects": lambda layouts: "\n".join(
        json.dumps(as_object(x), indent=2) for x in layouts
    ),
    "hex": lambda layouts: "\n".join(as_mbf(one).hex() for one in layouts),
    "spaced hex": lambda layouts: "\n\n".join(as_mbf(one).hex(" ").upper() for one in layouts),
    "wrapped hex": lambda layouts: b"".join(map(as_mbf, layouts)).hex("\n", -16),
    "RAWVF": lambda layouts: "\n".join(map(as_rawvf, layouts)),
}


@pytest.fixture
def read(tmp_path):
    def read(data, name="boards", start=None):
        (tmp_path / name).write_bytes(data)
        return read_layouts(tmp_path / name, start)

    return read


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_layouts_read_the_same_in_every_form(read, form):
    rng = Random(form)
    for _ in range(10):
        layouts = dealt(rng)
        text = rng.choice(["{}", "\n{}\n", "My best boards\n```\n{}\n```\n"])
        assert read(saved(text.format(TEXT_FORMS[form](layouts)), rng)) == layouts
        assert read(b"".join(map(as_mbf, layouts))) == layouts


@pytest.mark.parametrize("form", GRID_FORMS)
def test_grids_of_mines_read_the_same_in_every_form(read, form):
    rng = Random(form)
    for _ in range(10):
        layouts, symbols = dealt(rng), rng.choice(["*.", "*0", "x-", "#.", "10", ("*", None)])
        grids = [GRID_FORMS[form](grid(layout, *symbols)) for layout in layouts]
        between = "\n\nThe next\n\n" if form == "double-spaced" else "\n\n"
        text = rng.choice(SURROUNDINGS).format(between.join(grids))
        assert read(saved(text, rng)) == layouts, text


@pytest.mark.parametrize("form", NUMBER_FORMS)
def test_grids_of_numbers_read_the_same_in_every_form(read, form):
    rng = Random(form)
    for _ in range(10):
        layouts, symbols = dealt(rng), rng.choice(["10", ("-1", None), ("9", None)])
        grids = [[list(map(int, row)) for row in grid(layout, *symbols)] for layout in layouts]
        text = "\n\n".join(map(NUMBER_FORMS[form], grids))
        assert read(saved(text, rng)) == layouts, text


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_but_never_a_crash(read):
    rng, found = Random(1), 0
    for _ in range(300):
        layouts = dealt(rng)[:2]
        texts = [form(layouts) for form in rng.sample(list(TEXT_FORMS.values()), 1)]
        texts.append(rng.choice(list(GRID_FORMS.values()))(grid(layouts[0], "*", ".")))
        data = rng.choice([as_mbf(layouts[0]), *(saved(text, rng) for text in texts)])
        with suppress(BadInput):
            for layout in read(damaged(data, rng), rng.choice(["b.mbf", "b.txt"])):
                assert all(mine in layout.level for mine in layout.mines)
                found += 1
    assert 0 < found < 300


@pytest.mark.parametrize(
    "data",
    [
        LINE.encode(),
        LINE.replace("5", "5.0").encode(),
        LINE.replace("{", '{"note": "a } and a \\" in it", "more": {"a": 1}, ').encode(),
        MBF,
        f"\ufeff\nMy boards\n{LINE}".encode("utf-16-be"),
        b"5x4x2\n*....\n.....\n.....\n....*\n",
    ],
)
def test_a_layout_starts_where_it_is_told_or_else_on_the_first_zero(read, data):
    assert read(data) == [LAYOUT]
    assert read(data, start=(1, 1))[0].start == (1, 1)


def test_a_spaced_grid_whose_digits_would_make_a_layout_in_hex_is_still_a_grid(read):
    (layout,) = read(b"1 0 1 0\n0 0 0 1\n0 0 0 0\n0 0 0 0\n")
    assert (layout.level, layout.mines) == (Level(4, 4, 3), ((0, 0), (2, 0), (3, 1)))


def test_a_layouts_own_start_cell_comes_before_its_first_zero(read):
    assert read(LINE.replace("[2, 0]", "[1, 2]").encode())[0].start == (1, 2)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b" \n", "holds no boards"),
        (b"[]", "holds no boards"),
        (f"{LINE}\n\n{LINE[:-3]}".encode(), "line 3: it is not JSON"),
        (f"[{LINE}, {LINE},".encode(), "its array is never closed"),
        (LINE.replace('"start"', '"begin"').encode(), 'line 1: if "begin" is the start cell'),
        (LINE.replace('"width"', '"w"').encode(), "line 1: width is missing"),
        (LINE.replace("[4, 3]", "[5, 3]").encode(), "line 1: the mine at 5,3 is off the board"),
        (LINE.replace("[2, 0]", "[0, 0]").encode(), "the start cell 0,0 is a mine"),
        (MBF[:3], "ends at byte 3"),
        (MBF[:-1], "ends at byte 7, but the 2 mines in its header end at byte 8"),
        (MBF[:6] + MBF[4:6], "the mine at 4,3 is listed twice"),
        (b"\x02" + MBF[1:], "bytes 0 to 7: width"),
        (b"05 04 00 02\n04 03 00 0g", "line 2, column 11: 'g' is not a hex digit"),
        (b"05 4 00", "line 1, column 4: a byte needs two hex digits"),
        (bytes([4, 4, 0, 4, 1, 1, 1, 2, 2, 1, 2, 2]), "no cell shows a zero.*--start"),
        (b"*....\n.....\n....\n....*", "line 3: the row has 4 cells"),
        (b"4 6\n2 2\n" + b"0 0 1 0 0 0\n" * 4, "lines 1 and 2: each should have 6 cells"),
        (b"12 12\n3 1\n" + b"0 0 0 0 0 0 0 0 0 0 0 1\n" * 12, "lines 1 and 2: each should have 12"),
        (b"4 4\n1 1\n0 0 0 1\n" + b"0 0 0 0\n" * 3, "lines 1 and 2: each should have 4 cells"),
        (b"N/A,0,0,0\n" + b"0,0,0,1\n" * 4, "line 1: it may be a row or text"),
        (b"*....\n\n.....\n.....\n....*", "line 1: this row stands alone"),
        (b"*....\n.....\n.....\n....#", "both '#' and '\\*' may be a mine"),
        (b"5x4x3\n*....\n.....\n.....\n....*", "the grid is 5x4x2, unlike its header"),
        (b"..1##\n..1##\n..2##\n..1##", "this is not a solved board"),
        (as_rawvf(LAYOUT).replace("Mines: 2", "Mines: 3").encode(), "it says Mines: 3"),
    ],
)
def test_a_damaged_layout_is_refused_with_the_place(read, data, problem):
    with pytest.raises(BadInput, match=problem):
        read(data, "boards.mbf")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("id.txt", b"9x9:4,4,m0123456789abcdef012"),
        ("game.avf", b"4\0\0\0\0\x03" + bytes(range(256))),
    ],
)
def test_another_form_is_refused_with_the_list_of_those_that_are_read(read, name, data):
    with pytest.raises(BadInput, match="JSON, a grid of mines, RAWVF, and MBF in binary or hex"):
        read(data, name)
