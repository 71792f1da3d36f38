"""A fit's folder: what it was asked for, the contests played so far, and the weights."""

import json
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from arena_bots.fitting.contests import Contests, joined
from arena_bots.lookahead.network import Networks

# Of the saved contests. They hold the networks' inputs, so a new input needs a new version.
VERSION = 1


class FitFolder:
    """Raises `ValueError` if `path` holds anything but a fit with this level and seed."""

    def __init__(self, path: Path, *, level: str, seed: str) -> None:
        self.path, self.level, self.seed = path, level, seed
        plan, plan_file = {"version": VERSION, "level": level, "seed": seed}, path / "fit.json"
        path.mkdir(parents=True, exist_ok=True)
        if not any(path.iterdir()):
            _write(plan_file, json.dumps(plan).encode())
        try:
            saved = json.loads(plan_file.read_bytes())
        except (FileNotFoundError, ValueError):
            raise ValueError(f"{path} is not empty, and is not a fit; name a new folder") from None
        if saved != plan:
            raise ValueError(
                f"{path} holds another fit, {json.dumps(saved)}; repeat its options, "
                "or name a new folder"
            )
        (path / "contests").mkdir(exist_ok=True)

    def has(self, boards: range) -> bool:
        return self._file(boards).exists()

    def save(self, boards: range, contests: list[Contests]) -> None:
        _write_arrays(self._file(boards), joined(contests)._asdict() if contests else {})

    def read(self, boards: range) -> Contests | None:
        """The contests of these boards, or None if they gave none."""
        path = self._file(boards)
        try:
            with path.open("rb") as file, NpzFile(file) as arrays:
                return Contests(*(arrays[name] for name in Contests._fields)) if arrays else None
        except (BadZipFile, KeyError, ValueError):
            raise ValueError(f"{path} is damaged; delete it, and it is played again") from None

    def save_weights(self, networks: Networks) -> None:
        for name, network in networks._asdict().items():
            arrays = {key: array.astype(np.float32) for key, array in network.arrays.items()}
            _write_arrays(self.path / f"{name}.npz", arrays)

    def _file(self, boards: range) -> Path:
        return self.path / "contests" / f"{boards[0]}-{boards[-1]}.npz"


def _write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    buffer = BytesIO()
    np.savez_compressed(buffer, **arrays)
    _write(path, buffer.getvalue())


def _write(path: Path, data: bytes) -> None:
    """The whole file or none of it, wherever the fit is stopped."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
