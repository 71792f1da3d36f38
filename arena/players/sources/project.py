"""A bot that is a folder, and the `arena.toml` that describes it."""

import os
import re
import shlex
import tomllib
from difflib import get_close_matches
from pathlib import Path, PurePath
from typing import Any

import msgspec
from msgspec import Struct, structs

from arena.game import BadInput, clean_name, harmless, validation_problem
from arena.storage import decode

SETTINGS_FILE = "arena.toml"
SETTINGS_BYTES = 64 * 1024
SCRIPT_SUFFIXES = ".py", ".js", ".mjs"
_USUAL_FILES = "bot.py", "bot.js", "bot"
PROJECT_FILES = SETTINGS_FILE, *_USUAL_FILES  # Any of these makes a folder a project.
_ENTRY = re.compile(r".+\.py|[\w.]+(:[\w.]+)?")


class ProjectSettings(Struct, frozen=True):
    """The keys of `arena.toml`. Once read, it has either `entry` or `command`."""

    name: str = ""
    entry: str = ""
    python: str = ""
    include: tuple[str, ...] = ()
    command: str = ""
    build: str = ""


class Project(Struct, frozen=True):
    """A project that is ready to play."""

    settings: ProjectSettings
    source: str  # The folder that `files` are in.
    files: tuple[str, ...]
    digest: str  # The hash of those files.
    folder: str  # Where it plays: `source`, or a copy.
    home: str  # The author's own folder, which has the interpreter that a commit or a copy lacks.


def is_project(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in PROJECT_FILES)


def read_settings(folder: Path, shown: str) -> ProjectSettings:
    """Read how the project in `folder` is run. Messages call the folder `shown`."""
    path, settings = folder / SETTINGS_FILE, ProjectSettings()
    if os.path.isfile(path):
        try:
            settings = _checked(_read_keys(path))
        except BadInput as error:
            raise BadInput(f"{SETTINGS_FILE} in {harmless(shown)}: {error}") from None
    if settings.entry or settings.command:
        return settings
    found = [name for name in _USUAL_FILES if os.path.isfile(folder / name)]
    if len(found) != 1:
        problem = (
            f"holds both {found[0]} and {found[1]}" if found else "holds no bot.py, bot.js or bot"
        )
        raise BadInput(
            f"{harmless(shown)} {problem}; say how to run it in {SETTINGS_FILE}, with entry = "
            '"module:function" for Python or command = "..." for anything else'
        )
    usual = settings_for(found[0])
    return structs.replace(settings, entry=usual.entry, command=usual.command)


def settings_for(file: str) -> ProjectSettings:
    """Return the settings that run one file: Python, JavaScript or an executable.

    A Python file inside a package is run as a module, so that its relative imports work.
    """
    if file.endswith(".py"):
        *package, _ = parts = file.removesuffix(".py").removeprefix("src/").split("/")
        return ProjectSettings(entry=".".join(parts) if package else file)
    program = ["node"] if file.endswith((".js", ".mjs")) else []
    return ProjectSettings(command=shlex.join([*program, f"./{file}"]))


def reaches_outside(path: str) -> bool:
    return PurePath(path).is_absolute() or ".." in PurePath(path).parts


def _read_keys(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(SETTINGS_BYTES + 1)
        if len(data) > SETTINGS_BYTES:
            raise BadInput(f"it is over the limit of {SETTINGS_BYTES // 1024} KB")
        return tomllib.loads(decode(data, errors="strict"))
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput("it is not UTF-8; save it as that") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'each line is like entry = "bot:move", with straight quotes and plain spaces'
        raise BadInput(f"it is not TOML: {harmless(str(error))}; {example}") from None


def _checked(keys: dict[str, Any]) -> ProjectSettings:
    known = ProjectSettings.__struct_fields__
    for key in keys:
        if key not in known:
            close = get_close_matches(key.lower(), known, 1)
            advice = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(known)}"
            raise BadInput(f"there is no key `{harmless(key, 40)}`; {advice}")
    try:
        settings = msgspec.convert(keys, ProjectSettings)
    except msgspec.ValidationError as error:
        raise BadInput(validation_problem(error)) from None
    if any("\0" in text for text in (settings.python, settings.command, settings.build)):
        raise BadInput("a value holds a null character")
    _check_how_it_runs(settings)
    for path in settings.entry, *settings.include:
        if reaches_outside(path):
            raise BadInput(f"{harmless(path)} is outside the project; move it inside")
    return structs.replace(settings, name=settings.name and clean_name(settings.name))


def _check_how_it_runs(settings: ProjectSettings) -> None:
    if settings.entry and settings.command:
        raise BadInput("give either `entry` or `command`, not both")
    if settings.python and settings.command:
        raise BadInput("`python` goes with `entry`; a command names its own interpreter")
    if settings.entry and not _ENTRY.fullmatch(settings.entry):
        raise BadInput(f'entry is "module:function" or a .py file, not {harmless(settings.entry)}')
    try:
        words = shlex.split(settings.command)
    except ValueError as error:
        raise BadInput(f"cannot read the command: {error}") from None
    if settings.command and not (words and words[0]):
        raise BadInput("the command is blank")
