"""The two small neural networks, whose weights `arena_bots.fitting` fits to played games."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile
from zlib import crc32

import numpy as np
from numpy.lib.npyio import NpzFile

from arena_bots.lookahead.arrays import Floats
from arena_bots.lookahead.guess_features import GuessFeatures
from arena_bots.lookahead.outcome_features import OutcomeFeatures
from arena_bots.lookahead.traps import MEASURE_NAMES, SHAPE_NAMES

FORMAT = 2  # The version of a file of weights. Format 1 stores neither this nor its inputs' names.
SHIPPED = str(Path(__file__).with_name("weights"))
ARRAYS = (
    *("low", "high", "mean", "spread", "direct", "output"),
    *("first_weights", "first_biases", "second_weights", "second_biases"),
)

# The names of each network's inputs, in order. A file of weights is checked against them.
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


class Network:
    """A perceptron with two hidden ReLU layers, plus a linear term from inputs to output."""

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self.arrays = {name: np.asarray(arrays[name], np.float64) for name in ARRAYS}

    def __call__(self, features: Floats) -> Floats:
        """Return a positive score for each row. Only ratios within a position are meaningful."""
        arrays = self.arrays
        # Clip each feature to its range in the fit, since a network extrapolates badly.
        clipped = features.clip(arrays["low"], arrays["high"])
        features = (clipped - arrays["mean"]) / arrays["spread"]
        hidden = self._layer("second", self._layer("first", features))
        total: Floats = features @ arrays["direct"] + hidden @ arrays["output"]
        return np.exp(total)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        sums = inputs @ self.arrays[f"{name}_weights"] + self.arrays[f"{name}_biases"]
        return sums.clip(min=0)


class Networks(NamedTuple):
    """The two networks of one fit."""

    glance: Network  # Judges a guess before its outcomes are analysed.
    value: Network  # Judges one outcome of a guess.


@lru_cache(maxsize=8)
def read_networks(folder: str) -> Networks:
    """Read the folder's `glance.npz` and `value.npz`. Raises `ValueError` if either is unusable."""
    return Networks(*(_read(Path(folder, f"{name}.npz"), name) for name in Networks._fields))


def _read(path: Path, name: str) -> Network:
    try:
        with path.open("rb") as file, NpzFile(file) as arrays:
            if arrays.get("format", 1) > FORMAT:
                problem = "is from a newer release; upgrade the arena"
            elif not _has_inputs(arrays, name):
                problem = f"was fitted to other inputs than this `{name}` network has; fit it again"
            else:
                return Network(arrays)
    except OSError as error:
        raise ValueError(f"cannot read the weights {path}: {error.strerror}") from None
    except (BadZipFile, KeyError, TypeError, ValueError):
        problem = "is not a file of weights from arena_bots.fitting"
    raise ValueError(f"{path} {problem}")


def _has_inputs(arrays: NpzFile, name: str) -> bool:
    if len(arrays["direct"]) != len(INPUTS[name]):
        return False
    if "inputs" in arrays:
        return list(arrays["inputs"]) == INPUTS[name]
    return crc32(" ".join(INPUTS[name]).encode()) == _FORMAT_1[name]
