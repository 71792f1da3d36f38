"""The replay viewer."""

import threading
from contextlib import asynccontextmanager

from arena import analyze, explain
from arena.game import percent, three_bv
from arena.replay.moves import Replay
from arena.server.store import read_room_store
from arena.storage.directories import solo_directory
from arena.terminal.viewer import Viewer
from tests.replay.games import small_game
from tests.terminal.desk import CENTRE, EASY, PATIENCE_SECONDS, running, solo


@asynccontextmanager
async def lost_game():
    """Two safe cells and then a proven mine."""
    async with solo() as desk:
        analysis = analyze(desk.view(mines=10))
        await desk.open(analysis.safe[0])
        await desk.open(analysis.mines[0])
    with read_room_store(solo_directory()) as store:
        replay = Replay(store.record(None, None), "ada")
    async with running(Viewer(replay, made=0, costs=False).run) as desk:
        yield desk, analysis


async def test_each_move_is_shown_with_its_label_and_the_odds_that_were_faced():
    async with lost_game() as (desk, analysis):
        assert all(
            map(
                desk.shows,
                ["Move 1 of 3", f"3BV {three_bv(EASY.level, EASY.mines)}", "ada: exploded"],
            )
        )
        assert desk.cursor == CENTRE
        await desk.press("right")
        assert all(map(desk.shows, ["Move 2 of 3", "Proven safe."]))
        assert desk.cursor == analysis.safe[0]
        assert all(desk.label(cell) == percent(risk, 0) for cell, risk in analysis.guesses())
        await desk.press("o")
        assert not desk.shows("%")


async def test_n_and_p_jump_between_the_risks():
    async with lost_game() as (desk, _):
        await desk.press("n")
        assert desk.shows("Needless risk at 100.0% (a cell was safe), and hit a mine")
        await desk.press("p")
        assert desk.shows("Move 1 of 3")


async def test_a_needless_risk_shows_its_proof_in_place_of_the_list_of_moves():
    async with lost_game() as (desk, analysis):
        await desk.press("n")
        mine = analysis.mines[0]
        proof = explain(desk.view(mines=10), mine)
        assert desk.shows(f"Why {mine[0]},{mine[1]} is a mine")
        for step in proof.steps:
            assert step.text in desk.beside_board
            assert desk.highlighted() == {*step.numbers, *step.safe, *step.mines}
            await desk.press("i")
        await desk.press("left")
        assert (desk.highlighted(), desk.shows("3 needless")) == (set(), True)


async def test_the_end_shows_the_mines_and_the_totals():
    async with lost_game() as (desk, analysis):
        await desk.press("end", "right")
        assert desk.cells_showing("✹") == [analysis.mines[0]]
        assert len(desk.cells_showing("✱")) == 9
        assert desk.shows("Proven safe: 2. Forced guesses: 0. Needless risks: 1.")


async def test_a_click_on_a_move_goes_to_it_and_m_shows_the_mines():
    async with lost_game() as (desk, _):
        await desk.click(desk.where("2 safe"))
        await desk.press("m")
        assert desk.shows("Move 2 of 3")
        assert desk.cells_showing("✱") == EASY.mines


async def test_it_opens_at_the_losing_move_and_shows_its_cost_and_the_best_cell_when_they_come():
    replay, gate = small_game([(3, 2)]), threading.Event()
    add_cost = replay.add_cost

    def held_back(made, note):
        note("Compiling.")
        gate.wait(PATIENCE_SECONDS)
        add_cost(made)

    replay.add_cost = held_back
    async with running(Viewer(replay).run, size=(120, 30)) as desk:
        desk.level_size = 4, 4
        await desk.sees("Move 1 of 1", "Compiling.")
        await desk.press("end")
        assert desk.shows("Lost at move 1")
        gate.set()
        await desk.press("v")
        await desk.sees("Move 1 of 1", "cost 0.2 points; 0,2 was best")
        await desk.wait(lambda: not desk.shows("Compiling.") and not desk.shows("Working out"))
        assert desk.style((0, 2)).effect == "underline"


async def test_leaving_does_not_wait_for_the_costs():
    replay, gate = small_game([(3, 2)]), threading.Event()
    replay.add_cost = lambda *_: gate.wait(2 * PATIENCE_SECONDS)
    async with running(Viewer(replay).run) as desk:
        await desk.sees("Working out the costs: 0 of 1")
        await desk.press("esc")
        await desk.wait(lambda: desk.ended)
    gate.set()


async def test_the_last_position_of_a_game_that_was_given_up_shows_the_odds():
    async with running(Viewer(small_game([], fault="crashed")).run) as desk:
        desk.level_size = 4, 4
        assert desk.shows("Crashed after 0 moves.")
        assert desk.label((1, 1)) == "33%"
