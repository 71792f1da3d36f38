"""Draw puzzles from games that are played as a careful person plays, the easiest cells first.

The games are dealt here and not by the referee, so that the terminal may draw puzzles too.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, product
from random import Random

from arena.analysis import TooLarge, Work, analyze
from arena.game import CLOSED, BadInput, BadOption, Cell, Level, ProofGrade, View, neighbours
from arena.proofs import explain
from arena.puzzles.puzzle import GRADES, GUESS, MOST_LAYOUTS, Puzzle, guess_puzzle, proof_puzzle

PATIENCE = 40_000_000  # The most work that is spent on finding one more puzzle.
_GAME_WORK = PATIENCE // 8  # A game on a huge board is left unfinished.
# These are charged for the work that is not counted where it is done.
_POSITION_STEPS = 200
_STEPS_TO_EXPLAIN_A_CELL = 20
_STEPS_FOR_A_HARD_PROOF = 100_000
_STEPS_TO_SEARCH_A_LAYOUT = 200


class OutOfPuzzles(BadInput):
    """A level has not given another puzzle of a grade within the limit on work."""


def draw_puzzles(grade: str, level: Level, seed: str) -> Iterator[Puzzle]:
    """Yield different puzzles of one grade, the same for the same seed, and at most one a game.

    It never ends, except by raising `OutOfPuzzles` after some seconds without a new one.
    """
    if grade not in GRADES:
        raise BadOption(f"`grade` is one of {', '.join(GRADES)}")
    seen: set[View] = set()
    spent = 0
    for game in count():
        rng, work = Random(f"{seed} {level} {grade} {game}"), Work(_GAME_WORK)
        views: list[View] = []
        with suppress(TooLarge):
            views.extend(_candidates(_Board(level, rng), grade, work))
        rng.shuffle(views)
        spent += work.done
        make = guess_puzzle if grade == GUESS else proof_puzzle
        if puzzle := next(filter(None, (make(view) for view in views if view not in seen)), None):
            seen.add(puzzle.view)
            spent = 0
            yield puzzle
        elif spent > PATIENCE:
            more = "no more" if seen else "no"
            raise OutOfPuzzles(f"{level.name} gave {more} {grade} puzzles in {game + 1:,} games")


class _Board:
    """A random layout, with the start cell open and clear of mines all around."""

    def __init__(self, level: Level, rng: Random) -> None:
        self._size = level.width, level.height
        start = rng.randrange(level.width), rng.randrange(level.height)
        clear = {start, *neighbours(*start, *self._size)}
        cells = [cell for cell in product(*map(range, self._size)) if cell not in clear]
        self.mines = set(rng.sample(cells, level.mines))
        self._rows = [[CLOSED] * level.width for _ in range(level.height)]
        self.open([start])

    @property
    def view(self) -> View:
        return View(tuple(map("".join, self._rows)), len(self.mines))

    def open(self, safe: Iterable[Cell]) -> None:
        waiting = list(safe)
        for x, y in waiting:
            if self._rows[y][x] == CLOSED:
                around = neighbours(x, y, *self._size)
                number = len(self.mines.intersection(around))
                self._rows[y][x] = str(number)
                if not number:
                    waiting += around


def _candidates(board: _Board, grade: str, work: Work) -> Iterator[View]:
    """Play the game, and yield each position that has the grade, or for `guess` may have it."""
    while True:
        view = board.view
        cells = view.width * view.height
        work.add(_POSITION_STEPS + cells)
        if easy := analyze(view, work_limit=0).safe:
            if grade == ProofGrade.SINGLE:
                yield view
            board.open(easy)
            continue
        analysis = analyze(view, work_limit=_GAME_WORK)
        work.add(analysis.work)
        if analysis.layouts is None or analysis.safest is None:
            return
        if analysis.safe and grade in (ProofGrade.SINGLE, GUESS):
            board.open(analysis.safe)
        elif analysis.safe:
            proof = explain(view)
            assert proof
            is_hard = proof.grade is not ProofGrade.PAIR
            work.add(_STEPS_TO_EXPLAIN_A_CELL * cells + _STEPS_FOR_A_HARD_PROOF * is_hard)
            if proof.grade == grade:
                yield view
            board.open(proof.steps[-1].safe)
        else:
            if grade == GUESS and analysis.layouts <= MOST_LAYOUTS:
                work.add(_STEPS_TO_SEARCH_A_LAYOUT * analysis.layouts)
                yield view
            if analysis.safest in board.mines:
                return
            board.open([analysis.safest])
