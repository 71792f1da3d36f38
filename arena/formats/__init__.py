"""The files that users bring and take away: positions, layouts, puzzles, records and pictures.

This package imports the referee. Code that must not reach the referee reads its own text files
with `arena.storage.read_text`.
"""

# mypy: implicit-reexport
from arena.formats.layouts import read_layouts
from arena.formats.position import format_position, parse_position, read_position, read_positions
from arena.formats.puzzle_file import is_puzzle_file, read_puzzles, write_puzzles
from arena.formats.rawvf import format_rawvf
from arena.formats.record_file import read_record, record_files
from arena.formats.svg import write_svg
