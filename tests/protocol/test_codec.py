"""Bytes to requests: every mistake becomes an error that names the field."""

import tracemalloc

import msgpack
import pytest

from arena.game import BadInput, Rules
from arena.protocol import messages, requests
from arena.protocol.codec import Encoding, decode_message, decode_request, encode
from arena.protocol.limits import Limits
from tests.wire import written


@pytest.fixture(params=Encoding, ids=lambda encoding: encoding.name)
def decode(request):
    return lambda fields: decode_request(written(fields, request.param), Limits(), request.param)


def decode_json(text):
    return decode_request(text, Limits(), Encoding.JSON)


def decode_msgpack(fields):
    return decode_request(msgpack.packb(fields), Limits())


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def test_a_request_survives_the_round_trip():
    request = requests.Open(3, [(1, 2), (0, 5)])
    assert decode_request(encode(request, 9), Limits()) == (9, request)


def test_unknown_fields_are_ignored(decode):
    assert decode({"type": "ping", "colour": [1]}) == (None, requests.Ping())


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        (
            {"type": "hello", "protocol": 1.0, "name": "a", "bot": None},
            requests.Hello(1, "a"),
        ),
        ({"type": "join", "code": "K", "role": None, "token": None}, requests.Join("K")),
        ({"type": "open", "race": 2.0, "cells": [[1.0, 0.0]]}, requests.Open(2, [(1, 0)])),
        ({"type": "open", "race": 2, "cells": {}}, requests.Open(2, [])),
        ({"type": "configure", "rules": []}, requests.Configure({})),
        ({"type": "create", "rules": {"watchers": {}}}, requests.Create({"watchers": []})),
        (
            {"type": "solo", "rules": {"level": None, "time_limit": None}},
            requests.Solo({"time_limit": None}),
        ),
    ],
)
def test_what_ordinary_encoders_send_is_understood(decode, fields, meant):
    assert decode({**fields, "id": 7.0}) == (7, meant)


@pytest.mark.parametrize("odd", [msgpack.Timestamp(1), [msgpack.ExtType(1, b"x")], {1: 2, (3,): 4}])
def test_what_only_msgpack_can_hold_is_ignored_in_an_unknown_field(odd):
    assert decode_msgpack({"type": "ping", "extra": odd, 5: 6, "id": 7}) == (7, requests.Ping())


@pytest.mark.parametrize("odd", [msgpack.ExtType(1, b"x"), float("inf")])
def test_what_only_msgpack_can_hold_is_refused_in_a_known_field(odd):
    number, error = decode_msgpack({"type": "resign", "race": odd, "id": 7})
    assert (number, error.message[:4]) == (7, "race")


def test_a_whole_float_is_a_rules_integer_and_a_number_is_no_rules_name(decode):
    _, request = decode({"type": "configure", "rules": {"width": 12.0, "countdown": 1.5}})
    assert Rules().merged(request.rules) == Rules(width=12, countdown=1.5)
    _, request = decode({"type": "configure", "rules": {1: 12}})
    with pytest.raises(BadInput, match="not a rule"):
        Rules().merged(request.rules)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({}, "type"),
        ({"type": "dance"}, "type"),
        ({"type": ["ping"]}, "type"),
        ({"type": "open", "cells": []}, "race is missing"),
        ({"type": "open", "race": True, "cells": []}, "race"),
        ({"type": "open", "race": 1, "cells": [[1, 2], [1.5, 2]]}, "cells[1][0]"),
        ({"type": "open", "race": 1, "cells": [[1, 2, 3]]}, "cells[0]"),
        ({"type": "open", "race": 1, "cells": [[0, 0]] * 10_001}, "cells: at most 10000"),
        ({"type": "mark", "race": 1, "cell": [0, 0], "mark": "\x1b[2Jheart"}, "mark"),
        ({"type": "join", "code": "A" * 300}, "code"),
        ({"type": "create", "password": ""}, "password"),
        ({"type": "ping", "extra": nested(8)}, "nests deeper"),
        ({"type": "join", "code": b"K7QM3X"}, "code"),
        ({"type": "join", "code": None}, "code is missing"),
        ({"type": "open", "race": 1, "cells": [[1e300, 2]]}, "cells[0][0]"),
    ],
)
def test_a_malformed_request_is_refused_by_field_and_keeps_its_id(decode, fields, named):
    number, error = decode({**fields, "id": 7})
    assert (number, error.code) == (7, "bad_message")
    assert named in error.message
    assert "heart" not in error.message


@pytest.mark.parametrize(
    "data",
    ["text", b"", b"\xc1", b"\x91\x01", b"\x80\x80", b"\x91" * 5000, b"\xdd\xff\xff\xff\xff"],
)
def test_what_is_no_map_is_refused(data):
    number, error = decode_request(data, Limits())
    assert (number, error.code) == (None, "bad_message")


@pytest.mark.parametrize(
    "data",
    [b"{}", "", "[1]", "{}{}", '{"id":7', "[" * 100_000, '{"a":' * 20_000, "9" * 5000],
    ids=lambda data: repr(data[:8]),
)
def test_what_is_no_json_object_is_refused(data):
    number, error = decode_json(data)
    assert (number, error.code) == (None, "bad_message")


@pytest.mark.parametrize("value", ["NaN", "-Infinity", "1e999", '"\\ud83d"'])
def test_a_value_that_json_cannot_hold_is_refused_and_keeps_its_id(value):
    number, error = decode_json(f'{{"type": "resign", "race": {value}, "id": 7}}')
    assert (number, error.code) == (7, "bad_message")


def test_an_id_in_json_is_exact_and_has_the_range_that_it_has_in_msgpack():
    assert decode_json(f'{{"type": "ping", "id": {2**64 - 1}}}') == (2**64 - 1, requests.Ping())
    assert decode_json(f'{{"type": "ping", "id": {2**64}}}')[0] is None


@pytest.mark.parametrize("number", ["7", 1.5, True])
def test_an_id_must_be_an_integer(decode, number):
    assert decode({"type": "ping", "id": number}) == (
        None,
        messages.Error("bad_message", "id: expected int"),
    )


def test_headers_that_claim_huge_arrays_reserve_nothing():
    bomb = b"\xdc\xff\xff" * 900 + bytes(70_000)
    tracemalloc.start()
    _, error = decode_request(bomb, Limits())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert error.code == "bad_message"
    assert peak < 2_000_000


def test_a_client_ignores_unknown_types_and_fields():
    assert decode_message(msgpack.packb({"type": "weather"})) == (None, None)
    assert decode_message(msgpack.packb({"type": "ok", "re": 1, "new": 1})) == (1, messages.Ok())
