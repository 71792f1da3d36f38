"""Time is shared fairly: the least used goes first, moves before all, and the greediest is told."""

import time

import pytest
import trio
import trio.testing

from arena.protocol import Refused
from arena.protocol.requests import Open
from arena.server.alarms import Alarms
from arena.server.costs import seconds_for
from arena.server.turns import Asker, FairQueue, LoopTurns, RecentWork
from tests import wire
from tests.referee.table import Table
from tests.server.serving import serving

HUGE = {"level": "200x200/30000", "safe_start": True}


def asker(used=0, refusable=True):
    usage = RecentWork()
    usage.add(used)
    return Asker(usage, refusable)


class Desk:
    """A queue with one slot, where each piece of work takes a second."""

    def __init__(self, nursery):
        self.queue, self.nursery, self.served = FairQueue(1, grace=0.1), nursery, []

    async def come(self, name, who, expected=0):
        self.nursery.start_soon(self.work, name, who, expected)
        await trio.testing.wait_all_tasks_blocked()

    async def work(self, name, who, expected=0):
        async with self.queue.slot(who, expected):
            self.served.append(name)
            await trio.sleep(1)


async def test_whoever_has_used_and_asks_the_least_goes_first(autojump_clock):
    async with trio.open_nursery() as nursery:
        desk = Desk(nursery)
        await desk.come("first", asker())
        await desk.come("used much", asker(0.5))
        await desk.come("asks much", asker(), expected=0.05)
        await desk.come("modest", asker(0.001), expected=0.003)
    assert desk.served == ["first", "modest", "asks much", "used much"]


async def test_endless_newcomers_do_not_keep_anyone_waiting_for_ever(autojump_clock):
    async with trio.open_nursery() as nursery:
        desk = Desk(nursery)
        await desk.come("first", asker())
        await desk.come("patient", asker(0.1))
        for _ in range(20):
            await desk.come("new", asker())
            await trio.sleep(0.9)
    assert 5 < desk.served.index("patient") < 15


async def test_past_the_budget_the_greediest_is_refused_and_the_others_wait(autojump_clock):
    async with trio.open_nursery() as nursery:
        desk = Desk(nursery)
        for _ in range(8):
            await desk.come("crowd", asker(0.2))
        await desk.come("greedy, in a short rush", asker(5))
        await trio.sleep(2.5)
        with pytest.raises(Refused, match="busy"):
            await desk.work("greedy", asker(5))
        await desk.come("newcomer", asker())
        await desk.come("a greedy player's move", asker(5, refusable=False))
    assert len(desk.served) == 11


async def test_a_waiter_who_hangs_up_takes_no_slot_with_them(autojump_clock):
    async with trio.open_nursery() as nursery:
        desk = Desk(nursery)
        await desk.come("first", asker())
        with trio.move_on_after(0.5):
            await desk.work("gone", asker())
        await desk.come("next", asker())
    await desk.work("later", asker())
    assert desk.served == ["first", "next", "later"]


async def test_usage_fades(autojump_clock):
    usage = asker(1).usage
    await trio.sleep(100)
    assert 0 < usage.seconds < 0.01


async def test_heavy_work_rests_for_its_share_while_light_work_goes_on(autojump_clock):
    turns, began = LoopTurns(share=0.25), trio.current_time()
    await turns.run(lambda: time.sleep(0.01), 0, asker())
    assert await turns.run(trio.current_time, 0, asker()) == began
    assert await turns.run(trio.current_time, 1, asker()) >= began + 0.03


async def test_alarms_ring_once_each_at_their_latest_time(autojump_clock):
    alarms, rung, began = Alarms(), [], trio.current_time()
    with trio.move_on_after(1000):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(alarms.run, lambda code: rung.append((code, trio.current_time())))
            await trio.sleep(1)
            for seconds in range(500, 4, -1):
                alarms.set("moved", began + seconds)
            alarms.set("cancelled", began + 2)
            alarms.set("cancelled", float("inf"))
            alarms.set("early", began + 3)
    assert rung == [("early", began + 3), ("moved", began + 5)]


@pytest.mark.slow
async def test_a_move_and_a_newcomer_are_answered_before_a_heap_of_huge_deals(monkeypatch):
    endless_rest = property(lambda turns: float("inf"), lambda turns, until: None)
    async with (
        serving() as address,
        wire.connected(address) as first,
        wire.connected(address) as second,
        wire.connected(address) as player,
    ):
        await first.ask("solo", rules=HUGE)
        monkeypatch.setattr(LoopTurns, "_rested_at", endless_rest, raising=False)
        await second.stream.send_all(wire.packed("solo", id=9, rules=HUGE))
        assert (await player.ask("solo", rules={"level": "expert"}))["type"] == "joined"
        assert (await player.ask("open", race=1, cells=[[0, 0]]))["type"] == "opened"
        assert (await first.ask("mark", race=1, cell=[0, 0], mark="flag"))["type"] == "ok"
        assert await wire.metric(address, "arena_rooms") == 2


async def test_only_clients_that_keep_asking_for_huge_deals_are_turned_away(monkeypatch):
    monkeypatch.setattr("arena.server.turns._CROWDED_SECONDS", 0)
    monkeypatch.setattr("arena.server.turns._LOOP_GRACE_SECONDS", 0.001)
    rules = {"level": "120x120/10000", "safe_start": True}

    async def ask_until_refused(nursery):
        async with wire.connected(address) as raw:
            assert (await raw.ask("solo", rules=rules))["type"] == "joined"
            while (reply := await raw.ask("start"))["type"] == "ok":
                raw.pushes.clear()
            assert reply["code"] == "rate_limited"
            async with wire.connected(address) as newcomer:
                assert (await newcomer.ask("solo", rules=rules))["type"] == "joined"
            nursery.cancel_scope.cancel()

    async with serving() as address, trio.open_nursery() as nursery:
        for _ in range(6):
            nursery.start_soon(ask_until_refused, nursery)


@pytest.mark.parametrize(("level", "at_once"), [("expert", True), ("100x100/2000", False)])
def test_a_move_waits_its_turn_for_a_large_board_and_not_for_a_large_room(level, at_once):
    table = Table()
    ada, *_ = table.race(*(f"racer{number}" for number in range(100)), level=level, seats=100)
    assert (seconds_for(table.lobby, ada.peer, Open(1, [(0, 0)])) is None) == at_once
