"""The one check of a stored file's version, for databases and JSON alike."""

from typing import TypeVar

from msgspec import Struct, json

from arena.game import BadInput


class Versioned(Struct, frozen=True):
    """What every stored JSON object starts with."""

    format: int


_Content = TypeVar("_Content", bound=Struct)


class UnknownVersion(BadInput):
    """A file has a version that this arena can neither read nor migrate."""


def check_version(name: object, found: int, newest: int) -> None:
    """Raise `UnknownVersion` unless `found` is from 1 to `newest`. `name` is the file's name."""
    if found > newest:
        raise UnknownVersion(
            f"{name} has format {found}, which is newer than this arena's {newest}; "
            "upgrade the arena"
        )
    if found < 1:
        raise UnknownVersion(f"{name} has format {found}, which no arena has written")


def decode_versioned(
    name: object, text: str | bytes, kind: type[_Content], newest: int
) -> _Content:
    """Decode a JSON object, checking its version first, since a newer one may have any shape.

    A JSON format grows only by fields with defaults, so an older one needs no migration.
    """
    check_version(name, json.decode(text, type=Versioned).format, newest)
    return json.decode(text, type=kind)
