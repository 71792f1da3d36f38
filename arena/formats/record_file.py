"""Read a record from its JSON file, and find the records in a folder."""

import re
from pathlib import Path

from msgspec import DecodeError, ValidationError

from arena.formats.rawvf import is_rawvf
from arena.formats.rows import without_comments
from arena.game import RECORD_FORMAT, BadInput, Record, validation_problem
from arena.storage import decode_versioned, read_text

RECORD_MB = 64


def record_files(folder: Path) -> list[Path]:
    """List the folder's JSON files, with race 2 before race 10."""
    files = (path for path in folder.glob("[!.]*.json") if path.is_file())
    return sorted(files, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(12), path.name))


def read_record(path: Path) -> Record:
    text = without_comments(read_text(path, RECORD_MB))
    try:
        return decode_versioned(path, text, Record, RECORD_FORMAT)
    except ValidationError as error:
        raise BadInput(f"{path} is not a record: {validation_problem(error)}") from None
    except (DecodeError, RecursionError) as error:
        if is_rawvf(text):
            raise BadInput(
                f"{path}: RAWVF is written but not replayed; to play its board, give it to "
                "arena tournament --boards-from"
            ) from None
        raise BadInput(f"{path} is not a record: {error}") from None
