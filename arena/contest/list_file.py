"""The CSV file of an entry list, which the organiser may edit in a spreadsheet."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote, unquote

from arena.contest.download import EntryList, sort_files
from arena.contest.entry import BadChoice, Entry, as_name, find_in
from arena.contest.items import Item
from arena.contest.zip_files import is_zip
from arena.game import BadInput, harmless, inert
from arena.storage import decode, read_bytes

COLUMNS = "name", "id", "late", "files", "bot"
SKIP = "(skip)"  # The name of a row whose files are left out.
LIST_MB = 4
_NAMED = 10  # Files in a message.
_LATE = {"yes": True, "true": True, "1": True, "": False, "no": False, "false": False, "0": False}
# What would be lost or misread in a cell is written as in a web address.
_ESCAPED = re.compile(r"[;\x00-\x1f\ud800-\udfff]|%(?=[0-9A-Fa-f]{2})|^\s|\s$")


def format_list(rows: Iterable[tuple[Entry, Path | None]], folder: Path) -> str:
    """Return the text of a list in `folder`. Each row is an entry and the file that will play."""
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for entry, bot in rows:
        files = "; ".join(_as_cell(item.path, folder) for item in entry.files)
        cells = (
            entry.name,
            entry.id,
            "yes" * entry.late,
            files,
            _as_cell(bot, folder) if bot else "",
        )
        writer.writerow(map(inert, cells))
    return text.getvalue()


def read_list(
    path: Path, adapter: Path | None, ours: Collection[Path], stack: ExitStack
) -> EntryList:
    """Read a list. Raises `BadInput` for a bad row, or if its download has files that it lacks."""
    reader, entries = _RowReader(path.resolve().parent, adapter, stack), []
    for line, cells in _rows(path):
        try:
            entries.append(reader.entry(cells, line))
        except BadInput as error:
            raise BadInput(f"{path}, line {line}: {error}") from None
    return _accounted_for(entries, path, reader, ours)


def _accounted_for(
    entries: list[Entry], path: Path, reader: "_RowReader", ours: Collection[Path]
) -> EntryList:
    """Check the rows against their download: the folder that has the files of half or more."""
    students = [entry for entry in entries if entry.name != SKIP]
    folders = Counter(entry.files[0].path.parent for entry in entries if entry.files)
    top = max(folders, key=lambda one: (folders[one], one != reader.folder), default=None)
    if top is None or 2 * folders[top] < folders.total():
        return EntryList(None, students, {}, None)
    download = sort_files(reader.opened(top), None, ours)
    left_out = {
        item.path: "left out by the list"
        for one in entries
        if one.name == SKIP
        for item in one.files
    }
    listed = {up for one in entries for item in one.files for up in (item.path, *item.path.parents)}
    elsewhere = {
        one.id or one.name
        for one in students
        if one.files and not any(item.path.is_relative_to(top) for item in one.files)
    }
    unlisted = []
    for one in download.entries:
        for file in (item.path for item in one.files if item.path not in listed):
            if elsewhere.isdisjoint([one.id, one.name]):
                unlisted.append(harmless(_as_cell(file, reader.folder)))
            left_out[file] = "its student's row points elsewhere"
    if unlisted:
        more = [f"and {len(unlisted) - _NAMED:,} more"] if unlisted[_NAMED:] else []
        advice = f"Put each under files in its student's row, or in a row with the name {SKIP}."
        heading = f"the download has files that are in no row of {path}:"
        raise BadInput("\n".join([heading, *unlisted[:_NAMED], *more, advice]))
    skipped = {file: why for file, why in download.skipped.items() if file not in listed}
    return EntryList(None, students, skipped | left_out, top)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row under the header, with its line. A spreadsheet may choose the separator."""
    try:
        text = decode(read_bytes(path, LIST_MB), errors="strict")
    except UnicodeError:
        raise BadInput(f"{path} is not in UTF-8; save it as CSV UTF-8") from None
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
        header: list[str] = []
        line = 1  # Where the row starts.
        try:
            for row in reader:
                cells = [re.sub(r"^'(?=[-=+@])", "", cell.strip()) for cell in row]
                if sorted(filter(COLUMNS.__contains__, map(str.lower, cells))) == sorted(COLUMNS):
                    header = list(map(str.lower, cells))
                elif header and any(cells[len(header) :]):
                    raise csv.Error("it has more cells than the header")
                elif header and any(cells):
                    yield line, dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=False))
                line = reader.line_num + 1
        except csv.Error as error:
            if header:
                raise BadInput(f"{path}, line {line}: {error}; check its quotation marks") from None
        if header:
            return
    raise BadInput(f"{path} is not an entry list: no row names the columns {', '.join(COLUMNS)}")


