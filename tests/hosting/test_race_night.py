"""A whole race night with `arena room`: the host's commands, its return, and its files."""

import csv
import json
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import trio

import arena
from tests.browser import PHONE, fits_its_window, follow, visited
from tests.hosting.club import Host, bot_that_blunders_after, table_from
from tests.programs import PATIENCE

QUICK = "--countdown", 0
ROOT = Path(__file__).parents[2]
FORMULA, HOSTILE = "=1+1", "<img src=x onerror=alert(1)>"


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def totals(table):
    return {row.name: (row.points, row.wins, row.races) for row in table}


async def test_after_three_races_the_table_and_the_files_agree_with_the_records(programs, tmp_path):
    files = "--csv", "night.csv", "--html", "night", "--records", "records"
    host = Host(programs, *QUICK, "--bot", "exact", "--pace", 0, *files)
    room = await host.says("ws://")
    async with arena.join_room(room, "ada") as ada:
        for number in range(1, 4):
            host.type("")
            await arena.play(ada, bot_that_blunders_after(number), races=1)
            await host.says(f"Standings after {number} race")
        table = totals(ada.state.table)
        host.type("quit")
        assert await host.exit_code() == 0

    records = [json.loads(path.read_text()) for path in tmp_path.glob("records/*")]
    assert len(records) == 3
    assert table == table_from(records)
    rows = csv_rows(tmp_path / "night.csv")
    by_race = {row["name"]: sum(float(row[f"race_{n}"]) for n in (1, 2, 3)) for row in rows}
    assert by_race == {name: table[name][0] for name in ("ada", "exact")}
    links = re.findall(r'href="([^"]*\.html)"', (tmp_path / "night/index.html").read_text())
    assert [(tmp_path / "night" / link).exists() for link in links] == [True] * 6


@pytest.mark.slow
async def test_a_race_night_of_thirty_survives_everything_and_its_table_matches_the_records(
    programs, tmp_path
):
    limits = "--limit", "absence_seconds=4"
    server, address = programs.serve(*limits)
    files = "--csv", "night.csv", "--html", "night", "--records", "records"
    host = Host(programs, *QUICK, "--server", address, "--seats", 30, "--level", "9x9/12", *files)
    room = await host.says("ws://")
    names = ["steady", "dropout", "pest", FORMULA, *(f"racer {number}" for number in range(26))]

    async def race(racers):
        async with trio.open_nursery() as nursery:
            for number, racer in enumerate(racers):
                bot = bot_that_blunders_after(number % 7 or 99)
                nursery.start_soon(lambda r=racer, b=bot: arena.play(r, b, races=1))

    with trio.fail_after(2 * PATIENCE):
        async with AsyncExitStack() as stack:

            async def seat(name):
                return await stack.enter_async_context(arena.join_room(room, name))

            steady, *others = [await seat(name) for name in names if name not in names[1:3]]
            pest = await seat("pest")
            async with arena.join_room(room, "dropout") as dropout:
                host.type("")
                await race([steady, dropout, pest, *others])

            # The dropout's seat is freed, and a ban ends the race that only the pest holds up.
            await steady.wait_until(lambda state: len(state.members) == 30)
            host.type("", "ban pest")
            await race([steady, *others])
            with pytest.raises(arena.Refused, match="banned"):
                await seat("PEST")
            with pytest.raises(arena.Refused, match="taken"):
                await seat("dropout")
            returning = arena.join_room(room, "dropout", token=dropout.state.token)
            everyone = [steady, await stack.enter_async_context(returning), *others]

            # The host dies as race 3 starts, and is away until a racer has stood in.
            host.type("")
            await steady.wait_until(lambda state: state.race == 3)
            host.process.kill()
            assert "race_2" in csv_rows(tmp_path / "night.csv")[0]
            await race(everyone)
            await steady.wait_until(lambda state: state.host == "steady")
            host = Host(programs, room, *files)
            await host.says("Standings after 3 races")

            # The server dies in the middle of race 4.
            host.type("")
            await steady.wait_until(lambda state: state.race == 4 and state.can_move)
            await steady.open([steady.state.current.start])
            server.kill()
            server.wait()
            await trio.to_thread.run_sync(lambda: programs.serve(port=address.rpartition(":")[2]))
            await race(everyone)

            # The host ends race 5, in which half of them never move.
            await host.says("Standings after 4 races")
            host.type("")
            async with trio.open_nursery() as nursery:
                nursery.start_soon(race, everyone[:15])
                for racer in everyone[:15]:
                    await racer.wait_until(lambda s: s.race == 5 and s.status != "playing")
                host.type("end")
            await host.says("Standings after 5 races")
            for racer in everyone:
                await racer.wait_until(lambda state: state.over)
            tables = [totals(racer.state.table) for racer in everyone]
            host.type("quit")
            assert await host.exit_code() == 0

    records = [json.loads(path.read_text()) for path in sorted(tmp_path.glob("records/*"))]
    assert [len(record["standings"]) for record in records] == [30, 29, 29, 29, 29]
    expected = table_from(records, without=["pest"])
    assert (expected["dropout"][2], expected["steady"][2]) == (4, 5)
    assert tables == [expected] * 29
    rows = csv_rows(tmp_path / "night.csv")
    assert "'=1+1" in [row["name"] for row in rows]
    for row in rows:
        points, wins, races = expected[row["name"].removeprefix("'")]
        assert (float(row["points"]), int(row["wins"]), int(row["races"])) == (points, wins, races)
        assert sum(float(row[f"race_{number}"] or 0) for number in range(1, 6)) == points
    links = re.findall(r'href="([^"]*\.html)"', (tmp_path / "night/index.html").read_text())
    assert (len(rows), len(links)) == (29, 146)
    assert all((tmp_path / "night" / link).exists() for link in links)


