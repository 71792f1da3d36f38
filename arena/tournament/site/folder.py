"""Write a site into a folder, replacing the files of an earlier one and no others."""

import os
import re
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path

from msgspec import MsgspecError, json

from arena.game import BadInput
from arena.storage import Versioned, check_writable, decode_versioned, read_text, write_text

MANIFEST = "arena-site.json"

_FORMAT = 1
_MANIFEST_MB = 10
_LONGEST_NAME = 50  # In characters, each of which may take four bytes.
_PLAIN_NAME = re.compile(r"[^\W_]+([ -][^\W_]+)*")
_OWN_NAME = re.compile(r"((bots|games|assets)/)?[\w-]+\.(html|css|js|svg)")


class _Manifest(Versioned, frozen=True):
    """The list of a site's own files."""

    files: list[str]


def page_name(name: str) -> str:
    """Return the name of a bot's page, without `.html`. It depends only on the bot's name."""
    if len(name) <= _LONGEST_NAME and _PLAIN_NAME.fullmatch(name):
        return name.replace(" ", "_")
    words = re.sub(r"\W+", "-", name)[-_LONGEST_NAME:].strip("-")
    return f"{words or 'bot'}--{blake2b(name.encode(), digest_size=4).hexdigest()}"


def is_in_a_site(path: Path) -> bool:
    """Return whether `path` is in the folder of a run's site, or is that folder."""
    marks = MANIFEST, "assets/site.css"
    return any(all((top / mark).exists() for mark in marks) for top in (path, *path.parents))


def check_folder(folder: Path, names: Iterable[str] = ("index.html",)) -> None:
    """Find out before long work, and not after it, that pages with these `names` cannot go here."""
    _check_free(folder, set(names))
    check_writable(folder / MANIFEST)


def replace_site(folder: Path, pages: dict[str, str]) -> None:
    """Replace the site in `folder`. `pages` has the text of each file, by its path in the site."""
    earlier = _check_free(folder, set(pages))
    _list_files(folder, earlier | pages.keys())  # If we are stopped now, none is forgotten.
    for name in earlier:
        (folder / name).unlink(missing_ok=True)
    for name, text in pages.items():
        write_text(folder / name, text)
    _list_files(folder, set(pages))


def _check_free(folder: Path, names: set[str]) -> set[str]:
    """Return the files of the site that is there. Raises if one of `names` is someone else's."""
    path, earlier = folder / MANIFEST, set()
    if os.path.lexists(path):
        try:
            listed = decode_versioned(path, read_text(path, _MANIFEST_MB), _Manifest, _FORMAT)
        except MsgspecError:
            raise BadInput(f"{path} is not the list of a site's files; move it away") from None
        earlier = set(filter(_OWN_NAME.fullmatch, listed.files))
    for name in sorted(names - earlier):
        if os.path.lexists(folder / name):
            raise BadInput(f"{folder / name} is not the arena's to replace; choose another folder")
    return earlier


def _list_files(folder: Path, names: set[str]) -> None:
    write_text(folder / MANIFEST, json.encode(_Manifest(_FORMAT, sorted(names))).decode() + "\n")
