"""One student's entry, and its files under the names that the student gave them."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.contest.bot_search import NoBot, can_play, find_bot, find_code
from arena.contest.items import Files, Item
from arena.contest.sites import read_label
from arena.contest.zip_files import ZIP_DEPTH, ZipBudget, is_zip
from arena.game import BadInput, clean_name, harmless
from arena.players import SCRIPT_SUFFIXES

BY_ID = "id "  # How the key of an entry begins if a course site has identified its student.


class Entry(NamedTuple):
    """A row of an entry list."""

    name: str  # Others may have the same one.
    id: str
    late: bool
    files: list[Item]
    bot: str = ""  # If the organiser chose one, its whole path or its name in the entry.

    @property
    def key(self) -> str:
        """This is the same in each download and in its list, and differs between namesakes."""
        if not self.files:
            return f"name {self.name}"
        label = read_label(self.files[0].name)
        if self.id and label and label.id:
            return BY_ID + label.id
        return f"file {self.submission.split('; ')[0]}"

    @property
    def submission(self) -> str:
        return "; ".join(item.name for item in self.files).encode(errors="replace").decode()


class BadChoice(BadInput):
    """The bot that was chosen is not one of the entry's files, or cannot play."""


def as_name(text: str) -> str:
    """Return a student's whole name, without the characters that cannot be shown."""
    shown = "".join(filter(_can_be_shown, " ".join(text.split())))
    name = unicodedata.normalize("NFC", " ".join(shown.split()))
    return name if name and not unicodedata.category(name[0]).startswith("M") else f"entry{name}"


@contextmanager
def find_in(entry: Entry, adapter: Path | None) -> Iterator[tuple[Files, PurePosixPath]]:
    """Yield all the entry's files, with those in its zip files, and the one that is to play.

    Nothing is written or run. Raises `BadInput`.
    """
    if not entry.files:
        raise BadInput("nothing was handed in")
    with ExitStack() as stack:
        try:
            files = _uploads(entry.files, budget := ZipBudget())
            if adapter:  # A student may keep it among their own files.
                files = {k: one for k, one in files.items() if not one.path.is_relative_to(adapter)}
            unread = _add_zipped(files, budget, stack)
            try:
                found = _choose(files, entry.bot, has_adapter=bool(adapter))
            except (NoBot, BadChoice) as error:
                raise unread or error from None
            yield files, found
        except OSError as error:
            raise BadInput(f"cannot read it: {error.strerror}") from None


def unpacked(files: Files, bot: PurePosixPath) -> tuple[Files, PurePosixPath]:
    """Put the contents of the zip files around `bot` in their places. The rest stay packed."""

    def zips_around(path: PurePosixPath) -> set[PurePosixPath]:
        return {up for up in path.parents if is_zip(up.name) and up in files}

    def placed(path: PurePosixPath) -> PurePosixPath:
        steps = [*reversed(path.parents), path]
        return PurePosixPath(*(step.name for step in steps if step not in opened))

    opened = zips_around(bot)
    kept = (path for path in files if path not in opened and zips_around(path) <= opened)
    return {placed(path): files[path] for path in kept}, placed(bot)


def _uploads(items: list[Item], budget: ZipBudget) -> Files:
    """Put the files and the folders' contents together. None replaces another."""
    labels = [read_label(item.name) for item in items]
    uses = Counter(label.own_name for label in labels if label)
    files: Files = {}
    for item, label in zip(items, labels, strict=True):
        names = {"" if item.is_folder else item.name}
        if label and not item.is_folder and label.own_name not in ("", ".", ".."):
            names = {label.own_name if uses[label.own_name] == 1 else label.file}
            if not label.file.lower().endswith((*SCRIPT_SUFFIXES, ".zip")):
                names.add(label.file)  # For data, `part-1.npz` may be its own name.
        for inner, file in item.files(budget, "the submission").items():
            for path in (name / inner for name in map(PurePosixPath, names)):
                if files.setdefault(path, file) is not file:
                    raise BadInput(
                        f"it holds two files called {harmless(str(path))}; the organiser can leave "
                        "one out in the entry list, which arena entries --csv saves"
                    )
    return files


def _add_zipped(files: Files, budget: ZipBudget, stack: ExitStack) -> BadInput | None:
    """Add what the zip files hold. One may be only data, so return why it was not read."""
    unread, newest = None, files
    for depth in range(ZIP_DEPTH + 1):
        zips, newest = [path for path in newest if is_zip(path.name)], {}
        if zips and depth == ZIP_DEPTH:
            return BadInput(f"its zip files are nested more than {ZIP_DEPTH} deep")
        for path in zips:
            try:
                inside = files[path].as_folder(stack, str(path)).files(budget, str(path))
                newest |= {path / inner: item for inner, item in inside.items()}
            except BadInput as error:
                unread = unread or error
        files |= newest
    return unread


def _choose(files: Files, bot: str, *, has_adapter: bool) -> PurePosixPath:
    """A `bot` may also be the end of a name, or a folder or a zip file in which to search."""
    if bot:
        exact = [k for k in files if k.is_relative_to(bot) or files[k].path.is_relative_to(bot)]
        matches = exact or [path for path in files if f"/{PurePosixPath(bot)}/" in f"/{path}/"]
        if not matches:
            raise BadChoice("the bot that was chosen is none of its files")
        if not matches[1:]:
            if not (has_adapter or can_play(matches[0], files)):
                raise BadChoice("the bot that was chosen is no .py file, .js file or executable")
            return matches[0]
        files = {path: files[path] for path in matches}
    return find_code(files) if has_adapter else find_bot(files)


def _can_be_shown(character: str) -> bool:
    try:
        return bool(clean_name(f"a{character}"))
    except BadInput:
        return False
