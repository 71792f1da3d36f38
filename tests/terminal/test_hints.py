"""Hints in a solo game, and the reason that Guard offers."""

import pytest
from msgspec.structs import replace

from arena import analyze, explain
from arena.game import percent
from arena.protocol import AnalysisReply, Code, ProofReply, Refused
from tests.terminal.desk import CENTRE, EASY, playing, set_up, solo
from tests.terminal.test_assists import analysis_of, with_nothing_safe
from tests.terminal.test_rooms import racing


async def point_at(desk, cell):
    (x, y), (to_x, to_y) = desk.cursor, cell
    await desk.press(*"l" * (to_x - x), *"h" * (x - to_x), *"j" * (to_y - y), *"k" * (y - to_y))


async def test_a_hint_first_marks_the_numbers_and_then_gives_each_step():
    async with solo() as desk:
        proof = explain(desk.view(mines=10))
        await desk.press("i")
        await desk.sees("Look at")
        assert desk.highlighted() == {number for step in proof.steps for number in step.numbers}
        assert not desk.cells_showing("✓")
        for step in proof.steps:
            await desk.press("i")
            assert step.text in desk.beside_board
            assert desk.highlighted() == {*step.numbers, *step.safe, *step.mines}
        assert desk.label(proof.cell) == "✓"
        await desk.open(proof.cell)
        assert not desk.shows("Why")


async def test_esc_closes_a_hint_before_it_leaves_the_game():
    async with solo() as desk:
        await desk.press("i")
        await desk.sees("Look at")
        await desk.press("esc")
        assert (desk.highlighted(), desk.shows("Esc menu")) == (set(), True)


async def test_w_asks_about_the_cell_under_the_cursor():
    async with solo() as desk:
        analysis = analysis_of(desk)
        (x, y), (guess, risk) = analysis.mines[0], next(analysis.guesses())
        await point_at(desk, (x, y))
        await desk.press("f", "w")
        await desk.sees(f"Why {x},{y} is a mine")
        await point_at(desk, guess)
        await desk.press("w")
        await desk.sees("No proof")
        assert f"Its risk is {percent(risk)}." in desk.beside_board


async def test_with_nothing_provable_a_hint_names_the_lowest_risk(worker):
    def unprovable(answer):
        return with_nothing_safe(answer) if isinstance(answer, AnalysisReply) else ProofReply(None)

    worker.rewrite = unprovable
    async with solo() as desk:
        await desk.press("i")
        await desk.sees("No proof")
        assert "No cell is provably safe. The lowest risk is 1.0%, at 0,0." in desk.beside_board
        assert desk.highlighted() == {(0, 0)}


async def test_a_position_that_is_too_large_is_not_said_to_have_no_safe_cell(worker):
    worker.rewrite = lambda answer: (
        replace(answer, safe=[], too_large=True)
        if isinstance(answer, AnalysisReply)
        else ProofReply(None)
    )
    async with solo() as desk:
        await desk.press("i")
        await desk.wait(lambda: "too large to count" in desk.beside_board)


async def test_a_hint_makes_the_game_assisted_even_after_a_break():
    async with solo() as desk:
        await desk.press("i")
        await desk.sees("counts as assisted")
    async with playing() as desk:
        await desk.press("c")
        await desk.clear(EASY)
        await desk.press("j")
        await desk.sees("A new best assisted time")


async def test_a_question_that_tells_nothing_leaves_the_game_unaided(worker):
    def refuse(answer):
        raise Refused(Code.RATE_LIMITED, "slow down")

    worker.rewrite = refuse
    set_up()
    async with playing() as desk:
        await desk.press("n", "i")
        await desk.sees("No hint yet")
        await desk.open(CENTRE)
        await desk.press("w")
        await desk.sees("4,4 is open")
        await desk.press("esc", "i")
        await desk.sees("Slow down.")
        await desk.press("esc")
        await desk.clear(EASY)
        await desk.press("j")
        await desk.sees("A new best time")


async def test_a_slow_hint_holds_up_no_move_and_is_dropped_once_it_is_outdated(worker):
    worker.held = True
    async with solo() as desk:
        await desk.press("i")
        await desk.wait(lambda: worker.jobs)
        await desk.open(analysis_of(desk).safe[0])
        assert desk.shows("Looking for a proof…")
        worker.held = False
        await desk.wait(lambda: not desk.shows("Looking for a proof…"))
        assert (desk.highlighted(), desk.shows("assisted")) == (set(), False)


@pytest.mark.parametrize("is_mine", [True, False])
async def test_guard_offers_its_reason_and_leaves_the_cell_closed(is_mine):
    async with solo(assist="guard") as desk:
        view = desk.view(mines=10)
        cell = analyze(view).mines[0] if is_mine else next(analyze(view).guesses())[0]
        await desk.click(desk.spot(cell))
        await desk.sees("Guard:", "w why")
        await desk.press("w")
        x, y = cell if is_mine else explain(view).cell
        await desk.sees(f"Why {x},{y} is {'a mine' if is_mine else 'safe'}")
        assert (desk.is_open(cell), desk.shows(":-)")) == (False, True)


async def test_a_race_refuses_hints_as_it_does_assists(worker):
    set_up()
    async with racing() as (_, desk):
        for key in "iw":
            await desk.press(key)
            assert desk.shows("Assists are off")
            assert not desk.shows("Go!")
    assert worker.jobs == 0
