"""A small neural network, whose weights are fitted to played games."""

from pathlib import Path

import numpy as np

from bots.lookahead.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights")


class Network:
    """Two rectified layers beside a linear term. It reads `weights/NAME.npz`."""

    def __init__(self, name: str) -> None:
        with np.load(WEIGHTS / f"{name}.npz") as file:
            self._fitted: dict[str, Floats] = {key: file[key].astype(np.float64) for key in file}

    def __call__(self, facts: Floats) -> Floats:
        """A positive worth for each row, which means something only beside its rivals'."""
        fitted = self._fitted
        # Other levels bring facts that the fit never saw, and a network extrapolates badly.
        facts = (facts.clip(fitted["low"], fitted["high"]) - fitted["mean"]) / fitted["spread"]
        hidden = self._layer("second", self._layer("first", facts))
        total: Floats = facts @ fitted["direct"] + hidden @ fitted["output"]
        return np.exp(total)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        sums = inputs @ self._fitted[f"{name}_weights"] + self._fitted[f"{name}_biases"]
        return sums.clip(min=0)
