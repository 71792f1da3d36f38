"""Ranked games from the menu."""

from arena.server import parse_ladders
from tests.server.serving import serving
from tests.terminal.desk import playing, set_up

LADDER = {"ladders": parse_ladders(["9x9/20"])}


async def test_a_ranked_game_has_no_assists_outlasts_the_menu_and_counts(worker):
    set_up(assist="best")
    async with serving(LADDER) as server, playing(server=server) as desk:
        await desk.press("g")
        assert desk.shows("counts on the server's ladder")
        await desk.press("enter")
        await desk.sees("9x9/20, ranked", "This game counts")
        board = desk.labels()
        assert set(board.values()) > {"·", ""}
        for key in "aiw":
            await desk.press(key)
            assert desk.shows("the server blocks them in a ranked game")
        await desk.press("r", "enter", "esc", "g", "enter")
        await desk.sees("This game counts")
        assert desk.labels() == board
        await desk.press("r", "y")
        await desk.sees("A loss", "no rank yet, with 0 of 1 cleared")
        await desk.press("r")
        await desk.sees("This game counts")
        await desk.press("r", "y")
        await desk.sees("A loss. 3BV 1 of", "3BV/s", "with 0 of 2 cleared")
    assert worker.jobs == 0


async def test_a_server_with_no_ladder_says_so():
    set_up()
    async with serving() as server, playing(server=server) as desk:
        await desk.press("g", "enter")
        await desk.sees("This server keeps no ladder")
