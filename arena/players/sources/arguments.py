"""Read BOT arguments, and give each bot a name of its own."""

import os
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from msgspec import structs

from arena.game import MAX_NAME, BadInput, Unavailable, clean_name, harmless, name_key
from arena.players.sources import git
from arena.players.sources.parameters import split_parameters
from arena.players.sources.project import SCRIPT_SUFFIXES, is_project, read_settings
from arena.players.sources.resolving import command_code, installed_code, script_code
from arena.players.sources.spec import Bot, BotCode, BotKind, BotSpec

_LONGEST = MAX_NAME - 4  # A name that we make up leaves space for a number.


def installed_bots() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.bots")}


def parse_bots(arguments: Sequence[Bot] | Mapping[str, Bot]) -> list[BotSpec]:
    """Parse BOT arguments into bots with distinct names, adding a folder or a number if need be."""
    if isinstance(arguments, str | os.PathLike) or callable(arguments):
        raise BadInput("the bots are a list, or a dict by name, even if there is only one")
    if isinstance(arguments, Mapping):
        pairs: list[tuple[str | None, Bot]] = [(str(key), bot) for key, bot in arguments.items()]
    else:
        pairs = [_split_name(argument) for argument in arguments]
    bots = [_parse(name, bot) for name, bot in pairs]
    counts = Counter(name_key(bot.name) for bot in bots)
    named = [name is not None for name, _ in pairs]
    taken = {name_key(bot.name) for bot, own in zip(bots, named, strict=True) if own}
    if len(taken) < sum(named):
        raise BadInput("two bots have the same name; give each its own")
    for index, bot in enumerate(bots):
        if not named[index]:
            name = _after_its_path(bot) if counts[name_key(bot.name)] > 1 else bot.name
            bots[index] = structs.replace(bot, name=take_name(name, taken))
    return bots


def parse_bot(argument: Bot) -> BotSpec:
    return _parse(*_split_name(argument))


def take_name(wanted: str, taken: set[str]) -> str:
    """Return `wanted`, with a number if its key is in `taken`, and add the name's key to that."""
    name, copies = wanted, 1
    while name_key(name) in taken:
        copies += 1
        name = f"{wanted[:_LONGEST]}-{copies}"
    taken.add(name_key(name))
    return name


def short_name(name: str) -> str:
    """Return a name that fits in a record or a column. It keeps its end, which tells it apart."""
    if len(name) <= MAX_NAME:
        return name
    return clean_name("\N{HORIZONTAL ELLIPSIS}" + name[1 - MAX_NAME :])


def _parse(name: str | None, bot: Bot) -> BotSpec:
    if isinstance(bot, os.PathLike):  # A path is never an installed bot or a program on PATH.
        bot = f"./{Path(bot)}" if Path(bot).name == str(Path(bot)) else os.fspath(bot)
    if isinstance(bot, str):
        bot.encode()  # It will be stored, so fail now if it is not valid text.
        spec = _resolve(bot.strip() if not os.path.lexists(bot) else bot)
    else:
        from arena.players.sources.functions import freeze, name_of  # It is slow to import.

        code, default = BotCode(pickle=freeze(bot)), _as_name(name_of(bot))
        spec = BotSpec(default, BotKind.FUNCTION, (), default, resolved=code)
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
    if not equals or is_command or os.path.exists(argument) or _has_parameters(argument):  # noqa: PTH110
        return None, argument.strip()
    return name, rest.strip()


def _has_parameters(argument: str) -> bool:
    """Return whether `a b=c` is the bot `a` with a parameter, and not `c` under the name `a b`."""
    head, parameters = _split(argument)
    if not parameters or ("=" in head and not os.path.lexists(head)):
        return False
    if head.startswith(git.PREFIX) or (
        head.endswith((*SCRIPT_SUFFIXES, ".", "/")) and os.path.lexists(head)
    ):
        return True
    value = parameters[0].partition("=")[2]
    is_program = "/" in value and bool(shutil.which(value))
    is_script = value.endswith(SCRIPT_SUFFIXES) and os.path.isfile(value)
    if value in installed_bots() or is_script or is_program:
        return False
    return head in installed_bots() or is_project(Path(head)) or head.endswith(SCRIPT_SUFFIXES)


