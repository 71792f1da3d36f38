"""Bytes to requests: every mistake becomes an error that names the field."""

import tracemalloc

import msgpack
import pytest

from arena.game import BadInput, Rules
from arena.protocol import messages, requests
from arena.protocol.codec import decode_message, decode_request, encode
from arena.protocol.limits import Limits


def decode(fields):
    return decode_request(msgpack.packb(fields), Limits())


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def test_a_request_survives_the_round_trip():
    request = requests.Open(3, [(1, 2), (0, 5)])
    assert decode_request(encode(request, 9), Limits()) == (9, request)


def test_unknown_fields_are_ignored():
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
        ({"type": "ping", "sent": msgpack.Timestamp(1)}, requests.Ping()),
        ({"type": "ping", "extra": [msgpack.ExtType(1, b"x")]}, requests.Ping()),
        ({"type": "ping", "extra": {1: 2, (3,): 4}, 5: 6}, requests.Ping()),
    ],
)
def test_what_ordinary_encoders_send_is_understood(fields, meant):
    assert decode({**fields, "id": 7.0}) == (7, meant)


def test_a_whole_float_is_a_rules_integer_and_a_number_is_no_rules_name():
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
        ({"type": "join", "code": msgpack.ExtType(1, b"x")}, "code"),
        ({"type": "join", "code": b"K7QM3X"}, "code"),
        ({"type": "join", "code": None}, "code is missing"),
        ({"type": "open", "race": 1, "cells": [[float("inf"), 2]]}, "cells[0][0]"),
    ],
)
def test_a_malformed_request_is_refused_by_field_and_keeps_its_id(fields, named):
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


@pytest.mark.parametrize("number", ["7", 1.5, True])
def test_an_id_must_be_an_integer(number):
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