OLD_CLIENTS = """
import sys, trio, arena

def bot(view):
    analysis = arena.analyze(view)
    return analysis.safe or analysis.safest

async def racer(name):
    async with arena.join_room(sys.argv[1], name) as client:
        await arena.play(client, bot, races=2)
        print(len(client.state.result.standings), len((await client.record(1)).players))

async def main():
    assert not hasattr(arena.Client, "end")
    async with trio.open_nursery() as nursery:
        for number in range(30):
            nursery.start_soon(racer, f"old {number}")

trio.run(main)
"""


@pytest.mark.slow
async def test_clients_of_the_last_release_race_in_a_room_of_thirty(programs, tmp_path):
    release = await trio.run_process(
        ["git", "archive", "0f8b672", "arena"], cwd=ROOT, capture_stdout=True, check=False
    )
    if release.returncode:
        pytest.skip("needs the repository's history")
    await trio.run_process(["tar", "-x"], cwd=tmp_path, stdin=release.stdout)
    host = Host(programs, "--countdown", 1, "--seats", 30, "--start-at", 30, "--level", "9x9/12")
    command = [sys.executable, programs.write("old.py", OLD_CLIENTS), await host.says("ws://")]
    with trio.fail_after(PATIENCE):
        old = await trio.run_process(command, cwd=tmp_path, capture_stdout=True)
    assert old.stdout.decode().splitlines() == ["30 30"] * 30


async def test_typed_commands_act_and_only_an_empty_line_starts_a_race(programs):
    host = Host(programs, *QUICK, "--seats", 2)
    room = await host.says("ws://")
    assert await host.says("Live page") == f"Live page: {room.replace('ws', 'http', 1)}"
    async with (
        arena.join_room(room, "ada") as ada,
        arena.join_room(room, "The Pest"),
        arena.join_room(room, "late"),
    ):
        assert "late. To seat them, type: set seats 3" in await host.says("Waiting for a seat")
        for typed, answer in [
            ("help", "ban NAME"),
            ("who", "late: waiting for a seat"),
            ("strat", '"strat" is not a command'),
            ("kick", "give a name"),
            ("kick nobody", "no guest is named nobody"),
            ("end", "no race is running"),
            ("set seats 500", "seats: expected int <= 100"),
            ("set countdown nan", "countdown: expected"),
            ("set colour red", "colour is not a rule"),
            ("  BAN the  pest\r", "the pest is banned"),
            ("who", "the pest: banned"),
            ("unban pest", "give a banned name: the pest"),
            ("unban The Pest", "The Pest may join again"),
            ("unban ada", "nobody is banned"),
            ("set level=Expert", "level is set"),
            ("set play-on off", "play_on is set"),
            ("lock", "The room is locked"),
            ("rules", "locked      on"),
        ]:
            host.type(typed)
            await host.says(answer)
        await ada.wait_until(lambda state: state.rules.locked)
        state = ada.state
        assert (state.race, state.rules.mines, state.rules.play_on) == (0, 99, False)
        assert [member.name for member in state.members] == ["host", "ada", "late"]

        host.type("", "set seats 5", "unlock", "end")
        await host.says("seats is set to 5 after this race")
        await ada.wait_until(lambda state: state.rules.seats == 5)
        assert (state.race, state.over, state.rules.locked) == (1, True, False)


@pytest.mark.slow
async def test_a_racer_who_is_away_as_a_race_starts_keeps_their_seat_and_score(programs):
    host = Host(programs, *QUICK, "--bot", "random", "--pace", 0, "--level", "expert")
    room = await host.says("ws://")
    async with arena.join_room(room, "ada") as ada:
        host.type("")
        await arena.play(ada, bot_that_blunders_after(99), races=1)
    while "ada: racer, not connected" not in host.said:
        host.type("who")
        await host.says("ada: racer")
    host.type("")
    await host.says("Still playing but not connected: ada")
    async with arena.join_room(room, "ada", token=ada.state.token) as back:
        assert (back.state.race, back.state.can_move) == (2, True)
        assert back.state.table == ada.state.table
    await host.says("Still playing but not connected: ada")
    assert "unfinished" in await host.says("  ada  ")


