"""A lobby with a hand-wound clock, so that tests read as conversations."""

import random
from hashlib import sha256
from itertools import count, product

from arena.protocol import PROTOCOL, messages, requests
from arena.protocol.limits import Limits
from arena.referee.effects import Deal, HashPassword, PacedOpen
from arena.referee.ladder import Ladder
from arena.referee.lobby import Lobby
from arena.referee.restore import Restoration
from arena.referee.saved import PasswordHash
from arena.server.jobs import deal_without_guesses
from arena.server.options import parse_ladders
from arena.server.schema import SERVER_DATA
from arena.server.store import RoomStore
from arena.storage.database import writing


class Table:
    """It plays the shell's part: it saves, delivers, rings alarms and does the slow work.

    With `unloading`, it also keeps in memory only the rooms that someone is connected to.
    """

    def __init__(self, seed=0, entropy=None, unloading=False, ladders=(), **limits):
        self.now = 0.0
        self.limits = Limits(**limits)
        self.entropy = entropy or random.Random(seed).randbytes
        self.store = RoomStore(writing(None, SERVER_DATA), self.limits)
        self.ladders = parse_ladders(ladders)
        self.lobby = self.new_lobby()
        self.unloading = unloading
        self.guests = {}
        self.alarms = {}
        self._peers = count()

    def new_lobby(self):
        ladder = Ladder(self.ladders, self.store.claims())
        return Lobby(self.limits, self.entropy, self.store.space.rooms, ladder)

    def connect(self):
        guest = Guest(self, next(self._peers))
        self.guests[guest.peer] = guest
        return guest

    def guest(self, name, bot=False):
        guest = self.connect()
        guest.name = name
        assert isinstance(guest.send(requests.Hello(PROTOCOL, name, bot)), messages.Welcome)
        return guest

    def room(self, *names, **rules):
        """A room of racers, the first its host, with no countdown unless the rules have one."""
        host, *others = map(self.guest, names)
        host.enter(requests.Create({"countdown": 0, **rules}))
        for other in others:
            other.join(host.code)
        return host, *others

    def race(self, *names, **rules):
        racers = self.room(*names, **rules)
        assert racers[0].send(requests.Start()) == messages.Ok()
        return racers

    def solo(self, **rules):
        player = self.guest("ada")
        player.enter(requests.Solo(rules))
        return player

    def wait(self, seconds):
        end = self.now + seconds
        while self.alarms and min(self.alarms.values()) <= end:
            code = min(self.alarms, key=self.alarms.get)
            self.now = max(self.now, self.alarms[code])
            self.load(code)
            event = self.lobby.wake(code, self.now)
            assert event.wake_at > self.now, "an alarm would ring for ever"
            self.carry_out(event)
        self.now = end

    def restart(self):
        """Lose everything but the store."""
        self.lobby = self.new_lobby()
        self.guests.clear()
        for code in self.saved_rooms():
            self.load(code)

    def saved_rooms(self):
        return {code: self.store.room(code) for code in self.store.dormant_since()}

    def load(self, code):
        if code not in self.lobby.rooms and (whole := self.store.room(code)):
            event = self.lobby.load(code, Restoration(*whole), self.now)
            self.store.save(code, event.saves, self.now)
            self.alarms[code] = event.wake_at

    def carry_out(self, event):
        if event.code:
            self.store.save(event.code, event.saves, self.now)
            self.alarms[event.code] = event.wake_at
            room = self.lobby.rooms.get(event.code)
            if self.unloading and room and not room.roster.present:
                self.lobby.unload(event.code)
        for peers, message in event.pushes:
            for peer in peers:
                self.guests[peer].inbox.append(message)


class Guest:
    def __init__(self, table, peer):
        self.table = table
        self.peer = peer
        self.inbox = []
        self.name = self.code = self.token = None

    def send(self, request, done=None, *, patient=True):
        """The reply, or the job that the shell would answer from. A paced open takes its time."""
        table = self.table
        while True:
            table.load(table.lobby.code_sought(self.peer, request))
            event = table.lobby.handle(self.peer, request, table.now, done)
            if event.reply:
                self.inbox.append(event.reply)
            table.carry_out(event)
            if isinstance(event.job, HashPassword):
                salted = event.job.salt + event.job.password.encode()
                done = PasswordHash(event.job.salt, sha256(salted).digest())
            elif isinstance(event.job, Deal):
                done = deal_without_guesses(event.job)
            elif isinstance(event.job, PacedOpen) and patient:
                done = event.job
                table.wait(done.until - table.now)
            else:
                return event.reply or event.job

    def refusal(self, request):
        """The error code. A refusal must change nothing."""
        before = self.table.saved_rooms()
        reply = self.send(request)
        assert isinstance(reply, messages.Error), reply
        assert repr(self.table.saved_rooms()) == repr(before)
        return reply.code

    def enter(self, request):
        joined = self.send(request)
        assert isinstance(joined, messages.Joined), joined
        self.code, self.token = joined.code, joined.token
        return joined

    def join(self, code, **fields):
        return self.enter(requests.Join(code, **fields))

    def hang_up(self):
        self.table.guests.pop(self.peer)
        self.table.carry_out(self.table.lobby.disconnect(self.peer, self.table.now))

    def come_back(self):
        """The same device on a new connection, and the snapshot that it gets."""
        again = self.table.guest(self.name)
        return again, again.join(self.code, token=self.token)

    def all(self, kind):
        return [message for message in self.inbox if isinstance(message, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def members(self):
        return {member.name: member for member in self.last(messages.RoomInfo).members}

    # What follows looks at the hidden board, as only a test may.

    @property
    def race(self):
        return self.table.lobby.rooms[self.code].race

    @property
    def mines(self):
        return list(self.race.layout.mines)

    @property
    def safe(self):
        level = self.race.rules.level
        cells = product(range(level.width), range(level.height))
        return [cell for cell in cells if cell not in self.race.layout.mines]

    def open(self, *cells):
        return self.send(requests.Open(self.race.number, list(cells)))

    def mark(self, cell, mark):
        return self.send(requests.SetMark(self.race.number, cell, mark))

    def clear(self):
        return self.open(*self.safe)

    def explode(self):
        return self.open(self.mines[0])

    def resign(self):
        return self.send(requests.Resign(self.race.number))
