"""Read a record from its JSON file."""

from pathlib import Path

from msgspec import DecodeError, ValidationError

from arena.game import RECORD_FORMAT, BadInput, Record, explain
from arena.storage import decode_versioned, read_text

RECORD_MB = 64


def read_record(path: Path) -> Record:
    text = read_text(path, RECORD_MB)
    try:
        return decode_versioned(path, text, Record, RECORD_FORMAT)
    except ValidationError as error:
        raise BadInput(f"{path} is not a record: {explain(error)}") from None
    except (DecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not a record: {error}") from None
