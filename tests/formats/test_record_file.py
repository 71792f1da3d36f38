"""Records, as people pass them on."""

from contextlib import suppress
from random import Random

import pytest

from arena.formats import format_rawvf, read_record
from arena.game import BadInput
from arena.replay import Replay, Unsound, replay_page, verify
from tests.formats.forms import ENCODINGS, damaged
from tests.replay.test_records import RECORD, record


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("around", ["{}", "```json\n{}```\n", "// The final\n{}"])
def test_a_record_reads_the_same_however_it_was_saved(tmp_path, encoding, around):
    (tmp_path / "r.json").write_text(around.format(RECORD), encoding, newline="\r\n")
    assert read_record(tmp_path / "r.json") == record()


@pytest.mark.slow
def test_a_damaged_record_is_replayed_or_refused_but_never_a_crash(tmp_path):
    rng, replayed = Random(1), 0
    digits = [index for index, character in enumerate(RECORD) if character.isdigit()]
    for _ in range(2000):
        at = rng.choice(digits)
        number = rng.choice(["0", "7", "-1", "1e308", "9" * 30, "null"])
        changed = (RECORD[:at] + number + RECORD[at + 1 :]).encode()
        (tmp_path / "r.json").write_bytes(rng.choice([changed, damaged(RECORD.encode(), rng)]))
        with suppress(BadInput, Unsound):
            found = read_record(tmp_path / "r.json")
            with suppress(Unsound):
                list(verify(found))
            replay_page(Replay(found, found.players[0]))
            format_rawvf(found, found.players[0])
            replayed += 1
    assert 0 < replayed < 2000
