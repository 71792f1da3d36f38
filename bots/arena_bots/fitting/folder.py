"""A fit's folder, which holds its options, the trials played so far and the weights.

The first round's trials can be reused by a fit with any number of boards. Everything later
depends on the first round's weights, and so is kept in a subfolder named after that number.
"""

import json
from collections.abc import Mapping
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from arena_bots.fitting.plan import FitPlan
from arena_bots.fitting.trials import Trials, joined
from arena_bots.lookahead.network import FORMAT, INPUTS, Networks, read_networks

# The version of `fit.json` and the saved trials. The trials hold the networks' inputs, so a new
# input needs a new version, and older trials must then be refused.
VERSION = 2
CHUNK = 25
TRIALS_FOLDER = "contests"  # Saved fits have this name for it.


class Chunk(NamedTuple):
    """The boards that are played, and saved, together."""

    round_number: int
    boards: range
    file: Path


class FitFolder:
    """The folder of one fit. A new folder gets a plan with the options in `asked`.

    Raises `ValueError` if `path` holds a fit with other options, or files that are not a fit.
    """

    def __init__(self, path: Path, asked: Mapping[str, Any]) -> None:
        self.path, plan_file = path, path / "fit.json"
        is_new = not path.exists() or not any(path.iterdir())
        saved = FitPlan() if is_new else _read_plan(plan_file)
        self.plan = _plan_of(saved._asdict() | dict(asked))
        self.plan.check()
        if is_new:
            _write(plan_file, json.dumps({"version": VERSION, **self.plan._asdict()}).encode())
        elif self.plan != saved:
            raise ValueError(
                f"{path} holds another fit, with {saved.flags()}; repeat those options or leave "
                "them out, or name a new folder"
            )

    def chunks(self, round_number: int, boards: int) -> list[Chunk]:
        folder = self.path if round_number == 1 else self._round(round_number, boards)
        ranges = [range(first, min(first + CHUNK, boards)) for first in range(0, boards, CHUNK)]
        return [
            Chunk(round_number, some, folder / TRIALS_FOLDER / f"{some[0]}-{some[-1]}.npz")
            for some in ranges
        ]

    def save(self, chunk: Chunk, trials: list[Trials]) -> None:
        _write_arrays(chunk.file, joined(trials)._asdict() if trials else {})

    def read(self, chunk: Chunk) -> Trials | None:
        """Return the trials of these boards, or None if they gave none."""
        try:
            with chunk.file.open("rb") as file, NpzFile(file) as arrays:
                return Trials(*(arrays[name] for name in Trials._fields)) if arrays else None
        except (BadZipFile, KeyError, ValueError):
            raise ValueError(
                f"{chunk.file} is damaged; delete it to have it played again"
            ) from None

    def has_weights(self, round_number: int, boards: int) -> bool:
        folder = self._round(round_number, boards)
        return all((folder / f"{name}.npz").exists() for name in Networks._fields)

    def save_weights(self, networks: Networks, round_number: int, boards: int) -> None:
        origin = {
            "format": FORMAT,
            "command": self.plan.command(boards, round_number),
            "seed": self.plan.seed,
            "version": version("minesweeper-arena"),
        }
        for name, network in networks._asdict().items():
            arrays = {key: array.astype(np.float32) for key, array in network.arrays.items()}
            path = self._round(round_number, boards) / f"{name}.npz"
            _write_arrays(path, {**arrays, **origin, "inputs": INPUTS[name]})

    def read_weights(self, round_number: int, boards: int) -> Networks:
        return read_networks(str(self._round(round_number, boards)))

    def publish(self, round_number: int, boards: int) -> None:
        """Copy one round's weights to the top of the folder, where `lookahead` looks for them."""
        for name in Networks._fields:
            weights = self._round(round_number, boards) / f"{name}.npz"
            _write(self.path / weights.name, weights.read_bytes())

    def _round(self, round_number: int, boards: int) -> Path:
        return self.path / f"{boards}-boards" / f"round-{round_number}"


def _plan_of(fields: Mapping[str, Any]) -> FitPlan:
    return FitPlan(fields["seed"], tuple(fields["levels"]), tuple(fields["first_clicks"]))


def _read_plan(file: Path) -> FitPlan:
    try:
        saved = json.loads(file.read_bytes())
        if saved["version"] == 1:
            return FitPlan(saved["seed"], (saved["level"],), ("zero",))
        if saved["version"] == VERSION:
            return _plan_of(saved)
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        raise ValueError(
            f"{file.parent} is not empty, and is not a fit; name a new folder"
        ) from None
    raise ValueError(f"{file.parent} holds a fit from a newer release; upgrade the arena")


def _write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    buffer = BytesIO()
    np.savez_compressed(buffer, **arrays)
    _write(path, buffer.getvalue())


def _write(path: Path, data: bytes) -> None:
    """Write the file atomically, so that stopping the fit never leaves half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
