"""Waiting rooms, races and watching."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio

from arena import create_room, join_room
from arena.formats.record_file import read_record
from arena.game.level import LEVELS
from arena.hosting.private_servers import PrivateServers
from arena.players.sources.arguments import parse_bots
from arena.storage.directories import data_directory
from arena.terminal import app
from arena.terminal.drawing import style
from tests.relay import Relay
from tests.terminal.desk import playing, running, set_up
from tests.terminal.emulator import places
from tests.terminal.seeded import Known

RACE = Known("easy")


@pytest.fixture(autouse=True)
def player(home):
    set_up()


@asynccontextmanager
async def hosted(**rules):
    """A room whose host, who also races, is called rival."""
    async with (
        PrivateServers().temporary_server() as server,
        create_room(server, "rival", {"countdown": 0, **rules}) as host,
    ):
        yield host


@asynccontextmanager
async def racing(**rules):
    async with hosted(**rules) as host, playing(room=host.address) as desk:
        await host.start()
        await desk.sees("Race 1")
        yield host, desk


def watching(host):
    return running(partial(app.watch, host.address, None, PrivateServers()))


async def test_with_no_server_set_it_asks_for_one_and_says_how_to_start_it():
    async with playing() as desk:
        await desk.press("o")
        assert desk.shows("arena serve --host 0.0.0.0")
        await desk.press("enter")
        assert desk.shows("Enter the server's address")


async def test_the_host_opens_a_room_and_edits_its_rules():
    async with PrivateServers().temporary_server() as server, playing() as desk:
        await desk.press("o", *server, "enter")
        assert all(map(desk.shows, ["Room code", "ada (you, host)", "Only this machine"]))
        await desk.press("e", "right", "down", "ctrl u", *"99", "enter")
        assert desk.shows("Countdown: expected float <= 60")
        await desk.press("backspace", *["down"] * 4, " ", "down", "ctrl u", *"bo, cy", "enter")
        await desk.sees("normal, 12x20/38", "Countdown 9 s", "No guessing on", "Watchers bo, cy")
        assert desk.shows("a courtesy and not a lock")


async def test_the_host_sets_a_pace_and_takes_it_off():
    async with PrivateServers().temporary_server() as server, playing(server=server) as desk:
        await desk.press("o", "enter", "e", *["down"] * 7, *"fast", "enter")
        assert desk.shows("Pace must be a number of opens a second")
        await desk.press("ctrl u", *"2.5", "enter")
        await desk.sees("Pace 2.5 opens a second")
        await desk.press("e", *["down"] * 7, "ctrl u", "enter")
        await desk.sees("Pace no limit")


async def test_the_host_removes_a_member_and_starts_the_race():
    async with PrivateServers().temporary_server() as server, playing(server=server) as desk:
        await desk.press("o", "enter")
        address = next(word for word in desk.text.split() if word.startswith(server))
        async with join_room(address, "pest"):
            await desk.sees("pest")
            await desk.press("x", "enter")
            await desk.wait(lambda: not desk.shows("pest"))
        await desk.press("n")
        assert desk.shows("Starts in")


async def test_a_wrong_code_is_explained_and_the_right_one_joins():
    async with hosted() as host, playing(server=host.address.rpartition("/")[0]) as desk:
        await desk.press("i", *"wrong2", "enter")
        assert desk.shows("No room WRONG2")
        await desk.press("ctrl u", *host.state.code.lower(), "enter")
        assert all(map(desk.shows, [host.state.code, "Waiting for rival"]))
        assert not desk.shows("Edit the rules")


async def test_a_refused_watcher_is_told_why():
    async with hosted(watchers="nobody") as host, playing() as desk:
        await desk.press("i", *host.address, *["down"] * 4, "right", "enter")
        assert desk.shows("does not let ada watch")


async def test_escape_gives_up_on_a_server_that_does_not_answer():
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener, playing() as desk:
        await desk.press("o", *f"127.0.0.1:{listener.socket.getsockname()[1]}")
        desk.window.feed("enter")
        await desk.sees("One moment")
        await desk.press("esc")
        assert desk.shows("New game")


async def test_the_countdown_shows_the_rules_the_commitment_and_the_gold_start_cell():
    async with racing(countdown=60) as (host, desk):
        assert all(map(desk.shows, ["Starts in", "30:00 limit", host.state.current.commitment]))
        assert desk.cells_showing("★") == [RACE.start] == [desk.cursor]
        await desk.press("l")
        assert desk.style(RACE.start).paper == style.GOLD


async def test_a_race_takes_the_screen_from_an_open_dialog():
    async with racing() as (host, desk):
        await desk.press("?")
        await host.resign()
        await desk.press("esc", "x", "y")
        await desk.sees("Nobody wins")
        await desk.press("b", "?")
        await host.start()
        await desk.sees("Race 2", "Last race: Nobody wins")


async def test_assists_are_off_in_a_race_and_the_screen_says_that_the_server_blocks_them():
    set_up(assist="best")
    async with racing() as (_, desk):
        await desk.open(RACE.start)
        assert desk.shows("the server blocks them")
        await desk.open(RACE.mines[0])
        assert desk.shows("X-(")


async def test_a_racer_who_explodes_sees_only_that_mine_until_the_race_is_over():
    async with racing() as (host, desk):
        await desk.open(RACE.mines[0])
        await desk.sees("You hit a mine", "boom")
        await desk.press("j")
        assert (desk.cells_showing("✹"), desk.cells_showing("✱")) == ([RACE.mines[0]], [])
        await host.open(RACE.safe)
        await desk.sees("rival wins", "See your board")
        await desk.press("b")
        assert desk.cells_showing("✱") == RACE.mines[1:]


async def test_the_standings_show_the_score_the_commitment_and_a_saved_record():
    async with racing(play_on=False) as (host, desk):
        await desk.clear(RACE)
        await desk.press("j")
        name = f"{host.state.code}-1.json"
        await desk.sees("You win!", "1 ada 1 cleared in", "- rival 0 unfinished", name)
        assert desk.shows(host.state.current.commitment)
    assert read_record(data_directory() / "records" / name).winner == "ada"


@pytest.mark.parametrize("level", ["normal", "hard", "intermediate", "expert"])
async def test_the_whole_board_and_the_progress_are_in_view_at_80_by_24(level):
    async with racing(level=level) as (_, desk):
        assert desk.text.count("·") + 1 == LEVELS[level].width * LEVELS[level].height
        assert all(map(desk.shows, ["rival 0%", "ada 0%", ":-)"]))


async def test_a_late_joiner_is_told_that_they_play_the_next_board():
    async with hosted() as host:
        await host.start()
        async with playing(room=host.address) as desk:
            assert desk.shows("You play the next board")
            await host.resign()
            await host.start()
            await desk.sees("Race 2", "★")


async def test_a_dropped_connection_shows_itself_and_heals():
    async with hosted() as host:
        with Relay(host.address) as relay:
            async with playing(room=f"{relay.address}/{host.state.code}") as desk:
                await host.start()
                await desk.sees("Go!")
                relay.cut()
                await desk.sees("Connection lost")
                relay.up = True
                await desk.wait(lambda: not desk.shows("Connection lost"))
                await desk.open(RACE.start)
                assert desk.is_open(RACE.start)


async def test_a_racer_who_steps_out_returns_to_the_same_board():
    async with racing() as (_, desk):
        await desk.open(RACE.start)
        board = desk.labels()
        await desk.press("esc")
        assert desk.shows("Return to room")
        await desk.press("enter")
        assert desk.labels() == board


async def test_the_way_back_to_a_room_outlasts_the_program():
    async with hosted() as host:
        async with playing(room=host.address, name="guest") as desk:
            await desk.sees(host.state.code)
        async with playing() as desk:
            await desk.sees("Return to room")
            await desk.press("enter")
            await desk.sees("rival")
            assert [member.name for member in host.state.members] == ["rival", "guest"]


async def test_a_newcomer_is_seated_while_reading_the_help_and_misses_no_race():
    set_up(seen_help=False)
    async with hosted() as host, playing(room=host.address) as desk:
        await desk.sees("How to play")
        await host.start()
        await desk.sees("Race 1")
        assert [racer.name for racer in host.state.current.racers] == ["rival", "ada"]


async def test_leaving_for_good_frees_the_seat():
    async with hosted() as host, playing(room=host.address) as desk:
        await desk.press("g")
        await host.wait_until(lambda state: len(state.members) == 1)
        assert not desk.shows("Return to room")


async def test_a_password_recovers_the_seat_and_the_older_window_is_told(home, monkeypatch):
    async with hosted() as host, playing(room=host.address, password="sesame") as first:
        await host.start()
        await first.sees("Go!")
        await first.open(RACE.start)
        for name, value in places(home / "elsewhere").items():
            monkeypatch.setenv(name, value)
        set_up()
        async with playing(room=host.address, password="sesame") as second:
            assert second.is_open(RACE.start)
            await first.sees("A newer connection took this seat")


async def test_a_watcher_sees_progress_and_results_but_no_board():
    async with hosted() as host, watching(host) as desk:
        await host.start()
        await host.open([RACE.start])
        await desk.sees(f" {100 * len(host.state.revealed) // 71}%")
        assert not desk.shows("·")
        await host.open(RACE.safe)
        await desk.sees("rival wins", "cleared in")
        await desk.press("esc", "esc")
        assert desk.ended


async def test_watching_does_not_take_the_same_players_seat():
    async with racing() as (host, racer), watching(host):
        await racer.open(RACE.start)
        assert [member.name for member in host.state.members] == ["rival", "ada", "ada 2"]


async def test_the_menu_seats_bots_in_a_private_room_and_another_match_need_not_wait(mock_clock):
    mock_clock.rate = 1
    async with playing() as desk:
        await desk.press("b", "up", "left", "left", "enter")
        assert all(map(desk.shows, ["Starts in", "exact 0%"]))
        mock_clock.jump(3)
        await desk.sees("Go!")
        await desk.press("x", "y")
        await desk.sees("You resigned", "n new match")
        await desk.press("n")
        assert desk.shows("Starts in")


async def test_a_player_may_share_a_bots_name():
    async with playing(name="exact", against=parse_bots(["exact"])) as desk:
        assert desk.shows("exact (you)")


@pytest.mark.slow
async def test_the_standings_give_the_racers_own_figures():
    async with racing() as (host, desk):
        await desk.sees("Go!")
        await desk.open(RACE.start)
        await desk.open(RACE.mines[0])
        await host.resign()
        await desk.sees("You: 3BV 1 of ", "50% efficiency")
