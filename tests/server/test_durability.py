"""Nothing that was acknowledged is lost, whatever happens to the server or its disk."""

import random
import resource
import sqlite3
import stat
from contextlib import closing, suppress
from itertools import count

import pytest
import trio
import trio.testing

import arena
from arena.game.errors import BadInput
from arena.protocol import Encoding, RecordReply, encode, encode_json
from arena.protocol.requests import Start
from arena.server.store import open_room_store, read_room_store
from tests import wire
from tests.referee.table import Table
from tests.server.serving import serving

RULES = {"level": "40x40/330", "countdown": 0}


class Diarist:
    """A player who notes all that the server acknowledged, and checks it on every return."""

    def __init__(self, name):
        self.name = name
        self.seat = self.mines = None
        self.race, self.numbers, self.marks = 0, {}, {}
        self.moves = 0

    async def come_back(self, raw):
        joined = await raw.ask("join", **self.seat)
        assert joined["race"] >= self.race
        if joined["race"] > self.race:
            self.race, self.numbers, self.marks = joined["race"], {}, {}
        rows = joined["board"]["rows"]
        assert all(rows[y][x] == str(number) for (x, y), number in self.numbers.items())
        kept = {(x, y): mark for x, y, mark in joined["board"]["marks"]}
        assert self.marks.items() <= kept.items()
        return rows

    async def play(self, address, dice, ready):
        """Play a little, hang up and return, so that the room is often unloaded and loaded."""
        with suppress(wire.Closed, trio.BrokenResourceError, OSError):
            for visit in count():
                async with wire.connected(address, self.name) as raw:
                    rows = await self.come_back(raw)
                    closed = [(x, y) for y in range(40) for x in range(40) if rows[y][x] in "HF"]
                    # Enough is left closed that the race outlasts every kill.
                    for cell in dice.sample(closed, 4 if visit < 10 else 0):
                        await self.move(raw, cell, cell in self.mines, dice)
                await trio.sleep(dice.uniform(0, 0.01))
                if visit == 1:
                    ready.release()

    async def move(self, raw, cell, is_mine, dice):
        if is_mine:
            self.marks.pop(cell, None)  # Until it is acknowledged, either mark is right.
            mark = dice.choice(["flag", "question"])
            reply = await raw.ask("mark", race=self.race, cell=cell, mark=mark)
            if reply["type"] == "ok":
                self.marks[cell] = mark
        else:
            reply = await raw.ask("open", race=self.race, cells=[cell])
            self.numbers |= {(x, y): number for x, y, number in reply.get("cells", [])}
        self.moves += reply["type"] != "error"


@pytest.mark.parametrize("kills", [2, pytest.param(25, marks=pytest.mark.slow)])
async def test_no_acknowledged_move_is_lost_when_the_server_is_killed(programs, tmp_path, kills):
    dice = random.Random(kills)
    host, guest, soloist = players = [Diarist(name) for name in "abc"]
    server, address = programs.serve()
    async with (
        wire.connected(address, "a") as first,
        wire.connected(address, "b") as second,
        wire.connected(address, "c") as third,
    ):
        seats = [await first.ask("create", rules=RULES)]
        seats.append(await second.ask("join", code=seats[0]["code"], password="sesame"))
        seats.append(await third.ask("solo", rules=RULES))
        await first.ask("start")
        await third.ask("open", race=1, cells=[[0, 0]])
    for player, joined in zip(players, seats, strict=True):
        player.seat = {"code": joined["code"], "token": joined["token"]}
        with read_room_store(tmp_path / "data") as store:
            player.mines = set(store.saved_room(joined["code"]).race.mines)

    loads = 0
    for _ in range(kills):
        ready = trio.Semaphore(0)
        async with trio.open_nursery() as nursery:
            for player in players:
                nursery.start_soon(player.play, address, dice, ready)
            for _ in players:
                await ready.acquire()
            loads += await wire.metric(address, "arena_room_loads_total")
            await trio.sleep(dice.uniform(0.002, 0.03))
            server.kill()
        server.wait()
        server, address = programs.serve()

    guest.seat = {"code": guest.seat["code"], "password": "sesame"}
    for player in host, guest, soloist:
        async with wire.connected(address, player.name) as raw:
            await player.come_back(raw)
    assert sum(player.moves for player in players) > kills
    assert loads > 2 * kills  # More than once for each room and start.


