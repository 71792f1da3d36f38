"""Score a bot on puzzles, one move each. Its answers are saved until it has given them all."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from statistics import fmean

from msgspec import DecodeError, Struct, json

from arena.game import BadInput, BadOption, Cell, counted
from arena.players import Fault, Outage
from arena.puzzles import GRADES, Puzzle
from arena.runs.bot_queue import STOP_AFTER
from arena.runs.checking import BotCheck
from arena.runs.progress import RunProgress
from arena.stats import wilson
from arena.storage import FORMAT, Versioned, data_directory, decode_versioned, write_text


class PuzzleAnswer(Versioned, frozen=True):
    """A bot's move in one puzzle, or its fault."""

    id: str
    move: list[Cell]
    fault: str = ""


class GradeScore(Struct):
    """How a bot did on the puzzles of one grade. A fault counts as a wrong answer."""

    grade: str
    puzzles: int
    solved: int
    interval: tuple[float, float]
    random: float  # The share that a random closed cell would solve.
    faults: int


class PuzzleScores(Struct):
    """How a bot did on a file of puzzles."""

    bot: str
    grades: list[GradeScore]
    missed: list[PuzzleAnswer]
    unasked: int  # The puzzles that were left because it broke on all of the first ones.


class SavedAnswers:
    """The answers so far of the bot that is given as `bot`, in this folder, to these puzzles.

    Raises `BadOption` if there are some, and `resume` does not say what to do with them.
    """

    def __init__(self, bot: str, puzzles: list[Puzzle], resume: bool | None) -> None:
        asked = [(puzzle.id, puzzle.view.rows, puzzle.view.mines) for puzzle in puzzles]
        key = sha256(ascii([str(Path.cwd()), bot, asked]).encode()).hexdigest()[:32]
        self._path = data_directory() / "puzzle-answers" / f"{key}.jsonl"
        if resume is False:
            self.discard()
        self.by_id = {answer.id: answer for answer in read_answers(self._path)}
        if self.by_id and not resume:
            raise BadOption(
                f"this bot was stopped after {counted(len(self.by_id), 'answer')} to these "
                "puzzles. Give `resume=True` to carry on, or `resume=False` to start again."
            )

    def add(self, answer: PuzzleAnswer) -> None:
        self.by_id[answer.id] = answer
        # The line break comes first, so that a line which a crash cut short spoils no other.
        write_text(self._path, f"\n{json.encode(answer).decode()}", "a")

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def read_answers(path: Path) -> Iterator[PuzzleAnswer]:
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(DecodeError):
            yield decode_versioned(path, line, PuzzleAnswer, FORMAT)


def score_puzzles(
    check: BotCheck, puzzles: list[Puzzle], saved: SavedAnswers, progress: RunProgress
) -> PuzzleScores:
    """Ask for each answer that is not saved. An outage stops that, and loses no answer."""
    answers = saved.by_id
    try:
        for puzzle in progress.through([p for p in puzzles if p.id not in answers], "puzzles"):
            if len(answers) == STOP_AFTER and all(answer.fault for answer in answers.values()):
                break
            saved.add(_ask(check, puzzle))
    except Outage as outage:
        kept = f"That puzzle does not count. Answers saved: {len(answers):,}."
        outage.add_note(f"{kept} {progress.how_to_resume()}")
        raise
    saved.discard()
    asked = [puzzle for puzzle in puzzles if puzzle.id in answers]
    missed = {
        one.id: answers[one.id] for one in asked if not one.is_solved_by(answers[one.id].move)
    }
    by_grade = {grade: [puzzle for puzzle in asked if puzzle.grade == grade] for grade in GRADES}
    grades = [_score(grade, some, missed) for grade, some in by_grade.items() if some]
    return PuzzleScores(check.name, grades, list(missed.values()), len(puzzles) - len(asked))


def _ask(check: BotCheck, puzzle: Puzzle) -> PuzzleAnswer:
    try:
        steps = check.answer(puzzle.view, salt=puzzle.id)
    except Fault as fault:
        return PuzzleAnswer(FORMAT, puzzle.id, [], f"{fault.outcome}: {fault.reason}")
    except BadInput as error:
        raise BadInput(f"puzzle {puzzle.id!a}: {error}") from None
    return PuzzleAnswer(FORMAT, puzzle.id, [step.cell for step in steps])


def _score(grade: str, puzzles: list[Puzzle], missed: dict[str, PuzzleAnswer]) -> GradeScore:
    wrong = [missed[puzzle.id] for puzzle in puzzles if puzzle.id in missed]
    solved, faults = len(puzzles) - len(wrong), sum(bool(answer.fault) for answer in wrong)
    chance = fmean(puzzle.chance for puzzle in puzzles)
    return GradeScore(grade, len(puzzles), solved, wilson(solved, len(puzzles)), chance, faults)
