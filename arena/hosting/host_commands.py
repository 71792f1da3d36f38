"""The commands that the host of `arena room` types."""

import io
import os
import signal
import threading
from contextlib import suppress
from typing import Any

import msgspec
import trio

from arena.client import Client
from arena.game import BadInput, Phase, Role, harmless, name_key
from arena.hosting.display import RoomDisplay
from arena.hosting.race_starter import RaceStarter
from arena.protocol import Code, MemberInfo, Refused

HELP = """\
(empty line)    Start the next race.
end             End the running race. Boards in play count as they stand.
kick NAME       Remove someone. They can join again, but start from zero.
ban NAME        Remove someone, and keep that name out of the room and the table.
unban NAME      Let that name in again. It starts from zero.
lock, unlock    Keep newcomers out, or let them in again.
set RULE VALUE  Change a rule, such as: set seats 30, set level expert, set play_on off.
rules           Show the rules.
who             Show who is here, and who is banned.
table           Show the table of points.
quit            Stop hosting."""

_LINE_BYTES = 4096
_MOST_REQUESTS = 100  # Input that is nothing but empty lines is read no further ahead than this.
_WORDS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class HostCommands:
    """Reads lines from standard input, and carries each one out."""

    def __init__(self, client: Client, starter: RaceStarter, display: RoomDisplay) -> None:
        self._client = client
        self._state = client.state
        self._starter = starter
        self._display = display
        self._by_hand = os.isatty(0)

    async def run(self) -> None:
        """Return when the host types `quit`. The end of the input does not end the room."""
        async for line in _input_lines():
            if self._by_hand:
                self._display.typed(line)
            command, _, rest = " ".join(line.split()).partition(" ")
            if (command.lower(), rest) == ("quit", ""):
                return
            try:
                await self._carry_out(command.lower(), rest)
            except (BadInput, Refused) as error:
                self._display.say(f"Not done: {error}.")

    async def _carry_out(self, command: str, rest: str) -> None:
        say, state = self._display.say, self._state
        match command, rest:
            case "", "":
                await self._start()
            case "end", "":
                await self._client.end()
            case "kick" | "ban", _:
                await self._remove(rest, ban=command == "ban")
            case "unban", _:
                await self._unban(rest)
            case "lock" | "unlock", "":
                await self._client.configure(locked=command == "lock")
                say(f"The room is {command}ed.")
            case "set", _:
                await self._set(rest)
            case "rules", "":
                rules = msgspec.structs.asdict(state.rules)
                say("\n".join(f"{rule:<11} {_as_typed(value)}" for rule, value in rules.items()))
            case "who", "":
                banned = [f"{harmless(name)}: banned" for name in state.banned]
                say("\n".join([*map(self._describe, state.members), *banned]))
            case "table", "":
                self._display.show_table(state)
            case "help" | "?", _:
                say(HELP)
            case _:
                typed = harmless(f"{command} {rest}".strip(), 40)
                raise BadInput(f'"{typed}" is not a command; type help to list them')

    async def _start(self) -> None:
        starter = self._starter
        if self._by_hand and not starter.can_start:  # A script may ask ahead, but a person slipped.
            waiting = self._state.phase is Phase.WAITING
            raise BadInput("no racer is here yet" if waiting else "a race is running; end stops it")
        starter.requests += 1
        # The next line may be meant for that race, so wait for it if it can start now.
        while starter.requests > (0 if starter.can_start else _MOST_REQUESTS):
            await trio.sleep(0.02)

    async def _remove(self, name: str, *, ban: bool) -> None:
        if not name:
            raise BadInput(f"give a name, as in: {'ban' if ban else 'kick'} NAME")
        try:
            await self._client.kick(name, ban=ban)
        except Refused as refusal:
            if refusal.code != Code.NO_MEMBER:
                raise
            raise BadInput(f"no guest is named {harmless(name)}; type who to list them") from None
        self._display.say(f"{harmless(name)} is {'banned' if ban else 'removed'}.")

    async def _unban(self, name: str) -> None:
        if name_key(name) not in self._state.banned:
            banned = ", ".join(map(harmless, self._state.banned))
            raise BadInput(f"give a banned name: {banned}" if banned else "nobody is banned")
        await self._client.unban(name)
        self._display.say(f"{harmless(name)} may join again.")

    async def _set(self, text: str) -> None:
        rule, _, value = text.replace("=", " ", 1).partition(" ")
        rule, value = rule.lower().strip("-").replace("-", "_"), value.strip()
        if not value:
            raise BadInput("give a rule and its value, as in: set seats 30")
        rule = "pace" if rule == "max_pace" else rule
        at_once = await self._starter.change_rules({rule: rule_value(rule, value)})
        when = "" if at_once else " after this race"
        self._display.say(f"{rule} is set to {harmless(value)}{when}.")

    def _describe(self, member: MemberInfo) -> str:
        part = "racer" if member.role is Role.RACER else "watcher"
        facts = {
            "host": member.name == self._state.host,
            part: not member.waiting,
            "waiting for a seat": member.waiting,
            "bot": member.bot,
            "not connected": not member.connected,
        }
        return f"{harmless(member.name)}: {', '.join(fact for fact in facts if facts[fact])}"


def rule_value(rule: str, text: str) -> Any:
    """Turn the typed value of `rule` into what the wire takes. The server checks it."""
    word = text.strip().lower()
    if rule == "watchers":
        names = [name for name in text.split(",") if name.strip()]
        return word if word in ("anyone", "nobody") else names
    if word == "none" or (rule, word) == ("pace", "off"):
        return None
    with suppress(ValueError):
        number = float(word)
        return int(number) if abs(number) < 2**53 and number.is_integer() else number
    return _WORDS.get(word, word)


def _as_typed(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case float():
            return f"{value:g}"
        case tuple():
            return harmless(", ".join(value))
    return str(value).lower()


def _input_lines() -> trio.MemoryReceiveChannel[str]:
    """Read standard input in a thread, since it may be a terminal, a pipe or a file."""
    send, receive = trio.open_memory_channel[str](0)
    token = trio.lowlevel.current_trio_token()

    def read() -> None:
        # In a background job, reading the terminal must fail instead of stopping the process.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
        with suppress(OSError, trio.RunFinishedError, trio.Cancelled):
            stdin = io.FileIO(0, closefd=False)
            while line := stdin.readline(_LINE_BYTES):
                text = line.decode("utf-8-sig", "replace").strip()
                trio.from_thread.run(send.send, text, trio_token=token)

    threading.Thread(target=read, daemon=True).start()
    return receive
