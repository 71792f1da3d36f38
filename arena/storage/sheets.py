"""Write a table that a person may edit, without losing their edits."""

import os
import shutil
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec import field

from arena.game import BadInput
from arena.storage.directories import data_directory
from arena.storage.files import replace_text
from arena.storage.json_file import FORMAT, JsonFile
from arena.storage.versions import Versioned


class _Written(Versioned, frozen=True):
    """The digest of what the arena last wrote in each sheet, by the sheet's path."""

    digests: dict[str, str] = field(default_factory=dict)


def replace_sheet(path: Path, text: str, note: Callable[[str], None], *, about: str = "") -> None:
    """Write the sheet. One that is not what the arena last wrote there is first kept as a copy.

    So is one that was `about` something else, such as another room.
    """
    written = JsonFile(data_directory() / "sheets.json", _Written(FORMAT), lambda problem: None)
    key, new = path.resolve().as_uri(), text.encode(errors="replace")
    try:
        old = path.read_bytes() if path.is_file() else b""
        if old not in (b"", new) and _digest(about, old) != written.value.digests.get(key):
            note(f"What was in {path} is kept as {_numbered_copy(path)}.")
    except OSError as error:
        raise BadInput(f"cannot keep a copy of {path}: {error.strerror}") from None
    replace_text(path, text)
    written.change(lambda known: _Written(FORMAT, known.digests | {key: _digest(about, new)}))


def _digest(about: str, content: bytes) -> str:
    return sha256(f"{about}\n".encode() + content).hexdigest()


def _numbered_copy(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    shutil.copy(path, copy)
    return copy
