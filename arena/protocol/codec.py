"""Messages to msgpack or JSON, and back. A client's mistake comes back as a value."""

import json
from collections.abc import Container, Iterable
from contextlib import suppress
from enum import StrEnum
from typing import Any, TypeVar

import msgpack
import msgspec

from arena.game import validation_problem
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
_NIL_IS_A_VALUE = {"time_limit", "pace"}  # For these rules, nil does not mean absent.
_LISTS = {"cells", "watchers"}
_pack = msgspec.msgpack.Encoder().encode
_write_json = msgspec.json.Encoder().encode
# With the hook, 1e999 is infinity and is refused by its field, as it is in msgpack.
_read_json = msgspec.json.Decoder(float_hook=float).decode


class Encoding(StrEnum):
    """How a connection's messages are written. The value is the WebSocket subprotocol."""

    MSGPACK = ""
    JSON = "arena.json"


class _Extension:
    """Stands for any msgpack extension. No field takes one."""

    def __init__(self, code: int, data: bytes) -> None:
        pass


def encode(message: Request | Message, number: int | None = None) -> bytes:
    """Pack a message. `number` becomes a request's `id`, or a reply's `re`."""
    packed = _pack(message)
    if number is None:
        return packed
    # Every message is a map of under fifteen fields, so its first byte holds their count.
    key = b"\xa2id" if isinstance(message, Request) else b"\xa2re"
    return b"".join([bytes([packed[0] + 1]), packed[1:], key, _pack(number)])


def encode_json(message: Message, number: int | None = None) -> str:
    """Write a server's message as JSON text. `number` becomes its `re`."""
    text = _write_json(message).decode()
    return text if number is None else f'{text[:-1]},"re":{number}}}'


def packed_list(items: Iterable[object], length: int) -> msgspec.Raw:
    """Pack a list one item at a time, into a value that `encode` accepts in its place."""
    packed = bytearray(msgpack.Packer().pack_array_header(length))
    for item in items:
        packed += _pack(item)
    return msgspec.Raw(packed)


def decode_request(
    data: bytes | str, limits: Limits, encoding: Encoding = Encoding.MSGPACK
) -> tuple[int | None, Request | Error]:
    """Return the request's `id`, if it is readable, and the request or its refusal."""
    if isinstance(data, str):
        if encoding is not Encoding.JSON:
            advice = f"or ask for the subprotocol {Encoding.JSON}"
            return None, _bad(f"send binary messages that hold msgpack, not text; {advice}")
        try:
            fields = _read_json(data)
        except (msgspec.DecodeError, RecursionError):
            return _salvage_json_id(data), _bad("the message is not one plain JSON value")
    elif encoding is Encoding.JSON:
        return None, _bad("send text messages that hold JSON, not binary ones")
    else:
        try:
            fields = _unpack(data)
        except _UNREADABLE:
            return _salvage_id(data), _bad("the message is not one plain msgpack value")
    if not isinstance(fields, dict):
        return None, _bad("the message must be a map with a type")
    number = _whole(fields.get("id"))
    if number is not None and not _is_id(number):
        return None, _bad("id: expected int")
    return number, _request(fields, limits)


def decode_message(data: bytes | str) -> tuple[int | None, Message | None]:
    """Return a reply's `re` and the message, or None for an unknown type. Raises `ValueError`."""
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
    kind = REQUESTS[name]
    if "rules" not in fields:
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError:
            pass  # Only now is it worth going through every cell.
    try:
        return msgspec.convert(_plain_fields(fields), kind)
    except msgspec.ValidationError as error:
        return _bad(validation_problem(error))


def _plain_fields(fields: dict[str, Any], nil_kept: Container[str] = ()) -> dict[str, Any]:
    """Undo the quirks of encoders in languages that have fewer types than msgpack."""
    plain: dict[str, Any] = {}
    for key, value in fields.items():
        if key == "rules" and isinstance(value, dict):
            plain[key] = _plain_fields(value, _NIL_IS_A_VALUE)
        elif key == "rules" and value == []:
            plain[key] = {}
        elif key in _LISTS and value == {}:
            plain[key] = []
        elif value is not None or key in nil_kept:
            plain[key] = _whole(value)
    return plain


def _whole(value: Any, depth: int = 2) -> Any:
    """Turn whole floats into integers, down to the depth of a cell in a list."""
    if isinstance(value, list) and depth:
        return [_whole(item, depth - 1) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**63:
        return int(value)
    return value


def _unpack(data: bytes) -> Any:
    if len(data) > 256:
        # Skipping allocates nothing. Unpacking would reserve whatever nested headers claim.
        _unpacker(data).skip()
    try:
        return msgpack.unpackb(data, ext_hook=_Extension)
    except ValueError:
        return msgpack.unpackb(
            data, ext_hook=_Extension, strict_map_key=False, object_pairs_hook=_with_text_keys
        )


def _with_text_keys(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    """Blank the keys that are not strings, so that colliding numbers cannot slow the decoding."""
    return {key if isinstance(key, str) else "": value for key, value in pairs}


def _unpacker(data: bytes) -> Any:
    unpacker = msgpack.Unpacker(max_buffer_size=len(data) + 1, max_array_len=0, max_ext_len=0)
    unpacker.feed(data)
    return unpacker


def _salvage_id(data: bytes) -> int | None:
    """Find the `id` in a map that is partly unreadable, so that the refusal can carry it."""
    with suppress(*_UNREADABLE):
        unpacker = _unpacker(data)
        for _ in range(unpacker.read_map_header()):
            start = unpacker.tell()
            unpacker.skip()
            if data[start : unpacker.tell()] == b"\xa2id":
                number = _whole(unpacker.unpack())
                return number if type(number) is int else None
            unpacker.skip()
    return None


def _salvage_json_id(text: str) -> int | None:
    """Find the `id` with a laxer parser, which takes NaN and half of a surrogate pair."""
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        number = _whole(json.loads(text)["id"])
        return number if _is_id(number) else None
    return None


def _is_id(value: object) -> bool:
    """Accept the integers that msgpack can hold, since JSON has no bound of its own."""
    return type(value) is int and -(2**63) <= value < 2**64


def _deeper_than(levels: int, value: list[Any] | dict[Any, Any]) -> bool:
    inside = value.values() if isinstance(value, dict) else value
    return levels < 1 or any(
        _deeper_than(levels - 1, item) for item in inside if isinstance(item, list | dict)
    )


def _bad(message: str) -> Error:
    return Error(Code.BAD_MESSAGE, message)