def _split(typed: str) -> tuple[str, tuple[str, ...]]:
    """Split an argument into the bot and its parameters. A bot of one word loses its quotes."""
    if os.path.lexists(typed):
        return typed, ()
    head, parameters = split_parameters(typed)
    with suppress(ValueError):
        if not os.path.lexists(head):
            (head,) = shlex.split(head)
    return head, parameters


def _resolve(typed: str) -> BotSpec:
    head, parameters = _split(typed)
    is_program = bool(shutil.which(head))  # What runs as a command, with these words, is one.
    point = installed_bots().get(head)
    target: tuple[str, ...]
    code = None
    if point and not (parameters and is_program):
        ours = point.dist is not None and point.dist.name == "minesweeper-arena"
        kind, target, name = BotKind.BUNDLED if ours else BotKind.PLUGIN, (point.value,), head
        code = installed_code(point.value, parameters, bundled=ours)
    elif head.endswith(".py") and os.path.isfile(head) and not (parameters and is_program):
        kind, target, name = BotKind.FILE, (str(Path(head).resolve()),), Path(head).stem
        code = script_code(Path(target[0]), parameters)
    elif os.path.isdir(head) and not is_program:
        folder = Path(head).resolve()
        name = read_settings(folder, head).name or folder.name
        kind, target = BotKind.PROJECT, (str(folder),)
    elif head.startswith(git.PREFIX) and not os.path.lexists(head):
        revision = git.find_revision(head)
        name = f"{_name_in_work_tree(revision)}@{head.split(':')[1][:12]}"
        kind, target = BotKind.COMMIT, tuple(revision)
    else:
        return _command(typed, head)
    name = _with_parameters(_as_name(name), parameters)
    return BotSpec(name, kind, target, typed, parameters, code)


def _command(typed: str, head: str) -> BotSpec:
    try:
        words = [typed] if os.path.isfile(typed) else shlex.split(typed)
    except ValueError as error:
        raise BadInput(f"cannot read the command {harmless(typed)}: {error}") from None
    if not words:
        installed = ", ".join(installed_bots())
        raise BadInput(f"a bot is one of {installed}, a .py file, a folder or a quoted command")
    is_script = head == words[0] and head.endswith(SCRIPT_SUFFIXES) and os.path.isfile(head)
    if is_script and not (words[1:] and shutil.which(head)):
        words.insert(0, "node")
    if not shutil.which(words[0]):
        cause = harmless(_why_not_a_program(words))
        raise Unavailable(f"cannot start {harmless(words[0])}: {cause}")
    script = next((word for word in words[1:] if os.path.isfile(word)), words[0])
    name = _as_name(Path(script).stem)
    return BotSpec(name, BotKind.COMMAND, tuple(words), typed, resolved=command_code(words))


def _why_not_a_program(words: list[str]) -> str:
    first, installed = words[0], installed_bots()
    is_bot = first.endswith(".py") or os.path.isdir(first)
    if words[1:] and (first in installed or (is_bot and os.path.lexists(first))):
        return "only parameters may follow it, each as key=value with no space around the ="
    if os.path.isfile(first):
        runs = os.access(first, os.X_OK)
        return f"write ./{Path(first)}" if runs else "compile it, chmod +x it, or name what runs it"
    if os.path.isfile(f"{first}.py"):
        return f"did you mean {first}.py?"
    return f"no such file or program (the installed bots are {', '.join(installed)})"


def _name_in_work_tree(revision: git.Revision) -> str:
    path = Path(revision.repository, revision.path)
    with suppress(BadInput):
        return read_settings(path, "").name or path.name
    return path.name if path.is_dir() else path.stem


def _after_its_path(bot: BotSpec) -> str:
    """Return a longer name, made from its path, for a bot that shares its name with another."""
    if bot.kind is BotKind.FILE:
        return _as_name(re.sub(r"\.py\b", "", bot.typed, count=1).removeprefix("./"))
    is_elsewhere = bot.kind is BotKind.PROJECT and bot.target[0] != str(Path.cwd())
    return _as_name(bot.typed.removeprefix("./").rstrip("/")) if is_elsewhere else bot.name


def _with_parameters(name: str, parameters: tuple[str, ...]) -> str:
    """Return a name that shows the parameters. A long one is cut at its end, not at its start."""
    whole = " ".join([name, *parameters])
    return _as_name(whole if len(whole) <= _LONGEST else f"{whole[: _LONGEST - 3]}...")


def _as_name(text: str) -> str:
    try:
        return clean_name(text[-_LONGEST:])
    except BadInput:
        return "bot"
