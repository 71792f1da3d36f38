"""When a hosted room starts a race, and when it stops waiting for racers who are not there."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

import trio

from arena.client import RETRYABLE, Client, RoomState
from arena.game import Phase, Role, Status, harmless
from arena.protocol import Code, Refused

ABSENCE_SECONDS = 20  # A client that is only reconnecting tries at least every five seconds.
RESULT_SECONDS = 8  # For people to read a result before a race starts by itself.
_POLL_SECONDS = 0.1
_RETRY_SECONDS = 2
_MOST_NAMES = 10


class RaceStarter:
    """Starts a race when the host asks for one, or once `start_at` racers are connected."""

    def __init__(self, client: Client, start_at: int | None, say: Callable[[str], None]) -> None:
        self.requests = 0  # The races that the host has asked for and that have not started.
        self._client = client
        self._state = client.state
        self._start_at = start_at
        self._say = say
        self._next_rules: dict[str, Any] = {}

    @property
    def can_start(self) -> bool:
        return self._state.phase is Phase.WAITING and bool(_connected_racers(self._state))

    async def change_rules(self, changes: Mapping[str, Any]) -> bool:
        """Change the rules now and return True, or, during a race, after it and return False."""
        try:
            await self._client.configure(**changes)
        except Refused as refusal:
            if refusal.code != Code.RACE_RUNNING:
                raise
            self._state.rules.merged(self._next_rules | dict(changes))
            self._next_rules |= changes
            return False
        return True

    async def next_race(self, *, prompt: bool) -> None:
        """Wait until a race is running. With `prompt`, tell the host who is there meanwhile."""
        shown, read_at = None, trio.current_time() + RESULT_SECONDS
        while self._state.phase is Phase.WAITING:
            racers = _connected_racers(self._state)
            enough = len(racers) >= (self._start_at or inf)
            reading = self._state.over and has_people(self._state) and trio.current_time() < read_at
            if self._next_rules:
                await self._apply_next_rules()
            elif racers and (self.requests or (enough and not reading)):
                if await self._start():
                    return
            else:
                if prompt and racers != shown:
                    shown = racers
                    awaited = "a few seconds" if enough else f"for {self._start_at} racers"
                    auto = f", or wait {awaited}" if self._start_at else ""
                    self._say(f"Racers: {name_list(racers)}. Press Enter to start{auto}.")
                with trio.move_on_after(_POLL_SECONDS):
                    await self._client.changed()

    async def end_abandoned_races(self) -> None:
        """End a race once everyone who is still playing in it has been away for a while."""
        client = self._client
        while True:
            await client.wait_until(_only_absentees)
            names = name_list(_only_absentees(self._state))
            self._say(
                f"Still playing but not connected: {names}. "
                f"The race ends in {ABSENCE_SECONDS} seconds unless they return."
            )
            with trio.move_on_after(ABSENCE_SECONDS) as waited:
                await client.wait_until(lambda state: not _only_absentees(state))
            if waited.cancelled_caught:
                try:
                    await client.end()
                except Refused as refusal:
                    self._say(f"The race could not be ended: {refusal}.")

    async def _apply_next_rules(self) -> None:
        changes, self._next_rules = self._next_rules, {}
        try:
            await self._client.configure(**changes)
        except Refused as refusal:
            self._say(f"The rules were not changed: {refusal}.")

    async def _start(self) -> bool:
        try:
            await self._client.start()
        except Refused as refusal:
            if refusal.code not in {*RETRYABLE, Code.NO_RACERS, Code.RACE_RUNNING}:
                raise
            self._say(f"The race could not start: {refusal}.")
            await trio.sleep(_RETRY_SECONDS)
            return False
        finally:
            self.requests = max(self.requests - 1, 0)
        return True


def name_list(names: list[str]) -> str:
    """Join `names` with commas. A long list gives only its count and its last name."""
    names = [harmless(name) for name in names]
    if len(names) > _MOST_NAMES:
        return f"{len(names)} in all, the latest {names[-1]}"
    return ", ".join(names) or "none yet"


def has_people(state: RoomState) -> bool:
    """Say whether anyone is connected but bots and this host."""
    return any(m.connected and not m.bot and m.name != state.name for m in state.members)


def _connected_racers(state: RoomState) -> list[str]:
    return [m.name for m in state.members if m.role is Role.RACER and m.connected]


def _only_absentees(state: RoomState) -> list[str]:
    """Return the racers who are still playing, provided that none of them is connected."""
    if not (state.connected and state.phase is Phase.RACING and state.current):
        return []
    playing = [racer.name for racer in state.current.racers if racer.status is Status.PLAYING]
    away = {member.name for member in state.members if not member.connected}
    return playing if away.issuperset(playing) else []
