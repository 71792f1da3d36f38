"""A neural network with one small hidden layer, whose weights are fitted to played games."""

import json
from collections.abc import Sequence
from math import dist, exp, hypot
from operator import mul
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")


class Network:
    """It reads `weights/NAME.json`, which has an entry for each of `inputs`."""

    def __init__(self, name: str, inputs: Sequence[str]) -> None:
        fitted = json.loads((WEIGHTS / f"{name}.json").read_text())
        entries = [fitted["inputs"][field] for field in inputs]
        self._ranges = [entry["range"] for entry in entries]
        self._direct: list[float] = [entry["direct"] for entry in entries]
        rows = zip(*(entry["hidden"] for entry in entries), strict=True)
        self._hidden = [
            (weights, bias + hypot(*weights) ** 2 / 2, output)
            for weights, bias, output in zip(rows, fitted["biases"], fitted["outputs"], strict=True)
        ]

    def __call__(self, inputs: Sequence[float]) -> float:
        """A positive worth, which means something only beside others from the same position."""
        # Other levels bring inputs that the fit never saw, and a network extrapolates badly.
        known = tuple(
            [
                low if value < low else high if value > high else float(value)
                for value, (low, high) in zip(inputs, self._ranges, strict=True)
            ]
        )
        total = sum(map(mul, self._direct, known))
        # A dot product is (|w|² + |x|² - |w - x|²) / 2, and `dist` is far quicker than a sum.
        half_square = hypot(*known) ** 2 / 2
        for weights, offset, output in self._hidden:
            if (signal := offset + half_square - dist(weights, known) ** 2 / 2) > 0:
                total += output * signal
        return exp(total)
