"""Hashes of files. A process reads a file again only once it has changed."""

import hashlib
import os
import stat
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

ABSENT = "absent"


def digest_file(path: Path | str) -> str:
    """Return a hash of the file's content, or `ABSENT`. Raises `OSError` if it cannot be read."""
    if not os.path.isfile(path):
        return ABSENT
    found = Path(path).stat()
    return _digest(Path(path).absolute(), found.st_size, found.st_ctime_ns)


def digest_contents(paths: Iterable[Path | str]) -> str:
    """Return one hash of these files' contents, wherever they are."""
    return digest_words(*map(digest_file, paths))


def digest_files(folder: Path, names: Iterable[str]) -> str:
    """Return one hash of the files' names in `folder`, their contents, and which are executable."""
    paths = ((name, folder / name) for name in names)
    return digest_words(
        *((name, path.stat().st_mode & stat.S_IXUSR, digest_file(path)) for name, path in paths)
    )


def digest_words(*words: object) -> str:
    return hashlib.sha256(repr(words).encode()).hexdigest()[:32]


@lru_cache(maxsize=2**16)
def _digest(path: Path, _size: int, _changed_at: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
