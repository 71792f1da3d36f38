"""What `arena room` does for people: a way back for the host, a fair pace, and time to read."""

import os
import re
import shlex
import signal
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import replace

import arena
from arena.client import RoomState
from arena.game import Role
from arena.hosting.race_starter import RESULT_SECONDS, RaceStarter
from arena.hosting.room_site import RoomSite
from arena.protocol import MemberInfo, Result
from tests.hosting.club import Host
from tests.programs import PATIENCE

QUICK = "--countdown", 0


@pytest.mark.slow
async def test_ctrl_c_keeps_the_room_and_the_printed_command_restores_everything(programs):
    _, server = programs.serve()
    own = "--bot", "my bot=exact", "--name", "Dr X", "--csv", "night.csv", "--html", "night"
    first = Host(programs, *QUICK, "--server", server, "--password", "sesame", "--races", 3, *own)
    room = await first.says("ws://")
    first.type("")
    await first.says("Standings after 1 race")
    async with arena.join_room(room, "ada") as ada:
        first.process.send_signal(signal.SIGINT)
        command = (await first.says("Return with")).partition("Return with: ")[2]
        assert await first.exit_code() == 130
        assert ("sesame" in command, command.endswith("--races 2")) == (False, True)
        second = Host(programs, *shlex.split(command)[2:])
        await second.says("Racers: my bot, ada")
        second.type("", "end")
        await second.says("Standings after 2 races")
        second.type("quit")
        await ada.wait_until(lambda state: state.host == "ada")
    assert await second.exit_code() == 0
    assert "race_2" in (programs.folder / "night.csv").read_text()
    assert 'id="race-2"' in (programs.folder / "night/index.html").read_text()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs /dev/full")
def test_a_host_whose_output_cannot_be_written_still_runs_the_races(programs):
    flags = "--bot", "random", "--start-at", 1, "--races", 1, "--csv", "night.csv"
    with Path("/dev/full").open("w") as full:
        room = programs.start("room", *QUICK, *flags, stdout=full)
    assert room.wait(PATIENCE) == 0
    assert room.stderr.read().count("cannot write the output") == 1
    assert "race_1" in (programs.folder / "night.csv").read_text()


@pytest.mark.slow
async def test_beside_a_person_a_bot_opens_one_cell_at_a_time_a_second_apart(programs):
    host = Host(programs, *QUICK, "--bot", "exact", "--level", "expert", "--no-guess")
    async with arena.join_room(await host.says("ws://"), "ada") as ada:
        host.type("set time_limit 2.5", "")
        await ada.wait_until(lambda state: state.over)
        assert [len(move.cells) for move in (await ada.record(1)).moves] in ([1], [1, 1])


@pytest.mark.parametrize(
    ("bot", "enter", "seconds"), [(False, 0, RESULT_SECONDS), (False, 1, 0), (True, 0, 0)]
)
async def test_a_result_stays_up_for_people_unless_the_host_starts_the_next_race(
    autojump_clock, bot, enter, seconds
):
    state = RoomState()
    state.race, state.result = 1, Result(1, None, [], [], "")
    state.members = [MemberInfo("ada", Role.RACER, connected=True, wins=0, bot=bot)]
    client = SimpleNamespace(
        state=state, changed=trio.sleep_forever, start=trio.lowlevel.checkpoint
    )
    starter = RaceStarter(client, start_at=1, say=print)
    starter.requests = enter
    await starter.next_race(prompt=False)
    assert trio.current_time() == pytest.approx(seconds, abs=0.2)


def test_the_site_steps_from_race_to_race_and_keeps_their_dates_when_the_host_returns(tmp_path):
    races = [replace(arena.Simulation("easy").record(), race=number) for number in (1, 2, 4)]
    RoomSite(tmp_path, "K7QM3X", pytest.fail).add(races[0])
    os.utime(tmp_path / "K7QM3X/race-1.json", (0, datetime(2020, 3, 5, 19, 30).timestamp()))
    site = RoomSite(tmp_path, "K7QM3X", pytest.fail)
    for race in races:
        site.add(race)
    site.show([], races)
    page = (tmp_path / "index.html").read_text()
    assert page.count("5 March 2020, 19:30") == 1
    steps = re.findall(r'rel="(\w+)" href="#race-(\d)"', page)
    assert steps == [("next", "2"), ("prev", "1"), ("next", "4"), ("prev", "2")]
