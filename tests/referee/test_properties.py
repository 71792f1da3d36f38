"""What holds for any sequence of messages: no crash, no leak, and nothing lost by a restart."""

import random
from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from arena.game.status import Mark, Role
from arena.game.view import neighbours
from arena.protocol import requests as rq
from arena.protocol.codec import encode, encode_json
from arena.protocol.messages import Error, Joined, Progress, Result
from arena.referee import room
from arena.replay.verification import verify
from tests.referee.table import Table

NAMES = ["ada", "bob", "cyd", "ADA"]
RULES = [
    {"level": "4x4/2", "countdown": 0},
    {"level": "5x5/4", "countdown": 2, "safe_start": True},
    {"level": "4x4/7", "countdown": 0, "safe_start": True},
    {"level": "5x4/2", "countdown": 0, "no_guess": True, "play_on": False},
    {"time_limit": 3, "watchers": "nobody"},
    {"watchers": ["bob"], "mines": -1},
    {"seats": 2, "countdown": 0},
    {"locked": True},
    {"locked": False},
]


def any_request(dice, table, guest, seats):
    code, token = dice.choice(seats[-3:])
    own = table.lobby.room_of(guest.peer)
    race = own.race_number if own and dice.random() < 0.9 else dice.randrange(3)
    cells = [(dice.randrange(4), dice.randrange(-1, 40) % 5) for _ in range(dice.randrange(4))]
    password = dice.choice([None, None, "a", "b"])
    weighted = [
        (1, rq.Create(dice.choice(RULES), dice.choice(list(Role)), password)),
        (1, rq.Solo(dice.choice(RULES))),
        (6, rq.Join(code, dice.choice(list(Role)), dice.choice([None, None, token]), password)),
        (2, rq.Configure(dice.choice(RULES))),
        (4, rq.Start()),
        (1, rq.Kick(dice.choice(NAMES), ban=dice.random() < 0.3)),
        (1, rq.Unban(dice.choice(NAMES))),
        (1, rq.End(race)),
        (12, rq.Open(race, cells)),
        (3, rq.SetMark(race, (dice.randrange(5), 1), dice.choice(list(Mark)))),
        (1, rq.Resign(race)),
        (1, rq.Leave()),
        (
            1,
            dice.choice(
                [rq.Analyze(), rq.Explain(), rq.GetRecord(race), rq.Ping(), rq.Hello(1, "x")]
            ),
        ),
    ]
    weights, choices = zip(*weighted, strict=True)
    return dice.choices(choices, weights)[0]


def wander(seed, steps, unloading=False):
    """Play at random, and yield the table and each reply."""
    dice, table, seats = random.Random(seed), Table(seed, unloading=unloading), [("NOROOM", None)]
    for _ in range(steps):
        while len(table.guests) < 4:
            table.guest(dice.choice(NAMES), bot=dice.random() < 0.2)
        guest = dice.choice(list(table.guests.values()))
        luck = dice.random()
        if luck < 0.04:
            guest.hang_up()
        elif luck < 0.12:
            table.wait(dice.choice([0.1, 1, 2, 2, 130, 4000]))
        elif luck < 0.125:
            table.restart()
        else:
            reply = guest.send(any_request(dice, table, guest, seats))
            if isinstance(reply, Joined):
                guest.code = reply.code
                seats.append((reply.code, reply.token))
            yield table, reply


def facts(lobby):
    return {
        code: (
            held.rules,
            [(m.name, m.tokens, m.password, m.seated) for m in held.roster.name_holders],
            (held.table.scores, held.roster.banned, held.roster.owner and held.roster.owner.name),
            held.race and (held.race.standings(), held.race.over, held.race.begun),
            held.race and [(b.rows(), b.marks, b.hit) for b in held.race.boards.values()],
        )
        for code, held in lobby.rooms.items()
    }


def test_no_sequence_of_messages_makes_the_referee_raise_or_leave_one_unanswered():
    seen = Counter()
    for seed in range(40):
        for _, reply in wander(seed, 500):
            assert reply is not None
            seen[reply.code if isinstance(reply, Error) else type(reply).__name__] += 1
    assert len(seen) >= 20  # The walk gets past the front door.
    assert seen["Opened"] > 500


@pytest.mark.parametrize("seed", range(12))
def test_the_store_always_rebuilds_the_same_rooms_and_every_record_verifies(seed):
    for table, _ in wander(seed, 250):
        twin = Table()
        twin.store, twin.now = table.store, table.now
        twin.restart()
        assert facts(twin.lobby) == facts(table.lobby)
        if record := table.store.record(None, None):
            assert len(list(verify(record))) == 3


