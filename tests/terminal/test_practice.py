"""Practice: the player's own mistakes, the grades, and the progress that is kept."""

import json
import threading
from functools import reduce

import pytest

from arena import View, analyze, explain
from arena.game import parse_level
from arena.hosting import PrivateServers
from arena.puzzles import GRADES, draw_puzzles, proof_puzzle
from arena.replay import Replay
from arena.storage import data_directory
from arena.terminal.practice import course
from arena.terminal.practice.answers import explain_answer, task
from arena.terminal.practice.missed import _low_risk_puzzle, missed_puzzles
from arena.terminal.practice.progress import PracticeProgress
from tests.replay.games import small_game
from tests.server.serving import serving
from tests.terminal.desk import CENTRE, EASY, PATIENCE_SECONDS, playing, set_up, solo
from tests.terminal.test_last_game import lose
from tests.terminal.test_rooms import RACE, racing

OWN = "from one of your games"


def after(answers, grade="single"):
    start = PracticeProgress(1, grade)
    return reduce(PracticeProgress.after_answer, [answer == "+" for answer in answers], start)


async def lose_needlessly(desk):
    """Open a proven mine, and return the position in which that was done."""
    view = desk.view(mines=10)
    await lose(desk, analyze(view).mines[0])
    return view


async def answer(desk, cell):
    await desk.click(desk.spot(cell))
    await desk.sees("next puzzle")


@pytest.mark.parametrize(
    ("start", "answers", "end"),
    [
        ("single", "++", "single"),
        ("single", "+++", "pair"),
        ("single", "++-++", "single"),
        ("single", "--++++++", "chain"),
        ("single", "----", "single"),
        ("pair", "+---", "single"),
        ("guess", "++++", "guess"),
    ],
)
def test_three_answers_in_a_row_change_the_grade(start, answers, end):
    progress = after(answers, start)
    assert (progress.grade, progress.answered) == (end, len(answers))
    assert progress.right == answers.count("+")


@pytest.mark.parametrize("grade", GRADES)
def test_every_answer_to_every_grade_is_judged_and_explained(grade):
    puzzle = next(draw_puzzles(grade, parse_level("9x9/16"), "1"))
    assert ("proven safe" in task(puzzle)) == (grade != "guess")
    for cell in puzzle.view.closed():
        verdict, slides = explain_answer(puzzle, cell)
        assert verdict.startswith("Right" if cell in puzzle.answers else "Wrong")
        assert set(slides[-1].highlighted) & set(puzzle.answers)


def test_a_needless_risk_with_no_safe_cell_asks_for_a_low_risk():
    view = View(("3HHH", "HHHH", "HHHH", "HHHH"), 4)
    assert proof_puzzle(view) is None
    puzzle = _low_risk_puzzle(view, (1, 0))
    assert set(puzzle.answers) == set(view.closed()) - {(1, 0), (0, 1), (1, 1)}
    assert explain_answer(puzzle, (1, 0))[0] == "Wrong: 1,0 is a mine."
    assert explain_answer(puzzle, (3, 3))[0].startswith("Right: 3,3 has a risk of 8.3%")


def test_a_forced_guess_is_no_puzzle():
    assert list(missed_puzzles(small_game([(3, 2)]))) == []


async def test_a_lost_game_comes_back_after_later_games_until_it_is_solved():
    async with solo() as desk:
        view = await lose_needlessly(desk)
        await desk.press("enter")
        await desk.open(CENTRE)
        await desk.press("r", "esc")
    async with playing() as desk:
        await desk.press("p")
        await desk.sees(OWN)
        assert desk.view(mines=10) == view
        await answer(desk, analyze(view).mines[0])
        await desk.sees("Wrong", "back on your next visit")
        await desk.press("enter")
        await desk.sees("grade 1 of 5")
        await desk.press("esc", "p")
        await desk.sees(OWN)
        safe = analyze(view).safe[-1]
        await answer(desk, safe)
        assert desk.shows(f"Right: {safe[0]},{safe[1]} is safe.")
        assert explain(view, safe).steps[0].text in desk.beside_board
    async with playing() as desk:
        await desk.press("p")
        await desk.sees("grade 1 of 5")


