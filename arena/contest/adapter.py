"""The organiser's own bot, a file or a folder, which is laid over the files of each entry."""

import io
import os
import re
import zipfile
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.contest.bot_search import find_bot
from arena.contest.items import Files, Item, copied
from arena.contest.zip_files import ZipBudget, is_zip
from arena.game import BadInput, BadOption, harmless
from arena.players import SCRIPT_SUFFIXES
from arena.reports import Attachment

_STEM = "arena_adapter"  # No student's file has this name.
_LARGEST_ATTACHED = 1_000_000  # In bytes. Every student's page holds a copy.
_MODULE_ENDING = re.compile(r"(/__init__)?(\.pyc?|(\.[\w-]+)?\.so)$")


class Adapter(NamedTuple):
    """An adapter's files, by the paths that they get in each entry, and the one that plays."""

    path: Path
    files: Files
    main: PurePosixPath

    def attachment(self) -> Attachment | None:
        """Return it as one file, which a student can give to `check`, unless it is large."""
        if sum(item.path.stat().st_size for item in self.files.values()) > _LARGEST_ATTACHED:
            return None
        if self.main.stem == _STEM and len(self.files) == 1:
            return Attachment(self.main.name, self.path.read_bytes())
        with zipfile.ZipFile(
            packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            for name, item in self.files.items():
                archive.write(item.path, name)
        return Attachment(f"{_STEM}.zip", packed.getvalue())

    def over(self, own: Files) -> Files:
        """Add the adapter to a student's files, less any that could be imported in its place."""
        ours = set(map(_as_module, self.files))
        return {path: own[path] for path in own if _as_module(path) not in ours} | self.files


def read_adapter(path: Path) -> Adapter:
    """Raises `BadOption` unless there is one bot at `path`."""
    if not os.access(path, os.R_OK):
        raise BadOption(f"`adapter`: there is no file or folder {harmless(str(path))} to read")
    item = folder = Item(path.resolve())
    if is_zip(path.name):  # Feedback hands a folder out in this form.
        with ExitStack() as stack:
            folder = Item(copied(item.as_folder(stack, path.name).files(ZipBudget(), path.name)))
    elif not item.is_folder:
        if path.suffix not in SCRIPT_SUFFIXES:
            raise BadOption("`adapter` is a bot in a .py file, a .js file, a folder or a zip file")
        main = PurePosixPath(_STEM + path.suffix)
        return Adapter(item.path, {main: item}, main)
    files = folder.files(ZipBudget(), path.name)
    try:
        main = find_bot({name: files[name] for name in files if str(name.parent) in (".", "src")})
    except BadInput:
        raise BadOption(
            "`adapter`: its folder needs one bot, as a bot.py or an arena.toml"
        ) from None
    return Adapter(item.path, files, main)


def _as_module(path: PurePosixPath) -> str:
    return _MODULE_ENDING.sub(".py", str(path).removeprefix("src/"))
