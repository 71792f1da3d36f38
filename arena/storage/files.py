"""Read a file within a limit on its size, write one so that a crash is harmless, or lock one."""

import fcntl
import io
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from arena.game import BadInput

MB = 2**20
_PART = 2**16


def read_text(path: Path, megabytes: int) -> str:
    """Return the text of a file, or of standard input for `-`, with line endings as `\\n`.

    Raises `BadInput` if it cannot be read, or is larger than `megabytes`.
    """
    return decode(read_bytes(path, megabytes))


def read_bytes(path: Path, megabytes: int) -> bytes:
    data = io.BytesIO()
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            while data.tell() <= megabytes * MB and (part := file.read(_PART)):
                data.write(part)
    except OSError as error:
        raise BadInput(f"cannot read {name_of(path)}: {error.strerror}") from None
    if data.tell() > megabytes * MB:
        raise BadInput(f"{name_of(path)} is over the limit of {megabytes} MB for such a file")
    return data.getvalue()


def decode(data: bytes, errors: str = "replace") -> str:
    """Decode UTF-8, UTF-16 or UTF-32 text.

    By default, invalid bytes become replacement characters, so that a parser can say where they
    are.
    """
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    return text.replace("\ufeff", "")  # Files that were joined have a BOM each.


def name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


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
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, text.encode(errors="replace"), private=False)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with a file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    _replace(path, content, private=True)


def _replace(path: Path, content: bytes, *, private: bool) -> None:
    """Write a draft beside `path`, and rename it. Unless it is `private`, it keeps the old mode."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    try:
        with os.fdopen(descriptor, "wb") as file:
            if not private and path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Raise `BadInput` if `path` cannot be written. Call it before long work, to fail early."""
    existed = os.path.lexists(path)
    write_text(path, "", "a")
    if not existed:
        path.unlink()


@contextmanager
def locked(lock_file: Path, *, wait: bool) -> Iterator[None]:
    """Hold a lock on `lock_file`, creating the file if needed. A killed process loses its lock.

    If another process holds the lock and `wait` is false, it raises `BlockingIOError`.
    """
    lock_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(lock)
