"""Read files, each within a limit on its size."""

import io
import json
import sys
from contextlib import nullcontext
from pathlib import Path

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
