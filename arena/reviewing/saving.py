"""Save the positions that are worth a look as `.mine` files."""

import re
from hashlib import sha256
from pathlib import Path

from arena.game import BadInput
from arena.storage import write_text


def pair_name(bot: str, other: str) -> str:
    """Return the name of a folder for the positions of these two bots."""
    return re.sub(r"[^\w.-]+", "_", f"{bot}-vs-{other}").lstrip(".")


def save_position(folder: Path, board: int, position: str, story: str) -> str:
    """Write the position with its `story` beneath it, and return the file's path."""
    # The hash keeps a position from replacing that of another seed's board with its number.
    path = folder / f"board-{board}-{sha256(position.encode()).hexdigest()[:6]}.mine"
    try:
        write_text(path, f"{position}\n{story}\n")
    except BadInput as error:
        raise BadInput(f"{error}; choose another folder with --save") from None
    return str(path)
