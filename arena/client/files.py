"""Where a user's own files live, and writing one so that a crash cannot leave half of it."""

import os
import tempfile
from pathlib import Path

import platformdirs

_APP = "minesweeper-arena"


def data_directory() -> Path:
    return platformdirs.user_data_path(_APP)


def solo_directory() -> Path:
    """The data of `arena play`'s private server."""
    return data_directory() / "solo"


def config_directory() -> Path:
    return platformdirs.user_config_path(_APP)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with a file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
