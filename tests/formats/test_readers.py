"""Positions and layouts, as people really save them."""

import json

import pytest

from arena import View
from arena.formats.layouts import read_layouts
from arena.formats.position import format_position, parse_position
from arena.game.errors import BadInput
from arena.game.level import Level
from arena.referee.layout import Layout
from arena.storage import decode

POSITION = View(["01HH", "01FH"], 2)
LAYOUT = Layout(Level(5, 4, 2), (2, 0), ((0, 0), (4, 3)))
LINE = json.dumps({"width": 5, "height": 4, "start": [2, 0], "mines": [[4, 3], [0, 0]]})
MBF = bytes([5, 4, 0, 2, 4, 3, 0, 0])


@pytest.mark.parametrize(
    ("data", "mines"),
    [
        (format_position(POSITION).encode(), None),
        (b"\xef\xbb\xbf\r\n\r\n4x2x2\r\n01HH\r\n\r\n01FH", None),
        ("4x2x2\r\n01HH\r\n01FH\r\n".encode("utf-16"), None),
        (b" 4 X 2 X 2 \n\t01hh \n 0 1 f h\n", None),
        (b"4x2x2\r01?I\r01Om\r", None),
        (b"4x2x2\n01HH\n01MH\nSaved on Tuesday, caf\xe9 \n", None),
        (b"4x2x99\n01HH\n01FH", 2),
        (b"    .1xx\n    .1*x\n", 2),
        (b". 1 # #\n\n. 1 F #\n", 2),
    ],
)
def test_a_position_reads_the_same_however_it_was_saved(data, mines):
    assert parse_position(decode(data), mines) == POSITION


def test_a_headerless_row_that_looks_like_a_header_is_a_row():
    assert parse_position("1x2x1\nxxxxx", 2).rows == ["1H2H1", "HHHHH"]
    assert parse_position("5x1x2\n1x2x1", 2).rows == ["1H2H1"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "it is empty"),
        ("3x2x1\n\nHHH\nHH", "line 4: the row has 2 cells, but should have 3"),
        ("3x2x1\nHHH\nH9H", "line 3, column 2: unknown character '9'"),
        ("3x1x1\nH\x1bH", r"unknown character '\\x1b'"),
        ("HHH\nH1H", "line 1: the mine total is missing.*--mines"),
        ("3x2x1\nHHH", "ends after 1 rows"),
        ("3x1x1\nHHH\nHHH", "line 3: one row too many"),
        ("201x1x1\n" + "H" * 201, "from 1 to 200"),
    ],
)
def test_a_bad_position_is_refused_with_the_place(text, problem):
    with pytest.raises(BadInput, match=problem):
        parse_position(text)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("b.jsonl", LINE.encode()),
        ("b.txt", f"\ufeff\r\n {LINE} \r\n\r\n".encode()),
        ("b.jsonl", LINE.encode("utf-16")),
        ("b.jsonl", LINE.replace("5", "5.0").encode()),
        ("b.mbf", MBF),
        ("b.hex", MBF.hex().encode()),
        ("b.mbf", f"\ufeff{MBF.hex(' ').upper()}\r\n".encode()),
    ],
)
def test_a_layout_reads_the_same_in_every_form_and_starts_on_the_first_zero(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_layouts(tmp_path / name) == [LAYOUT]
    assert read_layouts(tmp_path / name, start=(1, 1))[0].start == (1, 1)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b" \n", "holds no boards"),
        (f"{LINE}\n\n{LINE[:-3]}".encode(), "line 3: it is not JSON"),
        (LINE.replace('"start"', '"begin"').encode(), "line 1: start is missing"),
        (
            LINE.replace("[4, 3]", "[5, 3]").encode(),
            r"mines\[0\]: the mine at 5,3 is off the board",
        ),
        (LINE.replace("[2, 0]", "[0, 0]").encode(), "the start cell 0,0 is a mine"),
        (MBF[:3], "ends at byte 3"),
        (MBF[:-1], "ends at byte 7, but the 2 mines in its header end at byte 8"),
        (MBF[:6] + MBF[4:6], "byte 6: the mine at 4,3 is listed twice"),
        (b"\x02" + MBF[1:], "bytes 0 to 3: width"),
        (b"05 04 00\n02 0g", "line 2, column 5: 'g' is not a hex digit"),
        (b"05 4 00", "line 1, column 4: a byte needs two hex digits"),
        (bytes([4, 4, 0, 4, 1, 1, 1, 2, 2, 1, 2, 2]), "no cell shows a zero.*--start"),
    ],
)
def test_a_damaged_layout_is_refused_with_the_place(tmp_path, data, problem):
    (tmp_path / "boards").write_bytes(data)
    with pytest.raises(BadInput, match=problem):
        read_layouts(tmp_path / "boards")
