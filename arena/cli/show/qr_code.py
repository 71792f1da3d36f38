"""A QR code for a terminal."""

import segno
from rich.text import Text

_BLOCKS = " ▄▀█"  # Each character is two modules, one above the other.
_BORDER = 2


def qr_code(address: str) -> Text:
    """Draw `address` in black on white, which a camera reads whatever the terminal's theme."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_BORDER)]
    rows.append([0] * len(rows))  # A code has an odd number of rows.
    lines = (
        "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n").join(Text(line, "#000000 on #ffffff") for line in lines)
