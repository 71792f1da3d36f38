"""What a bot depends on, as *inputs*: each has a key that names it and a digest of its content.

A key is `arena`, `library:NAME` or `file:PATH`. The path is relative for a file in the bot's own
folder, so that it is the same in a checkout, in a copy and on a worker.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from arena.players.identity.libraries import (
    arena_folders,
    digest_arena,
    library_of,
    library_version,
)
from arena.players.identity.written import WrittenFiles, with_content
from arena.players.sources.digests import digest_file
from arena.players.sources.spec import BotCode, BotSpec

ARENA = "arena"
FILE = "file:"
CHANGED = "changed during a run"  # A digest that no file ever has.
_LIBRARY = "library:"

Inputs = dict[str, str]
"""The digest of each input, by its key."""


def key_of(path: str, code: BotCode) -> str:
    """Return the input that the file at this absolute path is, or is part of."""
    if code.folder and path.startswith(f"{code.folder}/") and "-packages/" not in path:
        return FILE + path.removeprefix(f"{code.folder}/")
    if path.startswith(tuple(f"{folder}/" for folder in arena_folders())):
        return ARENA
    library = library_of(path)
    return _LIBRARY + library if library else FILE + path


def listed_files(code: BotCode) -> dict[str, str]:
    """Return the absolute path of each file that is listed for the bot, by its key."""
    own = {FILE + name: str(path) for name, path in code.own_files.items()}
    named = (normal_path(Path(name).absolute()) for name in code.named)
    return {key: path for path in named if (key := key_of(path, code)).startswith(FILE)} | own


def known_files(code: BotCode) -> list[str]:
    """Return the paths of the bot's listed files, and of those that its trial start read."""
    keys = (key for key in code.trial_inputs if key.startswith(FILE))
    return [*listed_files(code).values(), *(_path_of(key, code) for key in keys)]


def _path_of(key: str, code: BotCode) -> str:
    return str(Path(code.folder or "", key.removeprefix(FILE)))


def normal_path(path: Path) -> str:
    """Normalise a path, but keep its links, so that repointing one counts as a change."""
    return os.path.realpath(path) if ".." in path.parts else str(path)


def digest_inputs(bot: BotSpec, keys: Iterable[str]) -> Inputs:
    """Return the present digest of each input, on this machine."""
    marks, inputs = WrittenFiles(bot).marks(), {}
    for key in keys:
        if key == ARENA:
            inputs[key] = digest_arena()
        elif key.startswith(_LIBRARY):
            inputs[key] = library_version(key.removeprefix(_LIBRARY))
        else:
            path = _path_of(key, bot.code)
            try:
                content = digest_file(path)
            except OSError:
                content = "unreadable"
            inputs[key] = with_content(marks[path], content) if path in marks else content
    return inputs


def survey(bot: BotSpec, keys: Iterable[str]) -> Inputs:
    """Digest the inputs before a run, after looking for edits to files that the bot wrote."""
    WrittenFiles(bot).notice_edits()
    return digest_inputs(bot, keys)


def describe_input(key: str) -> str:
    if key == ARENA:
        return "the arena's code"
    return key.removeprefix(FILE) if key.startswith(FILE) else "the " + key.replace(":", " ", 1)