async def test_a_solo_game_on_a_shared_server_outlasts_the_next_game():
    set_up()
    async with serving() as server, playing(server=server) as desk:
        await desk.press("n")
        await desk.open(CENTRE)
        await lose_needlessly(desk)
        await desk.press("enter")
        await desk.open(CENTRE)
        await lose(desk, EASY.mines[0])
        await desk.press("esc")
    games = list(PrivateServers().saved_games("someone else", pytest.fail))
    assert sorted({(record.race, player) for record, player in games}) == [(1, "ada"), (2, "ada")]


async def test_a_race_gives_only_the_players_own_game():
    set_up()
    async with racing() as (host, desk):
        await lose(desk, RACE.mines[0])
        await host.resign()
        await desk.sees("Replay your game")
        await desk.wait(lambda: list(data_directory().glob("records/*.json")))
    (data_directory() / "last-game.json").unlink()
    ((record, player),) = PrivateServers().saved_games("ADA", pytest.fail)
    assert (player, list(PrivateServers().saved_games("eve", pytest.fail))) == ("ada", [])
    assert list(missed_puzzles(Replay(record, player))) == []  # It only passed over the start cell.


async def test_right_answers_raise_the_grade_which_is_kept():
    set_up()
    async with playing() as desk:
        await desk.press("p")
        for _ in range(3):
            await desk.sees("single, grade 1 of 5", "Your move")
            await answer(desk, analyze(desk.view(mines=16)).safe[0])
            await desk.press("enter")
    async with playing() as desk:
        await desk.press("p")
        await desk.sees("pair, grade 2 of 5", "3 of 3 right")
        assert explain(desk.view(mines=16)).grade == "pair"
        await desk.press("g")
        await desk.sees("Here is an answer.", "3 of 4 right")


async def test_an_open_or_flagged_cell_is_not_an_answer():
    set_up()
    async with playing() as desk:
        await desk.press("p", "enter")
        assert desk.shows("That cell is open")
        cell = desk.view(mines=16).closed()[0]
        await desk.press(*"HHKK", *"l" * cell[0], *"j" * cell[1], "f", " ")
        assert (desk.label(cell), desk.shows("That cell is flagged")) == ("⚑", True)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("{", "is damaged"),
        ('{"format": 1, "grade": "heroic"}', "the grade is one of"),
        ('{"format": 2, "grade": 7}', "upgrade the arena"),
    ],
)
async def test_progress_that_cannot_be_read_is_reported_and_left_as_it_is(content, problem):
    set_up()
    path = data_directory() / "practice.json"
    path.parent.mkdir(parents=True)
    path.write_text(content)
    async with playing() as desk:
        await desk.press("p")
        await desk.sees(problem, "Your move")
        await desk.press("g")
        await desk.sees("0 of 1 right")
    assert path.read_text() == content


async def test_a_damaged_record_is_reported_and_hides_no_other_game():
    async with solo() as desk:
        await lose_needlessly(desk)
        await desk.press("esc")
        (data_directory() / "last-game.json").write_text("{")
        await desk.press("p")
        await desk.sees(OWN, "Practice passed over a saved game")


async def test_a_game_with_nothing_to_teach_is_examined_only_once(monkeypatch):
    async with solo() as desk:
        await desk.press("r", "esc", "p")
        await desk.sees("grade 1 of 5")
        assert len(json.loads((data_directory() / "practice.json").read_text())["settled"]) == 1
        monkeypatch.setattr(course, "missed_puzzles", pytest.fail)
        await desk.press("esc", "p")
        await desk.sees("grade 1 of 5")


async def test_a_slow_search_can_be_skipped_and_a_slow_draw_given_up(monkeypatch):
    gate = threading.Event()

    def slow(*_):
        gate.wait(2 * PATIENCE_SECONDS)
        yield from ()

    monkeypatch.setattr(PrivateServers, "saved_games", slow)
    monkeypatch.setattr(course, "draw_puzzles", slow)
    set_up()
    async with playing() as desk:
        await desk.press("p")
        await desk.sees("Looking for needless risks")
        desk.window.feed("esc")
        await desk.sees("One moment… Esc gives up.")
        await desk.press("esc")
        await desk.sees("New game")
    gate.set()
