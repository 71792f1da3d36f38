"""Guard, Candidates and Best."""

import re

import pytest
from msgspec.structs import replace

from arena import analyze
from arena.game.text import percent
from arena.protocol.errors import Code, Refused
from arena.terminal.drawing import style
from tests.terminal.desk import EASY, playing, set_up, solo


def analysis_of(desk):
    return analyze(desk.view(mines=10))


def percentages(desk):
    return {cell: label for cell, label in desk.labels().items() if label.endswith("%")}


def with_nothing_safe(answer):
    rows = [[0.5 if risk == 0 else risk for risk in row] for row in answer.probabilities]
    rows[0][0] = 0.01
    return replace(answer, safe=[], probabilities=rows)


async def test_assists_are_off_by_default_and_remembered(worker):
    async with solo() as desk:
        assert not desk.shows("assist:")
        assert worker.jobs == 0
        await desk.press("a", "a")
    async with playing() as desk:
        await desk.press("c")
        await desk.sees("assist: candidates", "✓")


async def test_guard_asks_before_a_proven_mine_and_obeys_the_answer():
    async with solo(assist="guard") as desk:
        mine = analysis_of(desk).mines[0]
        await desk.click(desk.spot(mine))
        await desk.sees("certainly a mine")
        await desk.press("esc")
        assert (desk.shows("Guard:"), desk.label(mine)) == (False, "·")
        await desk.press(" ")
        await desk.sees("certainly a mine")
        await desk.press("y")
        await desk.sees("X-(")


async def test_guard_asks_before_a_guess_while_a_cell_is_safe_but_does_not_say_which():
    async with solo(assist="guard") as desk:
        guess, risk = next(analysis_of(desk).guesses())
        await desk.click(desk.spot(guess))
        await desk.sees(f"a {percent(risk)} risk, and another cell is proven safe")
        assert not desk.cells_showing("✓")


async def test_guard_lets_a_safe_cell_and_a_forced_guess_through(worker):
    worker.rewrite = with_nothing_safe
    async with solo(assist="guard") as desk:
        guess = analysis_of(desk).safe[0]
        await desk.open(guess)
        assert desk.is_open(guess)


async def test_a_slow_analysis_holds_up_no_key_and_guard_still_asks(worker):
    worker.held = True
    async with solo(assist="guard") as desk:
        x, y = analysis_of(desk).mines[0]
        await desk.click(desk.spot((x, y)))
        await desk.press("L", "L")
        assert desk.cursor == (8, y)
        worker.held = False
        await desk.sees("certainly a mine")


async def test_guard_asks_when_the_server_cannot_analyse(worker):
    def refuse(answer):
        raise Refused(Code.SERVER_ERROR, "the worker died")

    worker.rewrite = refuse
    async with solo(assist="guard") as desk:
        await desk.sees("No analysis: the worker died")
        await desk.click(desk.spot(EASY.mines[0]))
        await desk.sees("could not check that cell")


async def test_candidates_marks_proven_cells_green_and_red():
    async with solo(assist="candidates") as desk:
        await desk.sees("proven safe")
        analysis = analysis_of(desk)
        assert desk.cells_showing("✓") == sorted(analysis.safe)
        assert desk.cells_showing("!") == sorted(analysis.mines)
        assert desk.style(analysis.safe[0]).paper == style.FOREST
        assert desk.style(analysis.mines[0]).paper == style.BLOOD
        assert not percentages(desk)


async def test_tab_goes_to_a_safe_cell():
    async with solo(assist="candidates") as desk:
        await desk.sees("proven safe")
        await desk.press("tab")
        assert desk.cursor in analysis_of(desk).safe


async def test_best_shows_the_percentage_of_every_undecided_cell():
    async with solo(assist="best") as desk:
        await desk.sees("proven safe")
        guesses = list(analysis_of(desk).guesses())
        assert guesses
        assert percentages(desk) == {cell: percent(risk, 0) for cell, risk in guesses}


async def test_the_odds_of_an_older_position_are_never_shown(worker):
    async with solo(assist="best") as desk:
        await desk.sees("proven safe")
        worker.held, asked = True, worker.jobs
        for cell in analysis_of(desk).safe[:6]:
            await desk.open(cell)
            assert not percentages(desk)
        await desk.wait(lambda: worker.jobs == asked + 1)

        def hold_the_next(answer):
            worker.held = True
            return answer

        worker.held, worker.rewrite = False, hold_the_next
        await desk.wait(lambda: worker.jobs == asked + 2)  # One question for all those moves.
        assert desk.shows("Thinking…")
        assert not percentages(desk)


async def test_with_no_safe_cell_it_says_so_and_names_the_lowest_risk(worker):
    worker.rewrite = with_nothing_safe
    async with solo(assist="candidates") as desk:
        await desk.sees("No cell is provably safe. Lowest risk: 1.0%")
        assert desk.style((0, 0)).effect == "underline"


async def test_a_position_that_is_too_large_is_said_to_be(worker):
    worker.rewrite = lambda answer: replace(answer, too_large=True, probabilities=[[None] * 9] * 9)
    async with solo(assist="best") as desk:
        await desk.sees("too large to count")
        assert desk.cells_showing("✓")
        assert not percentages(desk)


async def test_an_assisted_win_is_timed_apart():
    async with solo(assist="candidates") as desk:
        await desk.sees("proven safe")
        await desk.press("a", "a")
        await desk.clear(EASY)
        await desk.sees("A new best assisted time!")


@pytest.mark.parametrize("shaded", [True, False])
async def test_at_80_by_24_no_percentage_runs_into_a_clue_or_another(shaded):
    set_up(assist="best", level="expert")
    async with playing() as desk:
        desk.window.shaded = shaded
        await desk.press("n", " ")
        await desk.sees("proven safe")
        board = "\n".join(line for line in desk.text.splitlines() if "│" in line)
    kinds = ["[0-9]", "[⁰¹²³⁴-⁹]", "[₀-₉]"]
    runs = [run for kind in kinds for run in re.findall(f"{kind}+", board)]
    assert max(map(len, runs)) == 2
    assert sum(len(run) == 2 for run in runs) > 100
