"""Messages to msgpack and back. A client's mistake comes back as a value."""

from contextlib import suppress
from typing import Any, TypeVar

import msgpack
import msgspec

from arena.game import explain
from arena.protocol.errors import Code
from arena.protocol.limits import Limits
from arena.protocol.messages import Error, Message
from arena.protocol.requests import Request

_Struct = TypeVar("_Struct", bound=msgspec.Struct)


def _by_type(base: type[_Struct]) -> dict[str, type[_Struct]]:
    return {str(kind.__struct_config__.tag): kind for kind in base.__subclasses__()}


REQUESTS = _by_type(Request)
MESSAGES = _by_type(Message)
_UNREADABLE = (ValueError, msgpack.UnpackException)


def encode(message: Request | Message, number: int | None = None) -> bytes:
    """`number` is a request's `id`, or a reply's `re`."""
    fields = msgspec.to_builtins(message)
    if number is not None:
        fields["id" if isinstance(message, Request) else "re"] = number
    packed: bytes = msgpack.packb(fields)
    return packed


def decode_request(data: bytes | str, limits: Limits) -> tuple[int | None, Request | Error]:
    """The request's `id`, if it has a readable one, and the request or its refusal."""
    if isinstance(data, str):
        return None, _bad("send binary messages that hold msgpack, not text")
    try:
        fields = _unpack(data)
    except _UNREADABLE:
        return _salvage_id(data), _bad("the message is not one plain msgpack value")
    if not isinstance(fields, dict):
        return None, _bad("the message must be a map with a type")
    number = fields.get("id")
    if number is not None and type(number) is not int:
        return None, _bad("id: expected int")
    return number, _request(fields, limits)


def decode_message(data: bytes | str) -> tuple[int | None, Message | None]:
    """A reply's `re`, and the message unless its type is unknown. Raises `ValueError`."""
    try:
        fields = _unpack(data.encode() if isinstance(data, str) else data)
        kind = MESSAGES.get(fields["type"])
        number: int | None = msgspec.convert(fields.get("re"), int | None)
        return number, msgspec.convert(fields, kind) if kind else None
    except (*_UNREADABLE, TypeError, KeyError, msgspec.ValidationError) as error:
        raise ValueError("not an arena message") from error


def _request(fields: dict[str, Any], limits: Limits) -> Request | Error:
    name = fields.get("type")
    if not isinstance(name, str) or name not in REQUESTS:
        return _bad(f"type: expected one of {', '.join(REQUESTS)}")
    for key, value in fields.items():
        if key == "cells" and name == "open":
            if isinstance(value, list) and len(value) > limits.cells:
                return _bad(f"cells: at most {limits.cells} in one request")
        elif isinstance(value, list | dict) and _deeper_than(limits.nesting - 1, value):
            return _bad(f"the message nests deeper than {limits.nesting} levels")
    try:
        return msgspec.convert(fields, REQUESTS[name])
    except msgspec.ValidationError as error:
        return _bad(explain(error))


def _unpack(data: bytes) -> Any:
    size = len(data)
    if size > 256:
        # Skipping allocates nothing. Unpacking would reserve whatever nested headers claim.
        _unpacker(data).skip()
    return msgpack.unpackb(
        data, max_array_len=size, max_map_len=size, max_str_len=size, max_ext_len=0
    )


def _unpacker(data: bytes) -> Any:
    unpacker = msgpack.Unpacker(max_buffer_size=len(data) + 1, max_array_len=0, max_ext_len=0)
    unpacker.feed(data)
    return unpacker


def _salvage_id(data: bytes) -> int | None:
    """The `id` of a map with something unreadable in it, so that the refusal finds its request."""
    with suppress(*_UNREADABLE):
        unpacker = _unpacker(data)
        for _ in range(unpacker.read_map_header()):
            start = unpacker.tell()
            unpacker.skip()
            if data[start : unpacker.tell()] == b"\xa2id":
                number = unpacker.unpack()
                return number if type(number) is int else None
            unpacker.skip()
    return None


def _deeper_than(levels: int, value: list[Any] | dict[Any, Any]) -> bool:
    inside = value.values() if isinstance(value, dict) else value
    return levels < 1 or any(
        _deeper_than(levels - 1, item) for item in inside if isinstance(item, list | dict)
    )


def _bad(message: str) -> Error:
    return Error(Code.BAD_MESSAGE, message)