@pytest.mark.parametrize("seed", range(8))
def test_unloading_the_rooms_that_nobody_is_in_changes_no_reply(seed):
    kept, unloaded = (
        [repr(reply) for _, reply in wander(seed, 400, unloading)] for unloading in (False, True)
    )
    assert kept == unloaded


def heard_until_the_result(guest):
    messages = [message for message in guest.inbox if not isinstance(message, Result)]
    assert guest.all(Result) == []
    return b"".join(map(encode, messages)), "".join(map(encode_json, messages))


def watched_race(seed, rival_moves):
    """What a racer, a watcher and the live page are told while a rival makes these moves."""
    table = Table(seed)
    ada, rival = table.room("ada", "rival", level="expert", safe_start=seed % 2 == 1)
    eve = table.guest("eve")
    eve.join(ada.code, role=Role.WATCHER)
    ada.send(rq.Start())
    ada.open(ada.race.layout.start)
    rival_moves(rival, table)
    pages = [table.lobby.page(ada.code, table.now)]
    table.wait(1)
    for guest in ada, eve:
        guest.send(rq.Analyze())
        guest.send(rq.GetRecord(1))
    guests = [ada, eve, ada.come_back()[0], eve.come_back()[0]]
    heard = [heard_until_the_result(guest) for guest in guests]
    pages.append(table.lobby.page(ada.code, table.now))
    table.restart()
    pages.append(table.lobby.page(ada.code, table.now))
    assert [page.phase for page in pages] == ["racing"] * 3
    return heard, msgspec.json.encode(pages)


@pytest.mark.parametrize("seed", range(10))
def test_nobody_hears_which_cells_a_rival_opened_marked_or_died_on(seed):
    def rival_moves(variant):
        def moves(rival, table):
            dice, board = random.Random(variant), rival.race.boards["rival"]
            edge = {cell for mine in rival.mines for cell in neighbours(*mine, 30, 16)}
            numbers = [cell for cell in rival.safe if cell in edge and board.is_closed(cell)]
            for cell in dice.sample(numbers, 5):
                rival.open(cell)
                table.wait(0.2)
            fatal, *others = dice.sample(rival.mines, 1 + variant)
            for cell in others:
                rival.mark(cell, Mark.FLAG)
            assert rival.open(fatal).status == "exploded"

        return moves

    assert watched_race(seed, rival_moves(1)) == watched_race(seed, rival_moves(4))


@pytest.mark.parametrize("seed", range(10))
def test_nobody_hears_of_the_mines_under_closed_cells(seed, monkeypatch):
    honest = room.layout_of
    layouts = []

    def reshuffled(*arguments):
        """The same opening, with all the mines beyond it somewhere else."""
        layout = honest(*arguments)
        opening = room.Board(layout.level, layout).open([layout.start]).revealed
        seen = {cell for x, y, _ in opening for cell in [(x, y), *neighbours(x, y, 30, 16)]}
        kept = [mine for mine in layout.mines if mine in seen]
        beyond = [(x, y) for x in range(30) for y in range(16) if (x, y) not in seen]
        moved = random.Random(len(layouts)).sample(beyond, 99 - len(kept))
        layouts.append(replace(layout, mines=(*kept, *moved)))
        return layouts[-1]

    def rival_moves(rival, _):
        rival.explode()

    monkeypatch.setattr(room, "layout_of", reshuffled)
    assert watched_race(seed, rival_moves) == watched_race(seed, rival_moves)
    assert set(layouts[0].mines) != set(layouts[1].mines)


def test_the_page_shows_the_last_progress_and_not_each_move():
    table = Table()
    ada, _ = table.race("ada", "bob", level="8x8/25")
    ada.open(ada.safe[0])
    assert [racer.opened for racer in table.lobby.page(ada.code, table.now).racers] == [0, 0]
    table.wait(1)
    assert table.lobby.page(ada.code, table.now).racers == ada.last(Progress).racers


def test_tokens_and_passwords_are_stored_only_as_hashes():
    table = Table()
    ada = table.guest("ada")
    ada.enter(rq.Create(password="sesame"))
    stored = msgspec.msgpack.encode(table.saved_rooms())
    assert b"ada" in stored
    assert b"sesame" not in stored
    assert ada.token.encode() not in stored
