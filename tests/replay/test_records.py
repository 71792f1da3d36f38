"""Verifying and replaying a record. `RECORD` is also the sample of format 1."""

import json

import msgspec
import pytest

from arena.formats.rawvf import format_rawvf
from arena.game.errors import BadInput
from arena.game.level import Level
from arena.game.record import Move, Record
from arena.game.rules import Rules
from arena.referee.layout import Layout
from arena.referee.race import Race
from arena.replay.moves import Replay
from arena.replay.verification import Unsound, verify
from tests.replay.games import played

RECORD = """{"format": 1, "kind": "race", "race": 1,
"rules": {"width": 5, "height": 4, "mines": 3, "countdown": 3.0, "safe_start": false,
          "play_on": true, "watchers": "anyone", "time_limit": 1800.0, "no_guess": false},
"start": [3, 1], "start_chosen": false,
"commitment": "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
"secret": "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
"mines": [[1, 3], [2, 3], [4, 3]], "players": ["ada", "bob"],
"moves": [{"player": "ada", "seconds": 0.5, "cells": [[3, 1]]},
          {"player": "bob", "seconds": 1.0, "cells": [[3, 1], [2, 3]]},
          {"player": "ada", "seconds": 2.0, "cells": [[0, 3], [3, 3]]}],
"winner": "ada",
"standings": [{"name": "ada", "status": "cleared", "place": 1, "seconds": 2.0, "opened": 17},
              {"name": "bob", "status": "exploded", "place": null, "seconds": null, "opened": 15}]}
"""


def record(old="", new=""):
    assert old in RECORD
    return msgspec.convert(json.loads(RECORD.replace(old, new, 1)), Record)


def test_a_sound_record_passes_every_check():
    assert len(list(verify(record()))) == 3


@pytest.mark.parametrize(
    ("old", "new", "first_problem"),
    [
        ('"secret": "00', '"secret": "01', "does not match the record's commitment"),
        ('"secret": "00', '"secret": "zz', "not 64 hex digits"),
        (
            '"start": [3, 1], "start_chosen": false',
            '"start": [2, 1], "start_chosen": true',
            "start",
        ),
        ("[[1, 3], [2, 3]", "[[0, 3], [2, 3]", "no mine at 0,3"),
        ("[[1, 3], [2, 3]", "[[2, 3], [2, 3]", "missing or repeated"),
        ("[[0, 3], [3, 3]]", "[[0, 3], [4, 3]]", "the moves give ada exploded"),
        ("[[0, 3], [3, 3]]", "[[0, 3]]", "the moves give ada unfinished"),
        ("[[0, 3], [3, 3]]", "[[0, 9]]", "move 3 is off the board"),
        ('"seconds": 2.0, "cells"', '"seconds": 1.5, "cells"', "at 1.5 s"),
        ('"seconds": 2.0, "cells"', '"seconds": 0.7, "cells"', "move 3 is out of order"),
        ('"seconds": 2.0, "cells"', '"seconds": 2000, "cells"', "after the time limit"),
        ('"ada", "seconds": 2.0', '"bob", "seconds": 2.0', "already exploded"),
        ('"ada", "seconds": 2.0', '"eve", "seconds": 2.0', "did not play"),
        ('"no_guess": false', '"no_guess": false, "pace": 1', "move 2 comes sooner than"),
        ('"winner": "ada"', '"winner": "bob"', "winner"),
        ('["ada", "bob"]', '["ada", "bob", "ada"]', "the same name"),
        ('"width": 5', '"width": 5000', "no server would have allowed"),
    ],
)
def test_a_changed_record_fails_at_the_first_thing_that_does_not_hold(old, new, first_problem):
    with pytest.raises(Unsound, match=first_problem):
        list(verify(record(old, new)))


def test_a_tournament_record_cannot_drop_its_secret_to_pass_as_a_layout_from_a_file():
    with pytest.raises(Unsound, match="secret"):
        list(verify(msgspec.structs.replace(record(), kind="tournament", secret=None)))


