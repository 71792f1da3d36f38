"""`protocol.md` and the code agree."""

import json
import re
import struct
from hashlib import sha256
from itertools import islice
from pathlib import Path

import msgpack
import msgspec
import pytest

from arena.game.level import LEVELS
from arena.game.record import Standing
from arena.game.rules import Rules
from arena.protocol import messages
from arena.protocol.codec import MESSAGES, REQUESTS, decode_request, encode
from arena.protocol.errors import Code
from arena.protocol.limits import Limits
from arena.protocol.room_codes import ALPHABET
from arena.referee.layout import commitment, layouts, start_cell
from tests.referee.table import Table

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "protocol.md").read_text()


def section(title):
    return PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]


def table(title, index=0):
    """Each row's other cells, by the name in its first."""
    text = re.findall(r"(?:^\|.*\n)+", section(title), re.MULTILINE)[index]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()[2:]]
    return {name.strip("`"): cells for name, *cells in rows}


def documented(title):
    return {name: re.findall("`(.+?)`", cells[0]) for name, cells in table(title).items()}


def fields(kinds):
    return {
        name: [field.name + "?" * (not field.required) for field in msgspec.structs.fields(kind)]
        for name, kind in kinds.items()
    }


def test_every_request_is_listed_with_its_fields():
    assert documented("Requests") == fields(REQUESTS)


def test_every_reply_and_push_is_listed_with_its_fields():
    assert documented("Replies") | documented("Pushes") == fields(MESSAGES)


def test_every_shape_is_listed_with_its_fields():
    shapes = {
        "member": messages.MemberInfo,
        "row": messages.TableRow,
        "racer": messages.RacerInfo,
        "standing": Standing,
        "board": messages.BoardInfo,
        "current": messages.RaceInfo,
    }
    assert documented("Shapes") == fields(shapes)


def test_every_error_code_is_listed():
    assert list(table("Errors")) == list(Code)


def test_every_closing_reason_is_listed():
    source = "".join(path.read_text() for path in (ROOT / "arena").rglob("*.py"))
    assert set(table("Pushes", 1)) == set(re.findall(r'Closing\("(\w+)"', source))


def test_every_limit_is_listed_with_its_default():
    listed = {name: int(cells[0]) for name, cells in table("Limits").items()}
    assert listed == msgspec.structs.asdict(Limits())


def test_every_rule_is_listed_with_its_default():
    listed = {name: cells[0].strip("`") for name, cells in table("Rules").items()}
    defaults = {
        key: json.dumps(value).strip('"') for key, value in msgspec.to_builtins(Rules()).items()
    }
    assert listed == {"level": Rules().level.name, **defaults}


@pytest.mark.parametrize("name", LEVELS)
def test_every_level_is_listed_with_its_size(name):
    size = re.search(rf"`{name}`\D*(\S+),", table("Rules")["level"][1])[1]
    assert size == str(LEVELS[name])


def test_the_transcript_is_what_the_referee_says():
    def entropy(size):
        return bytes(map(ALPHABET.index, "K7QM3X")) if size == 6 else bytes(range(size))

    referee = Table(entropy=entropy)
    guest = referee.connect()
    number = None
    for line in re.split(r"\n(?! )", section("A whole race").split("```text\n")[1].strip("`\n")):
        if line.startswith("<-"):
            said, number = msgpack.unpackb(encode(guest.inbox.pop(0), number)), None
            shown = json.loads(line[2:])
            assert said | {key: "..." for key in shown if shown[key] == "..."} == shown
            continue
        assert guest.inbox == []
        if line.startswith("->"):
            number, request = decode_request(msgpack.packb(json.loads(line[2:])), Limits())
            guest.send(request)
        else:
            referee.wait(int(line[1]))
    assert referee.lobby.rooms["K7QM3X"].race.over
    assert guest.inbox == []


def test_the_test_vector_is_what_the_code_deals():
    vector = json.loads(PAGE.split("```json")[1].split("```")[0])
    secret, level = bytes.fromhex(vector["secret"]), LEVELS["easy"]
    start = start_cell(secret, level)
    first, second = islice(layouts(secret, level, start), 2)

    def words(label):
        return struct.unpack(">2I", sha256(secret + label + bytes(4)).digest()[:8])

    dealt = [secret.hex(), commitment(secret), words(b"start"), words(b"mines"), start]
    assert json.loads(json.dumps([*dealt, first.mines, second.mines])) == list(vector.values())
