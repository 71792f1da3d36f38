"""The files that are listed for a bot, and their digests, which tell one version from another."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from arena.game import Unavailable
from arena.players.sources.digests import digest_file, digest_files, digest_words
from arena.players.sources.project import SETTINGS_FILE
from arena.players.sources.spec import BotCode

ARENA_CODE = "the arena's code"  # It stands among a bundled bot's files.
_SOURCE_SUFFIXES = {
    ".cjs", ".class", ".dll", ".go", ".jar", ".java", ".jl", ".js", ".lua", ".mjs", ".php", ".pl",
    ".py", ".r", ".rb", ".sh", ".so", ".ts", ".wasm",
}  # fmt: skip

Digests = dict[str, str]
"""The digest of each of a bot's files, by the name that `listed_files` gives it."""


def listed_files(code: BotCode) -> dict[str, Path]:
    """Return the bot's files by name.

    The name of one in the bot's own folder is relative, so that it is the same in any copy.
    """
    named = (Path(name).absolute() for name in code.named)
    inside = f"{code.folder}/" if code.folder else ""
    return {str(path).removeprefix(inside): path for path in named} | code.own_files


def source_files(code: BotCode) -> dict[str, Path]:
    """Return those of the listed files that are code. Any other may be a log."""
    return {
        name: path
        for name, path in listed_files(code).items()
        if path.suffix.lower() in _SOURCE_SUFFIXES
        or path.name == SETTINGS_FILE
        or (not path.suffix and os.access(path, os.X_OK))
    }


def digest_bot(code: BotCode) -> Digests:
    try:
        digests = {name: digest_file(path) for name, path in listed_files(code).items()}
    except OSError as error:
        raise Unavailable(f"cannot read {error.filename}: {error.strerror}") from None
    return digests | {ARENA_CODE: digest_arena()} if code.bundled else digests


@cache
def arena_folders() -> tuple[Path, ...]:
    """Return the folders of the arena's own packages."""
    specs = filter(None, map(find_spec, ["arena", "arena_bots"]))
    return tuple(Path(spec.origin).parent for spec in specs if spec.origin)


def digest_arena() -> str:
    """Hash the arena's code and the bundled bots' weights, wherever they are installed."""
    digests = []
    for folder in arena_folders():
        files = (path for pattern in ("*.py", "*.npz") for path in folder.rglob(pattern))
        digests.append(digest_files(folder, sorted(str(f.relative_to(folder)) for f in files)))
    return digest_words(*digests)