@pytest.mark.parametrize(
    ("mines", "problem"),
    [
        ("[[1, 3], [1, 3], [2, 3]", "does not have 3 mines"),
        ("[[3, 1], [1, 3], [2, 3]", "does not have 3 mines"),
        ("[[3, 2], [2, 3]", "touches the start cell"),
    ],
)
def test_a_layout_that_could_not_have_been_played_is_not_replayed(mines, problem):
    with pytest.raises(BadInput, match=problem):
        Replay(record("[[1, 3], [2, 3]", mines), "ada")


def test_each_move_is_labelled_by_what_could_have_been_known():
    replay = Replay(record(), "bob")
    assert [(step.label, step.risk, step.exploded) for step in replay.steps] == [
        ("proven_safe", 0, False),
        ("needless_risk", 1, True),
    ]
    assert replay.view(1).rows == ["00000", "00000", "12221", "HHHHH"]
    assert replay.probabilities(1)[3] == [0.5, 0.5, 1, 0.5, 0.5]


def test_a_first_cell_away_from_the_announced_start_is_a_needless_risk():
    replay = Replay(record('0.5, "cells": [[3, 1]]', '0.5, "cells": [[3, 3], [3, 1]]'), "ada")
    assert [step.label for step in replay.steps[:2]] == ["needless_risk", "proven_safe"]


def test_the_odds_count_on_the_start_area_being_safe_while_it_is_closed():
    replay = Replay(record('0.5, "cells": [[3, 1]]', '0.5, "cells": [[3, 3], [3, 1]]'), "ada")
    assert replay.probabilities(0)[1] == [3 / 11, 3 / 11, 0, 0, 0]
    assert replay.steps[0].risk == 3 / 11
    assert replay.probabilities(1)[3][2:] == [1, None, 1]  # The 2 has no other cells left.


def test_a_guess_with_nothing_safe_is_forced_and_names_the_lowest_risk():
    level = Level(4, 4, 4)
    layout = Layout(level, (0, 0), ((1, 0), (3, 1), (3, 2), (3, 3)))
    race = Race(1, Rules(4, 4, 4, safe_start=True), b"", ["ada"], layout)
    race.replay(Move("ada", 1, [(0, 1)]))
    (step,) = Replay(race.record("tournament", start_chosen=True), "ada").steps
    assert (step.label, step.risk, step.lowest) == ("forced_guess", 1 / 3, 0.25)
    assert str(step) == "forced guess at 33.3% (the lowest was 25.0%)"


def test_rawvf_has_the_layout_and_a_press_and_release_for_each_open():
    text = format_rawvf(record(), "bob")
    assert "Width: 5\nHeight: 4\nMines: 3\n" in text
    assert text.endswith(
        "Board:\n00000\n00000\n00000\n0**0*\nEvents:\n"
        "0.000 lc (56 24)\n0.000 lr (56 24)\n0.250 lc (40 56)\n0.250 lr (40 56)\n"
    )


@pytest.mark.parametrize(
    ("kind", "times"), [("race", [0, 1.5, 1.5]), ("tournament", [0, 1.5, 1.75])]
)
def test_rawvf_keeps_a_persons_times_and_spaces_a_bots_clicks(kind, times):
    lines = format_rawvf(record('"race",', f'"{kind}",'), "ada").splitlines()
    assert [float(line.split()[0]) for line in lines if " lc " in line] == times


def test_a_needless_risk_has_the_proof_that_its_cell_was_a_mine():
    safe, fatal = Replay(record(), "bob").steps
    assert (safe.proof, fatal.proof.cell, fatal.proof.mine) == (None, (2, 3), True)


def test_a_guess_while_a_cell_was_safe_has_the_easiest_proof():
    mines = [(0, 3), (3, 3), (3, 4)]
    (step,) = played(Level(4, 5, 3), (0, 0), mines, [(0, 4)]).steps
    assert (step.label, step.proof.mine, step.proof.grade) == ("needless_risk", False, "pair")
    assert step.proof.cell in {(1, 3), (2, 3)}


def test_a_start_cell_that_was_passed_over_needs_no_proof():
    replay = Replay(record('0.5, "cells": [[3, 1]]', '0.5, "cells": [[3, 3], [3, 1]]'), "ada")
    assert (replay.steps[0].label, replay.steps[0].proof) == ("needless_risk", None)
