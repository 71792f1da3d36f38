"""The files that users bring and take away: positions, layouts, records and pictures.

Any other text is read with `arena.storage.read_text`, which a package may use even if it must not
reach the referee.
"""

from arena.formats.layouts import read_layouts
from arena.formats.position import format_position, read_position, read_positions
from arena.formats.rawvf import format_rawvf
from arena.formats.record_file import read_record, record_files
from arena.formats.svg import write_svg

__all__ = [
    "format_position",
    "format_rawvf",
    "read_layouts",
    "read_position",
    "read_positions",
    "read_record",
    "record_files",
    "write_svg",
]
