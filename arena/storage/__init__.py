"""Versioned SQLite and JSON files, and the one rule for what a command may write over."""

# mypy: implicit-reexport
from arena.storage.database import (
    DatabaseFormat,
    InUse,
    cannot,
    damaged,
    reading,
    sole_use,
    writing,
)
from arena.storage.directories import (
    cache_directory,
    config_directory,
    data_directory,
    short_path,
    solo_directory,
)
from arena.storage.file_kinds import FileKind, is_arena_output
from arena.storage.files import (
    check_writable,
    decode,
    locked,
    name_of,
    output_file,
    read_bytes,
    read_text,
    replace_text,
    write_atomically,
    write_text,
)
from arena.storage.folders import FolderKind, write_pages
from arena.storage.json_file import FORMAT, JsonFile
from arena.storage.overwriting import OutputPlaces, check_outputs
from arena.storage.sheets import replace_sheet
from arena.storage.versions import UnknownVersion, Versioned, check_version, decode_versioned
