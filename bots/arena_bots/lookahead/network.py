"""The two small neural networks, whose weights `arena_bots.fitting` fits to played games."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from arena_bots.lookahead.arrays import Floats

SHIPPED = str(Path(__file__).with_name("weights"))
ARRAYS = (
    *("low", "high", "mean", "spread", "direct", "output"),
    *("first_weights", "first_biases", "second_weights", "second_biases"),
)


class Network:
    """Two rectified layers beside a linear term."""

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self.arrays = {name: np.asarray(arrays[name], np.float64) for name in ARRAYS}

    @classmethod
    def read(cls, path: Path) -> "Network":
        """Raises `ValueError` if `path` is not a file of weights."""
        try:
            with path.open("rb") as file, NpzFile(file) as arrays:
                return cls(arrays)
        except OSError as error:
            raise ValueError(f"cannot read the weights {path}: {error.strerror}") from None
        except (BadZipFile, KeyError, ValueError):
            raise ValueError(f"{path} is not a file of weights from arena_bots.fitting") from None

    def __call__(self, facts: Floats) -> Floats:
        """A positive worth for each row, which means something only beside its rivals'."""
        arrays = self.arrays
        # Other levels bring facts that the fit never saw, and a network extrapolates badly.
        facts = (facts.clip(arrays["low"], arrays["high"]) - arrays["mean"]) / arrays["spread"]
        hidden = self._layer("second", self._layer("first", facts))
        total: Floats = facts @ arrays["direct"] + hidden @ arrays["output"]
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
    """The folder's `glance.npz` and `value.npz`."""
    return Networks(*(Network.read(Path(folder, f"{name}.npz")) for name in Networks._fields))