class _RowReader:
    """Makes an entry of each row of a list that is in `folder`."""

    def __init__(self, folder: Path, adapter: Path | None, stack: ExitStack) -> None:
        self.folder, self._adapter, self._stack = folder, adapter, stack
        self._opened: dict[Path, Item] = {}
        self._lines: dict[str, int] = {}  # Where each thing that must be unique was first seen.

    def entry(self, cells: dict[str, str], line: int) -> Entry:
        name, late = cells["name"], cells["late"].lower()
        number = re.sub(r"^(\d+)\.0$", r"\1", cells["id"])  # As pandas writes a column with gaps.
        if not name or not (cells["files"] or any(map(str.isalnum, name))):
            raise BadInput("a row needs a name")
        if late not in _LATE:
            raise BadInput(f"late is yes or empty, not {harmless(cells['late'])}")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", number):
            raise BadInput(f"a spreadsheet has rounded the ID to {number}; make that column text")
        typed = filter(None, map(str.strip, re.split("[;\n]", cells["files"])))
        files = [self._item(self._path(text)) for text in typed]
        unique = [f"the file {_as_cell(item.path, self.folder)}" for item in files]
        if number or not files:
            unique.append(f"the ID {number}" if number else f"the name {name}")
        for thing in unique if name != SKIP else ():
            if self._lines.setdefault(thing, line) != line:
                raise BadInput(f"{harmless(thing)} is also in line {self._lines[thing]}")
        bot, path = cells["bot"], self._path(cells["bot"])
        if bot and any(path.is_relative_to(item.path) for item in files):
            bot = str(path)
        entry = Entry(as_name(name), number, _LATE[late], files, bot)
        if entry.bot and name != SKIP:
            self._check_bot(entry, cells["bot"])
        return entry

    def opened(self, path: Path) -> Item:
        """Return a folder, or a zip file as a folder."""
        if path not in self._opened:
            item = self._item(path)
            is_packed = is_zip(path.name) and not item.is_folder
            self._opened[path] = item.as_folder(self._stack, path.name) if is_packed else item
        return self._opened[path]

    def _item(self, path: Path) -> Item:
        if os.path.lexists(path):
            return Item(path)
        if any(is_zip(up.name) for up in path.parents):
            with suppress(KeyError, OSError):
                return self.opened(path.parent).children[path.name]
        shown = harmless(_as_cell(path, self.folder))
        raise BadInput(f"there is no {shown}; paths start from the list's own folder")

    def _path(self, text: str) -> Path:
        return Path(os.path.normpath(self.folder / unquote(text, errors="surrogateescape")))

    def _check_bot(self, entry: Entry, typed: str) -> None:
        """Any other problem is the entry's own, and keeps only that entry from playing."""
        try:
            with find_in(entry, self._adapter):
                pass
        except BadInput as error:
            if isinstance(error, BadChoice) or not entry.files:
                raise BadInput(f"{error}; correct or empty the cell {harmless(typed)}") from None


def _as_cell(path: Path, folder: Path) -> str:
    relative = os.path.relpath(path, folder)
    return _ESCAPED.sub(lambda found: quote(os.fsencode(found[0])), relative)