@pytest.mark.slow
async def test_a_host_returns_by_password_from_another_machine_with_its_bots(
    programs, tmp_path, monkeypatch
):
    _, server = programs.serve()
    own = "--password", "sesame", "--bot", "exact"
    first = Host(programs, *QUICK, "--server", server, "--level", "normal", *own)
    room = await first.says("ws://")
    first.type("")
    await first.says("Standings after 1 race")
    first.process.send_signal(signal.SIGHUP)
    await first.exit_code()

    monkeypatch.setenv("HOME", str(tmp_path / "elsewhere"))
    for arguments, problem in [
        ([room], "give the --password"),
        ([room, "--password", "guess"], "not the password"),
        ([room, "--password", "guess", "--name", "eve"], "eve is not the host"),
        (["--server", room], f"run: arena room {room}"),
    ]:
        assert problem in programs.run("room", *arguments, code=2)[1]
    out = programs.json("room", room, *own, "--start-at", 1, "--races", 1, "--no-guess")
    (race,) = out["races"]
    assert (race["race"], race["standings"][0]["opened"]) == (2, 202)
    assert [(row["name"], row["races"]) for row in out["table"]] == [("exact", 2)]


ONE_RACE = "room", *QUICK, "--start-at", 2, "--races", 1


@pytest.mark.slow
def test_a_second_race_night_in_the_same_files_loses_nothing_of_the_first(programs, tmp_path):
    for name in "first", "second":
        bots = "--bot", f"{name}=exact", "--bot", "random"
        programs.run(*ONE_RACE, *bots, "--csv", "night.csv", "--html", "night")
    first, second = (csv_rows(tmp_path / name) for name in ("night-1.csv", "night.csv"))
    assert {row["name"] for row in first} == {"first", "random"}
    assert {row["name"] for row in second} == {"second", "random"}
    earlier = f"{first[0]['room']}.html"
    assert f'href="{earlier}"' in (tmp_path / "night/index.html").read_text()
    assert "<bdi>first<" in (tmp_path / "night" / earlier).read_text()


@pytest.mark.slow
async def test_a_file_that_cannot_be_written_stops_no_race_and_is_tried_again(programs, tmp_path):
    host = Host(programs, *QUICK, "--bot", "random", "--csv", "night.csv")
    await host.says("Type help")
    (tmp_path / "night.csv").mkdir()
    host.type("")
    await host.says("The results were not saved")
    await host.says("Standings after 1 race")
    (tmp_path / "night.csv").rmdir()
    host.type("")
    await host.says("Standings after 2 races")
    assert {"race_1", "race_2"} < set(csv_rows(tmp_path / "night.csv")[0])
    (tmp_path / "night.csv").unlink()
    (tmp_path / "night.csv").mkdir()
    host.type("")
    await host.says("Standings after 3 races")
    host.type("quit")
    assert await host.exit_code() == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--csv", "mybot.py"], "is not a room's table"),
        (["--csv", "weights.csv", "--bot", "mybot.py w=weights.csv"], "this command reads"),
        (["--csv", "data/arena.sqlite"], "does not write .sqlite files"),
        (["--html", "site"], "site/index.html is not the arena's to replace"),
        (["--html", "mybot.py"], "cannot write"),
        (["--records", "mybot.py"], "cannot write"),
    ],
)
def test_the_files_never_replace_what_must_not_be_lost(programs, tmp_path, flags, problem):
    kept = {"mybot.py": "def move(view): pass", "weights.csv": "1,2", "site/index.html": "Mine"}
    for name, text in kept.items():
        programs.write(name, text)
    out, err = programs.run("room", *flags, code=2)
    assert (out, problem in err) == ("", True)
    assert {name: (tmp_path / name).read_text() for name in kept} == kept


@pytest.mark.chromium
def test_the_kept_site_shows_names_as_text_and_leads_to_a_replay_and_back(
    browser, programs, tmp_path
):
    async def race_as_a_guest(room):
        async with arena.join_room(room, HOSTILE) as client:
            await arena.play(client, bot_that_blunders_after(2), races=1)

    room = programs.start(*ONE_RACE, "--bot", "exact", "--pace", 0, "--html", "night")
    with ThreadPoolExecutor() as pool:  # Playwright's own event loop has this thread.
        pool.submit(trio.run, race_as_a_guest, room.stdout.readline().strip()).result()
    assert room.wait(PATIENCE) == 0
    site = (tmp_path / "night").as_uri()
    with visited(browser, f"{site}/index.html", within=site, size=PHONE) as page:
        page.screenshot(path=tmp_path / "results.png", full_page=True)
        assert sorted(page.locator("#table bdi").all_inner_texts()) == [HOSTILE, "exact"]
        assert fits_its_window(page)
        follow(page.locator("tr", has_text=HOSTILE).get_by_text("Replay"))
        assert HOSTILE in page.locator("h1").inner_text()
        follow(page.get_by_text("All races"))
        assert page.locator("#race-1").is_visible()
