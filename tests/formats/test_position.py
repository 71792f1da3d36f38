"""Positions, as people really paste them."""

from contextlib import suppress
from random import Random

import pytest

from arena import Simulation, View, analyze
from arena.formats.position import format_position, parse_position
from arena.game import BadInput
from arena.storage import decode
from tests.formats.forms import GRID_FORMS, NUMBER_FORMS, SURROUNDINGS, damaged, saved

POSITION = View(["01HH", "01FH"], 2)
ALPHABETS = [("0", "H", "F"), (".", "x", "*"), (".", "#", "F"), ("0", "?", "O"), ("0", "-", "M"),
             ("0", "_", "f"), ("0", ".", "F"), ("0", "*", "F"), ("0", ".", "*"), (".", "*", "F"),
             ("0\ufe0f\u20e3", "⬜", "🚩")]  # fmt: skip


def played(rng):
    """A position from a real game, with a few flags."""
    width, height = rng.randint(4, 26), rng.randint(4, 13)
    game = Simulation(f"{width}x{height}/{width * height // 5}", seed=str(rng.random()))
    rows = ["".join(rng.choice("HHHHF") if c == "H" else c for c in row) for row in game.view.rows]
    return View(rows, game.view.mines)


def pasted(view, grid_text, rng):
    """The file's bytes, and the `--mines` that it needs."""
    size = view.width, view.height, view.mines
    header = rng.choice(["", "", "{}x{}x{}\n", "{} x {} / {}\n\n", "{} {} {}\n"]).format(*size)
    return saved(
        rng.choice(SURROUNDINGS).format(header + grid_text), rng
    ), None if header else view.mines


def spelt(view, alphabet):
    symbols = dict(zip("0HF", alphabet, strict=True))
    return [[symbols.get(cell, cell) for cell in row] for row in view.rows]


@pytest.mark.parametrize("form", GRID_FORMS)
def test_a_position_reads_the_same_in_every_form(form):
    rng = Random(form)
    for _ in range(20):
        view = played(rng)
        data, mines = pasted(view, GRID_FORMS[form](spelt(view, rng.choice(ALPHABETS))), rng)
        assert parse_position(decode(data), mines) == view, decode(data)


@pytest.mark.parametrize(
    "text",
    [
        "vec![0, 1, 10, 10],\nvec![0, 1, 11, 10],\n",
        "let board = vec![\n    vec![0, 1, 10, 10],\n    vec![0, 1, 11, 10],\n];",
        "let board: Vec<Vec<i32>> = vec![vec![0, 1, 10, 10], vec![0, 1, 11, 10]];",
    ],
)
def test_rows_from_rust_are_read(text):
    assert parse_position(text, 2) == POSITION


@pytest.mark.parametrize("form", NUMBER_FORMS)
def test_a_position_reads_the_same_as_other_solvers_numbers(form):
    rng = Random(form)
    for _ in range(20):
        view = played(rng)
        grid = [list(map(int, row)) for row in spelt(view, ("0", rng.choice(["10", "-1"]), "11"))]
        data, mines = pasted(view, NUMBER_FORMS[form](grid), rng)
        assert parse_position(decode(data), mines) == view, decode(data)


@pytest.mark.slow
def test_a_damaged_position_is_read_or_refused_but_never_a_crash():
    rng, read = Random(1), 0
    for _ in range(600):
        view = played(rng)
        text = rng.choice(list(GRID_FORMS.values()))(spelt(view, rng.choice(ALPHABETS))[:5])
        data, mines = pasted(view, text, rng)
        with suppress(BadInput):
            found = parse_position(decode(damaged(data, rng)), mines, lambda _: None)
            assert len(set(map(len, found.rows))) == 1
            assert set("".join(found.rows)) <= set("012345678HF")
            read += 1
    assert 0 < read < 600


