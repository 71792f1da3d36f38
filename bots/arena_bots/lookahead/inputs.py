"""The names of each network's inputs, in order. A file of weights is checked against them."""

from zlib import crc32

from arena_bots.lookahead.guess_features import GuessFeatures
from arena_bots.lookahead.outcome_features import OutcomeFeatures
from arena_bots.lookahead.traps import MEASURE_NAMES, SHAPE_NAMES

_THREATS = [f"{shape}.{measure}" for shape in SHAPE_NAMES for measure in MEASURE_NAMES]
_GUESS = [
    *(f"guess.{name}" for name in GuessFeatures._fields),
    *(f"holds.{threat}" for threat in _THREATS),
    *(f"sees.{shape}" for shape in SHAPE_NAMES),
]
_OUTCOME = [
    *(f"outcome.{name}" for name in OutcomeFeatures._fields),
    *(f"change.{threat}" for threat in _THREATS),
]
INPUTS = {"glance": _GUESS, "value": _GUESS + _OUTCOME}

# The weights of format 1 do not name their inputs. These are checksums of the names that they had.
_FORMAT_1 = {"glance": 0x8B7E38AE, "value": 0xC2E6C4C8}


def has_format_1_inputs(network: str) -> bool:
    return crc32(" ".join(INPUTS[network]).encode()) == _FORMAT_1[network]
