"""Sort a download's files and folders into one submission for each student."""

import unicodedata
from collections import defaultdict
from pathlib import PurePath
from typing import NamedTuple

from arena.contest.download import Download, Item, is_skipped
from arena.contest.labels import SiteLabel, assignment_prefix, read_label
from arena.contest.unpacking import is_zip
from arena.game import BadInput, clean_name, harmless, name_key

MAX_ENTRIES = 1000
BY_ID = "id "  # How the key of a submission begins if a course site has identified its student.


class Submission(NamedTuple):
    """All that one student handed in."""

    name: str  # Others may have the same one.
    items: list[Item]  # In the order in which they were uploaded.
    labels: list[SiteLabel]  # One for each item, if a course site gave them.

    @property
    def id(self) -> str:
        return self.labels[0].id if self.labels else ""

    @property
    def key(self) -> str:
        """This is the same in each download, and differs between namesakes."""
        return BY_ID + self.id if self.id else f"file {_printable(self.items[0].name)}"

    @property
    def late(self) -> bool:
        return bool(self.labels) and self.labels[-1].late

    @property
    def files(self) -> str:
        return "; ".join(_printable(item.name) for item in self.items)


def sort_submissions(download: Download) -> tuple[list[Submission], list[str]]:
    """Return the submissions in order of name, and notes on what was skipped."""
    labelled: defaultdict[str, list[tuple[SiteLabel, Item]]] = defaultdict(list)
    plain, skipped, notes = [], [], []
    folders = {item.name for item in download.items if item.is_folder}
    for item in sorted(download.items, key=lambda item: (name_key(item.name), item.name)):
        is_unpacked = not item.is_folder and is_zip(item.name) and item.name[:-4] in folders
        if is_unpacked:
            notes.append(f"Skipped {_shown(item)}, which is unpacked beside it.")
        elif label := read_label(item.name):
            labelled[label.id].append((label, item))
        elif is_skipped(item):
            skipped.append(item.name)
        else:
            plain.append(item)
    if skipped:
        notes.append(f"Skipped, as not bots: {harmless(', '.join(skipped), 1000)}.")
    submissions = [*map(_labelled, labelled.values()), *_plain(download.name, plain)]
    if len(submissions) > MAX_ENTRIES:
        raise BadInput(f"there are {len(submissions):,} entries, and the limit is {MAX_ENTRIES:,}")
    return sorted(submissions, key=lambda one: (name_key(one.name), one.key)), notes


def as_submission(item: Item) -> Submission:
    """Return the submission that one file or folder would be by itself."""
    label = read_label(item.name)
    return _labelled([(label, item)]) if label else _plain("", [item])[0]


def _labelled(uploads: list[tuple[SiteLabel, Item]]) -> Submission:
    uploads.sort(key=lambda pair: pair[0].upload)
    labels = [label for label, _ in uploads]
    return Submission(_as_name(labels[-1].student), [item for _, item in uploads], labels)


def _plain(folder: str, items: list[Item]) -> list[Submission]:
    names = [item.name if item.is_folder else PurePath(item.name).stem for item in items]
    repositories = [item.name for item in items if item.holds(".git")]
    prefix = assignment_prefix(folder, names, repositories)
    return [
        Submission(_as_name(name.removeprefix(prefix) or name), [item], [])
        for name, item in zip(names, items, strict=True)
    ]


def _shown(item: Item) -> str:
    label = read_label(item.name)
    return harmless(f"{label.student}'s {label.file}" if label else item.name)


def _as_name(text: str) -> str:
    """Return a student's whole name, without the characters that cannot be shown."""
    shown = "".join(filter(_can_be_shown, " ".join(text.split())))
    name = unicodedata.normalize("NFC", " ".join(shown.split()))
    return name if name and not unicodedata.category(name[0]).startswith("M") else f"entry{name}"


def _can_be_shown(character: str) -> bool:
    try:
        return bool(clean_name(f"a{character}"))
    except BadInput:
        return False


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()
