"""Read a record from its JSON file."""

from pathlib import Path

from msgspec import DecodeError, Struct, ValidationError, json

from arena.formats.text import decode, read_bytes
from arena.game import RECORD_FORMAT, BadInput, Record, explain


class _Versioned(Struct):
    format: int


def read_record(path: Path) -> Record:
    text = decode(read_bytes(path))
    try:
        if (found := json.decode(text, type=_Versioned).format) > RECORD_FORMAT:
            raise BadInput(
                f"{path} has format {found}, which is newer than this arena's {RECORD_FORMAT}; "
                "upgrade the arena"
            )
        return json.decode(text, type=Record)
    except ValidationError as error:
        raise BadInput(f"{path} is not a record: {explain(error)}") from None
    except (DecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not a record: {error}") from None
