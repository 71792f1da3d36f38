"""Each kind of step is put into words that name its argument."""

import pytest

from arena import explain
from tests.analysis.positions import view_of

CASES = [
    (
        "1HHHH 123H2 H1HHH HHH1H",
        6,
        (0, 2),
        "The 1 at 0,0 touches only one closed cell, so 1,0 is a mine.\n"
        "The 1 at 0,1 already has its mine, at 1,0, so 0,2 is safe.",
    ),
    (
        "1HHH H3HH 01HH H12H",
        5,
        (1, 0),
        "The 0 at 0,2 touches no mine, so 0,1 is safe.\n"
        "With 0,1 safe, the 1 at 0,0 has only one cell left, so 1,0 is a mine.",
    ),
    (
        "11HH HH4H 2HH1",
        4,
        (1, 2),
        "The 1 at 0,0 has its mine at 0,1 or 1,1. So the 2 at 0,2 needs one more, and only 1,2 "
        "is left: it is a mine.",
    ),
    (
        "H1HHHH 1H12HH",
        3,
        (2, 0),
        "The 1 at 0,1 has its mine at 0,0 or 1,1. The 1 at 1,0 touches both of those cells and "
        "needs no more than that, so 2,0 is safe.",
    ),
    (
        "HHH1 HHHH 0HH2",
        4,
        (2, 0),
        "The 2 at 3,2 needs two mines. Only one can be at 2,2, so at least one must be at 2,1 "
        "or 3,1. That is all that the 1 at 3,0 needs, so 2,0 is safe.",
    ),
    (
        "HHH2 H24H HH2H H11H",
        5,
        (0, 3),
        "The 4 at 2,1 needs four mines, but the 2 at 1,1 allows only two among 1,0, 2,0 and "
        "1,2. Just 3,1 and 3,2 are left for the rest, so they are mines. The shared cells then "
        "satisfy the 2 at 1,1, so 0,2 is safe.\n"
        "The 1 at 2,3 already has its mine, at 3,2, so 1,2 is safe.\n"
        "With 0,2 and 1,2 safe, the 1 at 1,3 has only one cell left, so 0,3 is a mine.",
    ),
    (
        "HH211 HH3HH HHHH2 HHH1H",
        6,
        (2, 2),
        "The 2 at 4,2 has its two mines among 3,1, 4,1, 3,2 and 4,3. The 1 at 3,0 and the 1 at "
        "3,3 share no undecided cell, and need two mines in all. Together they touch all of "
        "those cells and need no more, so 2,2 is safe.",
    ),
    (
        "H1HHH 2HH21 HHH10",
        4,
        (2, 0),
        "The 1 at 4,1 and the 1 at 3,2 share no undecided cell, and need two mines in all. The "
        "2 at 3,1 touches all of their cells and needs no more than that, so 2,0 is safe.",
    ),
    (
        "HH3HH 12HHH HH2H1",
        4,
        (1, 2),
        "Suppose that 1,2 were a mine. By the 1 at 0,1, 1,0 would be safe. By the 3 at 2,0, 2,1"
        " and 3,1 would be mines. But then the 2 at 2,2 would have too many mines. So 1,2 is "
        "safe.",
    ),
    (
        "HHHH HH32 HH2H",
        4,
        (1, 0),
        "Try each way of placing mines that fits the 3 at 2,1, the 2 at 3,1 and the 2 at 2,2. "
        "In all of them, 1,0 is safe.",
    ),
    (
        "12HH 2H4H HHHH",
        4,
        (0, 2),
        "The board has four mines. The 4 at 2,1 needs four mines. That leaves none for other "
        "cells, so 0,2 is safe.",
    ),
    (
        "0HHH 1H3H HHHH",
        4,
        (0, 2),
        "The board has four mines. The 3 at 2,1 needs three mines. That leaves one for the only"
        " other cell, so 0,2 is a mine.",
    ),
    (
        "11HHHH H1H0HH",
        3,
        (5, 0),
        "The 0 at 3,1 touches no mine, so 2,0, 3,0, 4,0, 2,1 and 4,1 are safe.\n"
        "The board has three mines, and only three cells to hold them. So 5,0, 0,1 and 5,1 are "
        "mines.",
    ),
    (
        "2HH1H HH2H1 HH2H0",
        4,
        (0, 2),
        "First see what the numbers settle: 4,0, 0,1, 1,1 and 1,2 are mines.\n"
        "The board has four mines, and no more are left to find. So 1,0, 2,0, 3,1, 0,2 and 3,2 "
        "are safe.",
    ),
    (
        "H3HH HH2H 11HH",
        4,
        (1, 1),
        "The board has four mines. Try each way of placing just that many that fits the 2 at "
        "2,1 and the 1 at 0,2. In all of them, 1,1 is safe.",
    ),
]


@pytest.mark.parametrize(("picture", "mines", "cell", "words"), CASES)
def test_a_proof_reads_as_a_teacher_would_say_it(picture, mines, cell, words):
    assert str(explain(view_of(picture, mines), cell)) == words
