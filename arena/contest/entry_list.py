"""Who handed in what, from a download or from a list of it. `arena entries` shows this."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from arena.contest.adapter import read_adapter
from arena.contest.download import EntryList, read_download
from arena.contest.entry import find_in
from arena.contest.list_file import LIST_MB, format_list, read_list
from arena.contest.sites import SITES
from arena.game import BadInput, BadOption, name_key
from arena.storage import FileKind, check_outputs, read_text, replace_text

MAX_ENTRIES = 1000


class EntryRow(Struct, frozen=True):
    """An entry as it is shown. Its `files` have their names in the download."""

    name: str
    id: str
    late: bool
    files: list[str]
    bot: str  # The file that will play, by the student's own name for it.
    problem: str  # Why none will.


class EntryReport(Struct, frozen=True):
    """What `arena entries --json` prints."""

    site: str | None
    entries: list[EntryRow]
    skipped: dict[str, str]


@contextmanager
def open_entries(
    source: Path, site: str | None, adapter: Path | None, ours: Iterable[Path] = ()
) -> Iterator[EntryList]:
    """Yield the entries of a download or a list, in order of name. Raises `BadInput`.

    The `adapter` and `ours` are the organiser's own, even if they are in the download.
    """
    if site is not None and site not in SITES:
        raise BadOption(f"`from_` is one of {', '.join(sorted(SITES))}")
    own = {path.resolve() for path in (source, adapter, *ours) if path}
    with ExitStack() as stack:
        try:
            if source.suffix.lower() in (".csv", ".tsv", ".txt") and not source.is_dir():
                found = read_list(source, adapter, own, stack)
            else:
                found = read_download(source, site, own, stack)
        except OSError as error:
            raise BadInput(f"cannot read the entries in {source}: {error.strerror}") from None
        if not found.entries:
            raise BadInput(f"{source} holds no entries; each is a bot's file, folder or zip file")
        if len(found.entries) > MAX_ENTRIES:
            raise BadInput(f"{source} is over the limit of {MAX_ENTRIES:,} entries")
        found.entries.sort(key=lambda one: (name_key(one.name), one.key))
        yield found


def list_entries(
    source: Path, *, site: str | None = None, adapter: Path | None = None, csv: Path | None = None
) -> EntryReport:
    """Find each entry's bot without running anything, and save the list in `csv`."""
    adapter = read_adapter(adapter).path if adapter else None
    check_outputs({FileKind.ENTRY_LIST: csv}, [source])
    rows, saved = [], []
    with open_entries(source, site, adapter) as found:
        for entry in found.entries:
            bot, path, problem = "", None, ""
            try:
                with find_in(entry, adapter) as (files, main):
                    bot, path = _printable(str(main)), files[main].path
            except BadInput as error:
                problem = str(error)
            names = [_printable(item.name) for item in entry.files]
            rows.append(EntryRow(entry.name, entry.id, entry.late, names, bot, problem))
            saved.append((entry, path))
    if csv:
        _save(csv, format_list(saved, csv.resolve().parent))
    skipped = {_printable(path.name): why for path, why in found.skipped.items()}
    return EntryReport(found.site, rows, skipped)


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _save(path: Path, text: str) -> None:
    """Replace a list only if no row of it is lost, since it may hold corrections."""
    old = read_text(path, LIST_MB).splitlines() if path.is_file() else []
    if not set(old) <= set(text.removeprefix("\N{BYTE ORDER MARK}").splitlines()):
        raise BadOption(
            f"{path} has rows that a new list would lose; give `csv` another name, or delete it"
        )
    replace_text(path, text)
