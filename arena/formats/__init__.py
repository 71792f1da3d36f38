"""The files that users bring and take away: positions, layouts, records and pictures."""

from arena.formats.layouts import read_layouts
from arena.formats.position import format_position, parse_position
from arena.formats.rawvf import format_rawvf
from arena.formats.record_file import read_record
from arena.formats.svg import write_svg
from arena.formats.text import decode, read_bytes

__all__ = [
    "decode",
    "format_position",
    "format_rawvf",
    "parse_position",
    "read_bytes",
    "read_layouts",
    "read_record",
    "write_svg",
]
