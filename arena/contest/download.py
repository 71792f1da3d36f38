"""Read a course site's download, a folder or a zip file, as one entry for each student."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from arena.contest.bot_search import OTHER_ARCHIVE, is_document
from arena.contest.entry import Entry, as_name
from arena.contest.items import MOST_ITEMS, Item
from arena.contest.sites import SiteLabel, read_label, recognise, shared_prefix
from arena.contest.zip_files import is_zip
from arena.game import BadInput, harmless
from arena.players import PROJECT_FILES, holds_output, is_environment, is_litter, is_output_file

_WRAPPERS = 3
_FEWEST_REPOSITORIES = 3  # With fewer, what their names share may be part of the user names.


class EntryList(NamedTuple):
    """Who handed in what."""

    site: str | None  # It is None for a list that was read from its file.
    entries: list[Entry]
    skipped: dict[Path, str]  # Why each of the download's other files is in no entry.
    download: Path | None


def read_download(
    path: Path, site: str | None, ours: Collection[Path], stack: ExitStack
) -> EntryList:
    """Recognise the site, unless it is given, and sort the files. `ours` are the organiser's."""
    top = _unwrapped(path, stack)
    if any(name in top.children for name in ("/", "//", "..")):
        raise BadInput(f"{harmless(str(path))} holds a path that leads outside it")
    kept = [name for name, item in top.children.items() if not _why_skipped(item, top, ours)]
    return sort_files(top, recognise(kept, site), ours)


def sort_files(top: Item, site: str | None, ours: Collection[Path]) -> EntryList:
    """Make an entry of the files that a site says are one student's, and one of each other file."""
    if len(top.children) > MOST_ITEMS:
        raise BadInput(f"{top.path} is over the limit of {MOST_ITEMS:,} files and folders")
    students: defaultdict[tuple[str, str, str], dict[str, SiteLabel]] = defaultdict(dict)
    entries, plain, skipped = [], [], {}
    for name, item in sorted(top.children.items()):
        if why := _why_skipped(item, top, ours):
            skipped[item.path] = why
        elif label := read_label(name, site):
            students[label.site, label.student, label.id][name] = label
        else:
            plain.append(item)
    title = shared_prefix([student for one, student, _ in students if one == "blackboard"], "_")
    for (_, student, student_id), labels in students.items():
        unused = _unused(labels)
        skipped |= {top.path / name: why for name, why in unused.items()}
        files = [top.children[name] for name in labels if name not in unused]
        late = any(label.late for label in labels.values())
        entries.append(Entry(as_name(student.removeprefix(title)), student_id, late, files))
    prefix = _assignment_prefix(top, plain, site) if site in (None, "classroom") else ""
    for item in plain:
        own = item.name if item.is_folder else item.path.stem
        entries.append(Entry(as_name(own.removeprefix(prefix) or own), "", False, [item]))
    return EntryList(site or ("classroom" if prefix else "plain"), entries, skipped, top.path)


def lone_entry(path: Path) -> Entry:
    """Return the entry that one file or folder is by itself."""
    item, label = Item(path), read_label(path.name)
    name = label.student if label else path.name if item.is_folder else path.stem
    return Entry(as_name(name), "", False, [item])


def _unused(labels: dict[str, SiteLabel]) -> dict[str, str]:
    """Say why some of a student's files do not count. Those with no time are all one attempt."""
    last = max((label.time for label in labels.values() if label.time), default=None)
    earlier = {name for name, label in labels.items() if label.time not in (None, last)}
    typed = {name for name, label in labels.items() if not label.is_upload} - earlier
    has_uploads = len(earlier) + len(typed) < len(labels)
    unused = dict.fromkeys(sorted(earlier), "an earlier attempt")
    return unused | dict.fromkeys(sorted(typed) if has_uploads else (), "not an upload")


def _why_skipped(item: Item, top: Item, ours: Collection[Path] = ()) -> str | None:
    name = item.name
    if is_zip(name) and (twin := top.children.get(name[:-4])) and twin.is_folder:
        return "unpacked beside it"
    if read_label(name):
        return None
    if item.path in ours or (not item.archive and _is_organisers(item)):
        return "your own"
    if name.startswith((".", "~$")) or is_litter(name) or name == "submission_metadata.yml":
        return "left by a tool"
    return "a document" if is_document(name) and not item.is_folder else None


def _is_organisers(item: Item) -> bool:
    """Return whether it is a virtual environment, or something that the arena wrote."""
    path = item.path
    if not item.is_folder:
        return not path.is_symlink() and is_output_file(path)
    # A student's folder may hold their own results too, beside their work.
    has_work = any(map(item.holds, (".git", "src", *PROJECT_FILES))) or any(path.glob("*.py"))
    return not has_work and (is_environment(path) or holds_output(path))


def _assignment_prefix(top: Item, items: list[Item], site: str | None) -> str:
    """Return the `assignment-` that GitHub Classroom put before each user name, or nothing."""
    folder = top.name.removesuffix(".zip")
    prefix = folder.removesuffix("submissions")  # It clones into `assignment-submissions`.
    if folder.endswith("-submissions") and any(item.name.startswith(prefix) for item in items):
        return prefix
    repositories = [item.name for item in items if item.holds(".git") or (site and item.is_folder)]
    is_sure = site or len(repositories) >= _FEWEST_REPOSITORIES
    return shared_prefix(repositories, "-") if is_sure else ""


def _unwrapped(path: Path, stack: ExitStack) -> Item:
    """Open a download, and look inside whatever only wraps it."""
    top = Item(path.resolve())
    if path.is_file():
        if not is_zip(path.name):
            advice = "unpack it, and give" if OTHER_ARCHIVE.fullmatch(path.name) else "give"
            raise BadInput(f"{path} is a file; {advice} a folder, a zip file or a list in .csv")
        top = top.as_folder(stack, str(path))
    for _ in range(_WRAPPERS):
        kept = [item for item in top.children.values() if not _why_skipped(item, top)]
        if len(kept) != 1 or read_label((only := kept[0]).name):
            break
        if not top.archive and is_zip(only.name) and only.path.is_file():
            only = only.as_folder(stack, only.name)
        elif not only.is_folder or any(map(only.holds, PROJECT_FILES)):
            break
        is_a_class = only.path.stem.endswith("-submissions") or any(map(read_label, only.children))
        if not (top.archive or is_a_class):  # It is the contest's only entry.
            break
        top = only
    return top
