"""Where a user's own files live."""

from pathlib import Path

import platformdirs

_APP = "minesweeper-arena"


def data_directory() -> Path:
    return platformdirs.user_data_path(_APP)


def solo_directory() -> Path:
    """Return the data directory of the private server that `arena play` runs."""
    return data_directory() / "solo"


def config_directory() -> Path:
    return platformdirs.user_config_path(_APP)


def cache_directory() -> Path:
    return platformdirs.user_cache_path(_APP)


def short_path(path: Path) -> str:
    return f"~/{path.relative_to(Path.home())}" if path.is_relative_to(Path.home()) else str(path)