@pytest.mark.parametrize(
    ("data", "mines"),
    [
        (format_position(POSITION).encode(), None),
        (b"\xef\xbb\xbf\r\n\r\n4x2x2\r\n01HH\r\n\r\n01FH", None),
        (b" 4 X 2 X 2 \n\t01hh \n 0 1 f h\n", None),
        (b"4x2x2\r01?I\r01Om\r", None),
        (b"4x2x2\n01HH\n01MH\nSaved on Tuesday, caf\xe9 \n", None),
        (b"4x2x2\n01HH\n01MH\n----\n", None),
        (b"2024-01-05\n4x2x2\nBoard:\n01HH\n01MH\n", None),
        (b"4x2x99\n01HH\n01FH", 2),
        (b"4x2\n01HH\n01FH", 2),
        (b"01 HH\n01 FH", 2),
        (b"01HH\n    01FH", 2),
        (b"Help needed\n-----------\n01HH\n01FH", 2),
        (b"  A B C D\n1 0 1 H H\n2 0 1 F H", 2),
        (b"a 0 1 H H\nb 0 1 F H", 2),
        (b"Row 0: 0 1 H H\nRow 1: 0 1 F H", 2),
        (b"0 01HH\n1 01FH", 2),
        (b"[[0, 1, None, None], [0, 1, 'F', None]]", 2),
        (b'{"type": "turn", "mines": 2, "rows": ["01HH", "01FH"], "opened": [[0, 0, 0]]}', None),
    ],
)
def test_a_small_position_reads_the_same_however_it_was_typed(data, mines):
    assert parse_position(decode(data), mines) == POSITION


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1x2x1\nxxxxx", ["1H2H1", "HHHHH"]),
        ("11x1\nxx11", ["11H1", "HH11"]),
        ("1x1", ["1H1"]),
        ("H 1 0\nH 10", ["H10", "H10"]),
        ("5x1x2\n1x2x1", ["1H2H1"]),
        ("0 1 H\n1 2 H\n2 H H", ["01H", "12H", "2HH"]),
        ("0 1 2\n1 H H\n2 H H\n3 H H\n4 H H", ["12", "HH", "HH", "HH", "HH"]),
        ("0 1 2\n0 1 H", ["012", "01H"]),
        ("1 2 1\nH H H", ["121", "HHH"]),
        ("10 10 10\n1 2 1", ["HHH", "121"]),
        ("3 2 2\n1 2 1\nH H H", ["121", "HHH"]),
        ("01-\n12-\n---", ["01H", "12H", "HHH"]),
    ],
)
def test_cells_are_not_taken_for_a_header_labels_or_a_rule(text, rows):
    assert parse_position(text, 2).rows == rows


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "it is empty"),
        ("No idea what to paste", "no line of it is a row"),
        ("3x2x1\n\nHHH\nHH", "line 4: the row has 2 cells, but should have 3"),
        ("1HH\n1H\n1HH", "line 2: .* should have 3, as line 1 has; a blank is not read"),
        ("0H\n01H\n01H", "line 1: .* should have 3, as line 2 has; delete any line"),
        ("  0 1 2 3\n0   1 H H\n1   1 H H\n2   1 H H\n3   1 H H", "2 more: .*column labels"),
        ("3x2x1\nHHH\nH9H", "line 3, column 2: unknown character '9'"),
        ("3x1x1\nH\x1bH", r"unknown character '\\x1b'"),
        ("1,-2,-2\n1,-2,-2", "line 1, column 3: unknown symbol '-2'"),
        ("HHH\nH1H", "line 1: the mine total is missing.*--mines"),
        ("3x2x1\nHHH", "ends after 1 row,"),
        ("3x1x1\nHHH\nHHH", "line 3: one row too many"),
        ("201x1x1\n" + "H" * 201, "from 1 to 200"),
        ("[[1, 10], [1, 1", "line 1: the list that starts here is never closed"),
        ("3x2x1\n21.\n..H", r"no layout fits .* '\.' was read as zero"),
        ("3x2x1\n.2.\n...", r"^it has no closed cell, since '\.' was read as zero.* write H"),
        ("2x2x1\n   0  1\n0  .  .\n1  .  .", "^it has no closed cell"),
    ],
)
def test_a_bad_position_is_refused_with_the_place(text, problem):
    with pytest.raises(BadInput, match=problem):
        parse_position(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x1 1x\nx1 1x", "line 1: its blanks may be zeros"),
        ("x 1   1 x\nx 1   1 x", "line 1: its blanks may be zeros"),
        ("x\t1\t\t1\tx\nx\t1\t\t1\tx", "line 1: its blanks may be zeros"),
        ("x,1,,1,x\nx,1,,1,x", "line 1: cell 3 is empty"),
        ("\t1\tx\n\t1\tx", "line 1: the blanks in the first column may be zeros"),
        ('"","1","x"\n"","1","x"', "line 1: the blanks in the first column"),
        ("|   | 1 | x |\n|   | 1 | x |", "line 1: the blanks in the first column"),
        ("Mine\nx;1;;\nx;1;;", "line 2: the blanks in the last column"),
        (",,\n1,2,1\nx,x,x", "line 1: the blanks in this row"),
        ("x\tx\n1\t1\n\t\n1\t1\nx\tx", "line 3: the blanks in this row"),
        ("x1-1x\nx1-1x", "'-' may be a zero or a closed cell"),
        ("01H\n12H\n---", "line 3: its dashes may be a rule or closed cells"),
        ("01HH <- right here\n01HH\n01HH", "line 1: it may be a row or text"),
        ("01HH\n01HH\n01UB", "line 3: it may be a row or text"),
        ("0,1,H\n0,1,H\n0,1,#VALUE!", "line 3: it may be a row or text"),
        ("01H\n01H\nand then\nH10\nH10", "lines 1 and 4 each start rows"),
        ("[[[1, 10], [1, 10]],\n[[10, 1], [10, 1]]]", "lines 1 and 2 each start rows"),
    ],
)
def test_a_position_that_can_be_read_in_two_ways_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_position(text, 2)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0 1 *\n0 1 F", ["01H", "01F"]),
        ("0 1 *\n0 1 *", ["01H", "01H"]),
        (". 1 *\n. 1 F", ["01H", "01F"]),
        ("0 1 .\n0 1 *", ["01H", "01F"]),
        ("0 1 H\n. 1 *", ["01H", "01F"]),
    ],
)
def test_dots_or_stars_are_closed_cells_only_if_no_other_symbol_is(text, rows):
    assert parse_position(text, 1).rows == rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\tH\t1\n\tH\t1", ["H1", "H1"]),
        (",,\n1,H,\n1,H,\n,,", ["1H", "1H"]),
        (",1,H,0\n,1,1,0", ["1H0", "110"]),
        ("2x2x1\n,1,H\n,1,H", ["1H", "1H"]),
        ("| 1 | H |\n| 1 | H |", ["1H", "1H"]),
        ("\t1H\n\t1H", ["1H", "1H"]),
        ("  1 H \n  1 H ", ["1H", "1H"]),
        ("[[10, 1,],\n[10, 1,]]", ["H1", "H1"]),
    ],
)
def test_a_margin_that_cannot_be_zeros_is_ignored(text, rows):
    assert parse_position(text, 1).rows == rows


