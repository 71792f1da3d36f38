"""`arena puzzles`, `check` on a file of them, and `analyze --why`."""

import json
from pathlib import Path

import pytest

from arena.formats import read_puzzles
from arena.game import BadInput
from arena.runs.puzzle_scores import read_answers

SAMPLE = Path(__file__).parents[1] / "samples/puzzles-1.jsonl"
ONE_TWO_ONE = "3x2x2\nHHH\n121\n"
LINE = {"id": "a", "grade": "pair", "position": ONE_TWO_ONE, "answers": [[1, 0]]}
FLAKY = """
    from pathlib import Path
    import arena

    def move(view):
        with Path("calls").open("a") as calls:
            calls.write("x")
        if len(Path("calls").read_text()) == 3:
            raise arena.Unavailable("the model is down")
        analysis = arena.analyze(view)
        return analysis.safe or analysis.safest
"""


def test_drawn_puzzles_score_a_bot_by_grade_and_replace_only_puzzles(programs):
    flags = "--level", "7x6/10", "--count", 3, "--seed", 1, "--grade", "pair", "--grade", "guess"
    programs.run("puzzles", "p.jsonl", *flags)
    assert "Wrote 6 puzzles" in programs.run("puzzles", "p.jsonl", *flags)[0]
    grades = programs.json("check", "exact", "--position", "p.jsonl")["grades"]
    assert [(row["grade"], row["puzzles"], row["solved"]) for row in grades] == [
        ("pair", 3, 3),
        ("guess", 3, 0),
    ]
    assert grades[0]["interval"] == [pytest.approx(0.4385, abs=1e-4), 1]
    programs.write("mine.jsonl", '{"notes": 1}')
    assert "is not a file of puzzles" in programs.run("puzzles", "mine.jsonl", code=2)[1]


def test_after_an_outage_no_answer_is_asked_for_twice(programs):
    check = "check", programs.write("flaky.py", FLAKY), "--position", SAMPLE
    assert "--resume" in programs.run(*check, code=4)[1]
    assert "stopped after 2 answers" in programs.run(*check, code=2)[1]
    grades = programs.json(*check, "--resume")["grades"]
    assert [row["solved"] for row in grades] == [1, 1, 1, 1, 0]
    assert (programs.folder / "calls").read_text() == "x" * 6
    assert "In the guess puzzle" in programs.run(*check)[0]


def test_a_fault_is_a_wrong_answer_and_a_bot_that_only_breaks_is_stopped(programs):
    programs.write("p.jsonl", "\n".join(json.dumps(LINE | {"id": str(n)}) for n in range(25)))
    programs.write("off.py", "def move(view): return 9, 9")
    scores = programs.json("check", "off.py", "--position", "p.jsonl", "--in-process", code=1)
    (row,) = scores["grades"]
    assert (row["puzzles"], row["solved"], row["faults"], scores["unasked"]) == (20, 0, 20, 5)
    assert row["random"] == pytest.approx(1 / 3)


def test_puzzles_of_format_1_open_whole():
    grades = [puzzle.grade for puzzle in read_puzzles(SAMPLE) if puzzle.answers and puzzle.why]
    assert grades == ["single", "pair", "chain", "count", "guess"]


def test_saved_answers_of_format_1_open_without_a_line_that_was_cut_short(tmp_path):
    (tmp_path / "a").write_text('\n{"format":1,"id":"a","move":[[1,0]],"fault":""}\n{"format":1,"i')
    assert [(one.id, one.move) for one in read_answers(tmp_path / "a")] == [("a", [(1, 0)])]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({}, "an earlier puzzle has the id a"),
        ({"format": 2, "grade": 7}, "it has format 2, which is newer"),
        ({"grade": "hard"}, "grade: expected one of single"),
        ({"answers": [[0, 1]]}, "answers: expected one or more closed cells"),
        ({"answers": "1,0"}, "answers: expected array"),
        ({"position": "3x1x1\n0H2\n"}, "position: no layout fits"),
    ],
)
def test_a_bad_puzzle_is_refused_by_its_line(tmp_path, change, problem):
    (tmp_path / "p.jsonl").write_text(f"{json.dumps(LINE)}\n{json.dumps(LINE | change)}")
    with pytest.raises(BadInput, match=f"p.jsonl, line 2: {problem}"):
        read_puzzles(tmp_path / "p.jsonl")


def test_why_prints_a_proof_and_marks_its_numbers_with_or_without_a_cell(programs):
    programs.write("a.mine", ONE_TWO_ONE)
    out, _ = programs.run("analyze", "--why", "a.mine")
    assert "Why 1,0 is safe (grade: pair)" in out
    assert "ok!" in out
    assert "1#  2#" in out
    proof = programs.json("analyze", "a.mine", "--why", "2,0")["proof"]
    assert (proof["mine"], proof["steps"][0]["numbers"]) == (True, [[0, 1], [1, 1]])
    assert "0,1 is open" in programs.run("analyze", "a.mine", "--why=0,1")[0]
    assert "off the 3x2 board" in programs.run("analyze", "a.mine", "--why", "3,0", code=2)[1]
