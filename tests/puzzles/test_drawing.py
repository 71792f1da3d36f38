"""Puzzles have their grade and the right answers, and are the same for a seed."""

from itertools import islice

import pytest

from arena import analyze, evaluate, explain
from arena.game import Level, ProofGrade
from arena.puzzles import OutOfPuzzles, draw_puzzles, drawing

SMALL = Level(7, 6, 10)


def some(grade, count, seed="test", level=SMALL):
    return list(islice(draw_puzzles(grade, level, seed), count))


@pytest.mark.parametrize("grade", list(ProofGrade))
def test_a_puzzle_has_the_grade_of_its_easiest_proof_and_every_safe_cell_is_right(grade):
    for puzzle in some(grade, 4):
        proof = explain(puzzle.view)
        assert (puzzle.grade, puzzle.why) == (proof.grade, str(proof))
        assert (puzzle.grade, puzzle.answers) == (grade, analyze(puzzle.view).safe)


def test_the_answers_of_a_guess_are_the_best_cells_and_none_has_the_lowest_risk():
    for puzzle in some("guess", 3):
        analysis = analyze(puzzle.view)
        risks = dict(analysis.guesses())
        evaluation = evaluate(puzzle.view, list(risks))
        assert (analysis.safe, evaluation.exact) == ([], True)
        assert set(puzzle.answers) == set(evaluation.leaders)
        assert min(map(risks.get, puzzle.answers)) > min(risks.values())


def test_the_seed_alone_decides_the_puzzles():
    assert some("pair", 3) == some("pair", 3) != some("pair", 3, seed="other")


def test_a_level_gives_no_puzzle_twice_and_says_when_it_has_no_more(monkeypatch):
    monkeypatch.setattr(drawing, "PATIENCE", 100_000)
    drawn = []
    with pytest.raises(OutOfPuzzles, match="4x4/1 gave no more single puzzles in"):
        drawn.extend(draw_puzzles("single", Level(4, 4, 1), "test"))
    assert len({puzzle.view for puzzle in drawn}) == len({p.id for p in drawn}) == len(drawn) > 1


def test_a_move_is_right_only_if_it_has_cells_and_all_are_right():
    (puzzle,) = some("single", 1)
    wrong = next(cell for cell in puzzle.view.closed() if cell not in puzzle.answers)
    moves = puzzle.answers, puzzle.answers[:1], [*puzzle.answers, wrong], []
    assert list(map(puzzle.is_solved_by, moves)) == [True, True, False, False]
