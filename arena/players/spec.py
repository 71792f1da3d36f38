"""Read a BOT argument: a bundled name, a `.py` file or a command, perhaps with `NAME=` in front."""

import os
import shlex
import shutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from arena.game import MAX_NAME, BadInput, Unavailable, clean_name, harmless, name_key
from arena.players.functions import freeze, name_of

Bot = str | os.PathLike[str] | Callable[..., Any]


class BotKind(StrEnum):
    BUNDLED = auto()  # Ours, so it may run in our process.
    PLUGIN = auto()  # Another package's entry point.
    FILE = auto()
    COMMAND = auto()
    FUNCTION = auto()  # Or a class, from the caller's own process.


class BotSpec(Struct, frozen=True, omit_defaults=True):
    """What a BOT argument means. A plan stores it, so fields are only added."""

    name: str
    kind: BotKind
    target: tuple[str, ...]  # `module:attribute`, a path, a command's words or a pickle's hash.
    typed: str  # The argument, without its name.
    pickle: bytes = b""

    def outline(self) -> "BotSpec":
        """The bot without its code: enough to name it in a stored plan, but not to start it."""
        return structs.replace(self, pickle=b"")


def installed_bots() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.bots")}


def parse_bots(arguments: Sequence[Bot] | Mapping[str, Bot]) -> list[BotSpec]:
    """Bots with distinct names. Those that were not given one get a folder or a number."""
    if isinstance(arguments, str | os.PathLike) or callable(arguments):
        raise BadInput("the bots are a list, or a dict by name, even if there is only one")
    if isinstance(arguments, Mapping):
        pairs: list[tuple[str | None, Bot]] = [(str(key), bot) for key, bot in arguments.items()]
    else:
        pairs = [_split_name(argument) for argument in arguments]
    bots = [_parse(name, bot) for name, bot in pairs]
    counts = Counter(name_key(bot.name) for bot in bots)
    named = [name is not None for name, _ in pairs]
    given = Counter(name_key(bot.name) for bot, own in zip(bots, named, strict=True) if own)
    if any(count > 1 for count in given.values()):
        raise BadInput("two bots have the same name; give each its own")
    taken = set(given)
    for index, bot in enumerate(bots):
        if named[index]:
            continue
        base = name = bot.name
        if counts[name_key(name)] > 1 and bot.kind is BotKind.FILE:
            base = name = _as_name(str(Path(bot.typed).with_suffix("")))
        copies = 1
        while name_key(name) in taken:
            copies += 1
            name = f"{base}-{copies}"
        taken.add(name_key(name))
        bots[index] = structs.replace(bot, name=name)
    return bots


def parse_bot(argument: Bot) -> BotSpec:
    return _parse(*_split_name(argument))


def _parse(name: str | None, bot: Bot) -> BotSpec:
    if isinstance(bot, os.PathLike):  # A path is never an installed bot or a program on PATH.
        bot = os.path.join(os.curdir, bot) if Path(bot).name == str(bot) else os.fspath(bot)  # noqa: PTH118
    if isinstance(bot, str):
        bot.encode()  # It will be stored, so fail now if it is not valid text.
        kind, target, default = _resolve(bot)
        spec = BotSpec(_as_name(default), kind, target, bot)
    else:
        pickle, fingerprint = freeze(bot)
        default = _as_name(name_of(bot))
        spec = BotSpec(default, BotKind.FUNCTION, (fingerprint,), default, pickle)
    try:
        return spec if name is None else structs.replace(spec, name=clean_name(name))
    except BadInput as error:
        raise BadInput(f"in {harmless(f'{name}={spec.typed}')}, the bot's {error}") from None


def _split_name(argument: Bot) -> tuple[str | None, Bot]:
    if not isinstance(argument, str):
        return None, argument
    name, equals, rest = argument.partition("=")
    words = name.split()
    is_command = len(words) > 1 and (" -" in name or shutil.which(words[0]))
    if not equals or is_command or os.path.isfile(argument):
        return None, argument.strip()
    return name, rest.strip()


def _resolve(typed: str) -> tuple[BotKind, tuple[str, ...], str]:
    """The bot's kind, its target and the name that it has by default."""
    installed = installed_bots()
    if point := installed.get(typed):
        ours = point.dist is not None and point.dist.name == "minesweeper-arena"
        return BotKind.BUNDLED if ours else BotKind.PLUGIN, (point.value,), typed

    try:
        words = [typed] if os.path.isfile(typed) else shlex.split(typed)
    except ValueError as error:
        raise BadInput(f"cannot read the command {harmless(typed)}: {error}") from None
    if not words:
        raise BadInput(f"a bot is one of {', '.join(installed)}, a .py file or a quoted command")
    program = Path(words[0])
    if len(words) == 1 and os.path.isfile(program):
        if program.suffix == ".py":
            return BotKind.FILE, (str(program.resolve()),), program.stem
        if program.suffix in (".js", ".mjs"):
            words.insert(0, "node")
    if not shutil.which(words[0]):
        cause = f"no such file or program (the installed bots are {', '.join(installed)})"
        if os.path.isfile(words[0]):
            runs = os.access(words[0], os.X_OK)
            cause = (
                f"write ./{program}" if runs else "compile it, chmod +x it, or name what runs it"
            )
        elif os.path.isfile(f"{program}.py"):
            cause = f"did you mean {program}.py?"
        raise Unavailable(f"cannot start {harmless(words[0])}: {harmless(cause)}")
    script = next((word for word in words[1:] if os.path.isfile(word)), words[0])
    return BotKind.COMMAND, tuple(words), Path(script).stem


def _as_name(text: str) -> str:
    try:
        return clean_name(text[-(MAX_NAME - 4) :])  # Leave space for a number.
    except BadInput:
        return "bot"
