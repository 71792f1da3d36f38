"""Write the arena's own files atomically, and write the output files that a user names."""

import io
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from arena.game import BadInput


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with a file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def output_file(path: Path, mode: str = "w") -> Iterator[TextIO]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8", errors="replace", newline="") as file:
            assert isinstance(file, io.TextIOWrapper)
            yield file
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def write_text(path: Path, text: str, mode: str = "w") -> None:
    with output_file(path, mode) as file:
        file.write(text)


def replace_text(path: Path, text: str) -> None:
    """Write a user's file like `write_text`, but so that a crash leaves it either old or new."""
    if path.exists() and not path.is_file():
        write_text(path, text)  # A pipe or a device cannot be replaced.
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Raise `BadInput` if `path` cannot be written. Call it before long work, to fail early."""
    existed = os.path.lexists(path)
    write_text(path, "", "a")
    if not existed:
        path.unlink()