async def test_downtime_is_on_nobodys_clock(tmp_path):
    rules = {"countdown": 0, "time_limit": 600}
    async with serving({"data": tmp_path}) as address, wire.connected(address) as raw:
        joined = await raw.ask("create", rules=rules)
        await raw.ask("start")

    async def a_day_later():
        async with serving({"data": tmp_path}) as address, wire.connected(address) as raw:
            return await raw.ask("join", code=joined["code"], token=joined["token"])

    clock = trio.testing.MockClock(rate=1)
    clock.jump(trio.current_time() + 86_400)
    back = await trio.to_thread.run_sync(lambda: trio.run(a_day_later, clock=clock))
    assert back["room"]["phase"] == "racing"
    assert 0 < back["current"]["clock"] < 300


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_on_a_full_disk_a_move_is_refused_and_not_half_applied(programs):
    server, address = programs.serve()
    async with wire.connected(address) as raw, wire.connected(address, "late") as late:
        joined = await raw.ask("create", rules=RULES)
        await raw.ask("start")
        start = (await raw.push("countdown"))["start"]

        unlimited = resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert (await raw.ask("open", race=1, cells=[start]))["code"] == "server_error"
        assert (await raw.ask("resign", race=1))["code"] == "server_error"
        assert (await late.ask("join", code=joined["code"]))["code"] == "server_error"
        assert (await late.ask("solo"))["code"] == "server_error"
        assert "503" in await wire.get(address, "/healthz")

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, unlimited)
        assert (await raw.ask("open", race=1, cells=[start]))["cells"][0] == [*start, 0]
        assert (await late.ask("join", code=joined["code"]))["type"] == "joined"
        assert "200 OK" in await wire.get(address, "/healthz")
    assert [push for push in raw.pushes if push["type"] == "result"] == []


async def test_the_files_are_private_and_a_second_server_is_refused(programs, tmp_path):
    data = tmp_path / "data"
    async with serving({"data": data}) as address, arena.solo_game(address, "ada"):
        modes = {stat.S_IMODE(path.stat().st_mode) for path in [data, *data.iterdir()]}
        assert modes == {0o700, 0o600}
        assert "another arena is using" in programs.run("serve", "--data", data, code=2)[1]


def run_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (run_sql("PRAGMA user_version = 99"), "newer than"),
        (run_sql("PRAGMA application_id = 1"), "does not hold server data"),
        (run_sql("UPDATE rooms SET room = '{}'"), "damaged"),
        (run_sql("UPDATE moves SET move = replace(move, 'ada', 'eve')"), "damaged"),
        (run_sql("UPDATE marks SET mark = 'star'"), "damaged"),
        (run_sql("DROP TABLE uptime"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_text("notes"), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_untouched(tmp_path, spoil, problem):
    table = Table()
    with open_room_store(tmp_path) as table.store:
        ada = table.solo(level="expert")
        ada.open((3, 3))
        ada.mark(ada.mines[0], "flag")
    path = tmp_path / "arena.sqlite"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=problem), open_room_store(tmp_path):
        pass
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("encoding", "write"), [(Encoding.MSGPACK, encode), (Encoding.JSON, encode_json)]
)
def test_a_record_is_sent_as_it_was_stored(encoding, write):
    table = Table()
    ada, bob = table.race("ad\N{LATIN SMALL LETTER A WITH RING ABOVE}", "bob", level="expert")
    for cell in ada.safe[:40]:
        ada.open(cell)
    bob.explode()
    ada.resign()
    stored, sent = (
        table.store.record(ada.code, 1),
        table.store.record_to_send(ada.code, 1, encoding),
    )
    assert len(stored.moves) > 16
    assert write(RecordReply(sent)) == write(RecordReply(stored))


def test_records_are_pruned_by_count_and_by_age():
    table = Table()
    (ada,) = table.room("ada")
    for _ in range(3):
        ada.send(Start())
        ada.resign()
    table.store.prune(seconds=float("inf"), keep=2)
    assert [bool(table.store.record(ada.code, race)) for race in (1, 2, 3)] == [False, True, True]
    table.store.prune(seconds=-1, keep=2)
    assert table.store.record(None, None) is None
