"""The versions of installed libraries, and a hash of the arena's own code."""

import re
import sys
from functools import cache, lru_cache
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path

from arena.players.sources.digests import digest_files, digest_words

_IN_A_LIBRARY = re.compile(r"(.*/(?:site|dist)-packages)/([^/.]+)")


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


def library_of(path: str) -> str | None:
    """Return the library that holds the file, if its version stands for its content.

    One of our own Python's is known by its name alone, and any other by its path.
    """
    match = _IN_A_LIBRARY.match(path)
    if not (match and _versions(match[1], match[2])):
        return None
    return match[2] if match[1] in sys.path else match[0]


def library_version(library: str) -> str:
    """Return the version of each distribution that has a part in the library.

    It is empty if none has.
    """
    folder, _, name = library.rpartition("/")
    folders = [folder] if folder else [one for one in sys.path if one.endswith("-packages")]
    return next(filter(None, (_versions(one, name) for one in folders)), "")


def _versions(folder: str, name: str) -> str:
    try:
        return _versions_at(folder, name, Path(folder).stat().st_mtime_ns)
    except OSError:
        return ""


@lru_cache(maxsize=1024)
def _versions_at(folder: str, name: str, changed_at: int) -> str:
    owners = [
        owner
        for owner, files in _file_lists(folder, changed_at)
        if f"\n{name}/" in files or f"\n{name}." in files
    ]
    # What was installed from a folder or a git URL can change and keep its version.
    if any(owner.read_text("direct_url.json") for owner in owners):
        return ""
    return ", ".join(sorted(f"{owner.name} {owner.version}" for owner in owners))


@lru_cache(maxsize=4)
def _file_lists(folder: str, _changed_at: int) -> list[tuple[Distribution, str]]:
    return [(one, f"\n{one.read_text('RECORD') or ''}") for one in distributions(path=[folder])]
