"""Read a BOT argument: a bundled name, a `.py` file or a command, perhaps with `NAME=` in front."""

import os
import shlex
import shutil
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from msgspec import Struct, structs

from arena.game import MAX_NAME, BadInput, Unavailable, clean_name, harmless, name_key


class BotKind(StrEnum):
    BUNDLED = auto()  # Ours, so it may run in our process.
    PLUGIN = auto()  # Another package's entry point.
    FILE = auto()
    COMMAND = auto()


class BotSpec(Struct, frozen=True):
    name: str
    kind: BotKind
    target: tuple[str, ...]  # `module:attribute`, a path, or a command's words.
    typed: str  # The argument, without its name.


def installed_bots() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.bots")}


def parse_bots(arguments: Sequence[str]) -> list[BotSpec]:
    """Bots with distinct names. Those that were not given one get a folder or a number."""
    bots = [parse_bot(argument) for argument in arguments]
    counts = Counter(name_key(bot.name) for bot in bots)
    named = [_split_name(argument)[0] is not None for argument in arguments]
    given = Counter(name_key(bot.name) for bot, own in zip(bots, named, strict=True) if own)
    if any(count > 1 for count in given.values()):
        raise BadInput("two bots have the same NAME=; give each its own")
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


def parse_bot(argument: str) -> BotSpec:
    name, typed = _split_name(argument)
    typed.encode()  # It will be stored, so fail now if it is not valid text.
    kind, target, default = _resolve(typed)
    try:
        return BotSpec(_as_name(default) if name is None else clean_name(name), kind, target, typed)
    except BadInput as error:
        raise BadInput(f"in {harmless(argument)}, the bot's {error}") from None


def _split_name(argument: str) -> tuple[str | None, str]:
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
