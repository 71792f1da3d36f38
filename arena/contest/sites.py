"""The course sites, and how each names what a student hands in.

The forms follow the sources of Canvas (`lib/content_zipper.rb`), Moodle
(`mod/assign/classes/downloader.php`) and `github/gh-classroom`. Those of Blackboard and Brightspace
follow public tools that read their downloads, such as `vangef/BBGradebookOrganiser`.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from arena.game import BadOption, harmless

_CANVAS_FILE = r"_(?:\d{3,}_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
# A name belongs to the first site that it fits, so the loosest patterns come last.
SITES = {
    "moodle": [
        r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_"
        r"(?:file(?:_(?P<file>.*))?|(?P<text>[a-z].*))"
    ],
    "blackboard": [
        r"(?P<student>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<text>\.txt))"
    ],
    "brightspace": [
        r"(?P<id>\d+)-\d+ - (?P<student>.+?) - (?P<time>[^-]*\d{4} [^-]+?)(?: - (?P<file>.+))?"
    ],
    "canvas": [
        rf"(?P<late>LATE_)?(?P<student>anon)_(?P<id>[A-Za-z0-9]{{5}}){_CANVAS_FILE}",
        # A group's name may end in a short number.
        rf"(?P<student>.*?(?:_\d\d?)?)_(?P<late>LATE_|late_)?(?P<id>\d+){_CANVAS_FILE}",
    ],
    "classroom": [],  # Its repositories only share a prefix.
    "plain": [],
}
_TIME_FORMATS = "%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p"
# What a browser and Canvas put before the extensions of a file that is handed in again.
_AGAIN = re.compile(
    r"(?<=.)(?: ?\(\d+\))?(?:-\d{1,2})*(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?"
    r"(?=(?:\.[A-Za-z][A-Za-z0-9]*)*(?:\.[A-Za-z0-9]*)?$)"
)


class SiteLabel(NamedTuple):
    """What a course site says in the name of a file or a folder."""

    site: str
    student: str  # From Blackboard, the assignment's title comes first.
    id: str
    file: str  # The file's name on the site.
    is_upload: bool  # If not, it is a receipt, or text or a link that was typed into the site.
    time: datetime | None  # Of its attempt.
    late: bool

    @property
    def own_name(self) -> str:
        """The name that the student gave to the file, such as `bot.py` for `bot-1.py`."""
        return _AGAIN.sub("", self.file, count=1) if self.site == "canvas" else self.file


def read_label(name: str, site: str | None = None) -> SiteLabel | None:
    """Return the label in a name that is from `site`, or by default from any site."""
    if name.startswith("._"):  # macOS keeps a file's attributes under such a name.
        return None
    for one in [site] if site else SITES:
        for pattern in SITES[one]:
            if found := re.fullmatch(pattern, name, re.DOTALL):
                part = found.groupdict("")
                text = "receipt.txt" if part.get("text") == ".txt" else part.get("text", "")
                return SiteLabel(
                    one,
                    part["student"],
                    part.get("id", ""),
                    part["file"] or text,
                    is_upload=not text,
                    time=_read_time(part.get("time", "")),
                    late=bool(part.get("late")),
                )
    return None


def recognise(names: list[str], asked: str | None) -> str | None:
    """Return the site of a download with these names, or None if they do not say.

    Raises `BadOption` if they can be read in two ways, or not as the site that was `asked` for.
    """
    labels = [label for name in names if (label := read_label(name, asked))]
    students = Counter(key for key, _ in {(one.id, one.student) for one in labels if one.id})
    clashes = [label for label in labels if students[label.id] > 1]
    sites = sorted({label.site for label in labels})
    if asked and SITES[asked] and not labels:
        raise BadOption(
            f"`from_={asked}`: no file in the download is named as that site names them"
        )
    if not labels:
        return asked
    if not asked and 2 * len(clashes) > len(labels):  # Those numbers are dates, and not IDs.
        return "plain"
    if clashes:
        raise BadOption(
            f"the files are named as by {sites[0]}, but the ID {clashes[0].id} has several names, "
            f"such as {harmless(clashes[0].student)}; remove the stray files, or give `from_=plain`"
        )
    if not asked and (sites[1:] or 2 * len(labels) < len(names)):
        readings = sites if sites[1:] else [*sites, "plain"]
        choices = " or ".join(f"`from_={site}`" for site in readings)
        raise BadOption(f"the download can be read in more than one way; give {choices}")
    return sites[0]


def shared_prefix(names: list[str], separator: str) -> str:
    """Return the words with which all the names begin. Each name keeps at least its last word."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(words[0] + separator for words in shared)


def _read_time(text: str) -> datetime | None:
    padded = re.sub(r" (\d{3} [AP]M)", r" 0\1", text)  # Otherwise 120 AM would be 12:00.
    for form in _TIME_FORMATS if text else ():
        with suppress(ValueError):
            return datetime.strptime(padded, form)
    return None
