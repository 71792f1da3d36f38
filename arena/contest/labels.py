"""Read the names that Canvas, Moodle and GitHub Classroom give to what a student hands in."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_CANVAS = re.compile(
    r"(?P<student>[^_]*|\D+?)_(?P<late>(?:LATE|late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d{3,})_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
_MOODLE = re.compile(
    r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?", re.DOTALL
)
# What a browser and Canvas add to the name of a file that is handed in again.
_AGAIN = re.compile(
    r"(?: ?\(\d+\))?(?:-\d{1,2})*(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?$"
)
_FEWEST_REPOSITORIES = 3  # With fewer, what their names share may be part of the user names.


class SiteLabel(NamedTuple):
    """What a course site says in the name of a file or a folder."""

    student: str
    id: str
    file: str  # The name under which it was uploaded. It is empty for Moodle's folder of files.
    is_upload: bool  # If not, it is text or a link that was typed into the site.
    upload: int = 0  # Canvas numbers its uploads in order.
    late: bool = False


def read_label(name: str) -> SiteLabel | None:
    """Return the label in a name from Moodle or Canvas, or None for any other name."""
    if name.startswith("._"):  # macOS keeps a file's attributes under such a name.
        return None
    if found := _MOODLE.fullmatch(name):
        return SiteLabel(
            found["student"], found["id"], found["file"] or "", found["kind"] == "file"
        )
    if found := _CANVAS.fullmatch(name):
        return SiteLabel(
            found["student"],
            found["id"],
            found["file"] or "",
            is_upload=bool(found["file"]),
            upload=int(found["upload"] or 0),
            late=bool(found["late"]),
        )
    return None


def own_name(label: SiteLabel) -> str:
    """Return the name that the student gave to the file, such as `bot.py` for `bot-1.py`."""
    if not label.upload:
        return label.file
    stem, suffix = os.path.splitext(label.file)  # noqa: PTH122
    return (_AGAIN.sub("", stem, count=1) or stem) + suffix


def assignment_prefix(folder: str, names: Sequence[str], repositories: Sequence[str]) -> str:
    """Return the `assignment-` that GitHub Classroom put before each user name, or nothing.

    Classroom clones into a `folder` called `assignment-submissions`. In any other folder, the
    prefix is what the names of the `repositories` share.
    """
    prefix = folder.removesuffix("-submissions") + "-"
    if folder.endswith("-submissions") and any(name.startswith(prefix) for name in names):
        return prefix
    if len(repositories) < _FEWEST_REPOSITORIES:
        return ""
    words = zip(*(name.split("-")[:-1] for name in repositories), strict=False)
    return "".join(f"{same[0]}-" for same in takewhile(lambda same: len(set(same)) == 1, words))