def test_a_second_position_is_not_dropped_in_silence():
    warnings = []
    assert parse_position("2x1x1\n1H\n\n2x1x1\nH1\n", None, warnings.append).rows == ["1H"]
    assert warnings == ["line 4: another position starts here, and only the first is read"]


@pytest.mark.parametrize(
    ("text", "warned"), [("1H\nHH\n\nH1\nHH", ["line 4"]), ("1H\n\nHH\n\nH1\n\nHH", [])]
)
def test_a_gap_that_may_part_two_headerless_positions_is_pointed_out(text, warned):
    warnings = []
    assert len(parse_position(text, 2, warnings.append).rows) == 4
    assert [warning.partition(":")[0] for warning in warnings] == warned


@pytest.mark.parametrize("seed", range(30))
def test_trusted_flags_leave_just_the_layouts_that_have_mines_under_them(seed):
    rng = Random(seed)
    game = Simulation("5x4/5", seed=str(seed))
    flags = set(rng.sample(game.view.closed(), 2))
    rows = [
        "".join("F" if (x, y) in flags else cell for x, cell in enumerate(row))
        for y, row in enumerate(game.view.rows)
    ]
    plain = analyze(game.view)
    layouts = [mines for rest in plain.list_layouts() if flags <= (mines := {*rest, *plain.mines})]
    if not layouts:
        with pytest.raises(BadInput):
            analyze(View(rows, 5), trust_flags=True)
        return
    trusted = analyze(View(rows, 5), trust_flags=True)
    for cell in game.view.closed():
        share = sum(cell in mines for mines in layouts) / len(layouts)
        assert trusted.probability(cell) == pytest.approx(share)
