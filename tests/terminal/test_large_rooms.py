"""Large rooms at 80x24, the table of points, and the host's powers."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from arena import Disconnected, Refused, join_room
from arena.hosting.private_servers import PrivateServers
from tests.terminal.desk import playing, set_up
from tests.terminal.test_rooms import RACE, hosted


@pytest.fixture(autouse=True)
def player(home):
    set_up()


@asynccontextmanager
async def hosting():
    """The player hosts a room with no countdown, in which `pest` has a seat."""
    async with PrivateServers().temporary_server() as server, playing(server=server) as desk:
        await desk.press("o", "enter", "e", "down", "ctrl u", "0", "enter")
        address = next(word for word in desk.text.split() if word.startswith(server))
        async with join_room(address, "pest") as pest:
            await desk.sees("pest")
            yield desk, pest


async def test_a_race_of_thirty_shows_the_leaders_and_the_players_own_place():
    async with hosted(seats=30) as host, AsyncExitStack() as stack:
        names = [f"racer{number}" for number in range(28)]
        rivals = [await stack.enter_async_context(join_room(host.address, n)) for n in names]
        desk = await stack.enter_async_context(playing(room=host.address))
        await desk.sees("Racers (30 of 30)", "ada (you)", "and 23 more", "Live page http://")
        await host.start()
        await desk.sees("30 of 30 playing")
        for rival in rivals:
            await rival.wait_until(lambda state: state.can_move)
            await rival.open(RACE.safe if rival is rivals[-1] else [RACE.start])
        await desk.sees("✓ racer27", "2 racer0", "29 ada", "29 of 30 playing")
        await host.end()
        await desk.sees("racer27 wins. You came 29th of 30.", "1 racer27 29 cleared")
        assert all(map(desk.shows, ["- ada 0.5 unfinished", "Table of points"]))
        await desk.press("p")
        assert all(
            map(desk.shows, ["You have rank 29 of 30", "1 racer27 29 1 1", "2 racer0 15 0 1"])
        )
        await desk.press("page down", "page down")
        assert desk.shows("29 ada 0.5 0 1")


async def test_the_host_locks_the_room_and_ends_a_race_from_the_board():
    async with hosting() as (desk, pest):
        await desk.press("n")
        await desk.sees("Go!", "c host")
        await desk.press("c", "l")
        with pytest.raises(Refused, match="locked"):
            async with join_room(pest.address, "late"):
                pass
        await desk.press("c", "e")
        await desk.sees("Nobody wins", "pest 0.5 unfinished")
        await desk.press("w")
        await desk.sees("locked: nobody new may enter", "Unlock the room")


async def test_the_host_bans_a_racer_during_a_race():
    async with hosting() as (desk, pest):
        await desk.press("n")
        await desk.sees("Go!")
        await desk.press("c", "b", "enter")
        with pytest.raises(Disconnected, match="banned"):
            await pest.wait_until(lambda state: False)
        await desk.sees("pest quit")


async def test_the_host_lifts_a_ban_from_the_waiting_room():
    async with hosting() as (desk, pest):
        await desk.press("b", "enter")
        await desk.sees("Lift a ban")
        await desk.press("u")
        await desk.sees("Let whom in again?", "pest")
        await desk.press("enter")
        await desk.sees("Waiting room")
        async with join_room(pest.address, "pest"):
            await desk.sees("Racers (2 of")


async def test_the_host_sees_who_waits_for_a_seat_and_adds_one():
    async with hosting() as (desk, pest):
        await desk.press("e", "up", "up", "ctrl u", "2", "enter")
        await desk.sees("Racers (2 of 2)")
        async with join_room(pest.address, "late"):
            await desk.sees("Waiting for a seat: late")
            await desk.press("e", "up", "up", "ctrl u", "3", "enter")
            await desk.sees("Racers (3 of 3)")


async def test_the_standings_of_a_race_show_its_own_points_and_not_the_rooms():
    async with hosting() as (desk, _):
        for race in 1, 2:
            await desk.press("n")
            await desk.sees("Go!")
            await desk.press("c", "e")
            await desk.sees(f"Standings of race {race}")
        assert desk.shows("pest 0.5 unfinished")


async def test_a_guest_whose_login_name_is_taken_is_numbered_and_returns_to_that_seat(monkeypatch):
    set_up(name=None)
    monkeypatch.setattr("getpass.getuser", lambda: "pi")
    async with hosted() as host, join_room(host.address, "pi") as namesake:
        async with playing(room=host.address) as desk:
            await desk.sees("pi 2 (you)")
        await namesake.leave()
        async with playing(room=host.address) as desk:
            await desk.sees("pi 2 (you)")
