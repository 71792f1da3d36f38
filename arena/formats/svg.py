"""Save what rich draws as an SVG picture."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from arena.storage import write_text

if TYPE_CHECKING:
    from rich.console import Console


def write_svg(path: Path, draw: Callable[["Console"], None], title: str, width: int) -> None:
    from rich.console import Console

    canvas = Console(record=True, file=io.StringIO(), width=width, markup=False, emoji=False)
    draw(canvas)
    # The picture should not fetch a font from elsewhere when it is shown.
    write_text(path, re.sub(r"@font-face \{.*?\}", "", canvas.export_svg(title=title), flags=re.S))
