"""Read a folder of contest entries, as an organiser gets it."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from arena.game import MAX_NAME, BadInput, clean_name, harmless, name_key
from arena.players.sources.arguments import take_name
from arena.players.sources.own_output import holds_output, is_output_file
from arena.players.sources.project import SCRIPT_SUFFIXES, SETTINGS_FILE, is_project
from arena.players.sources.project_files import is_environment, is_litter
from arena.players.sources.spec import BotKind, BotSpec

MAX_ENTRIES = 1000
_MAX_WRAPPERS = 3
_ARCHIVE = re.compile(r".*\.(zip|tar|tgz|gz|bz2|xz|7z|rar)", re.IGNORECASE)
_PAPER = re.compile(
    r"(readme|licen[cs]e)|.*\.(md|txt|rst|pdf|docx?|odt|rtf|html?|csv|xlsx?|ods|png|jpe?g|log)",
    re.IGNORECASE,
)


class NotStarted(Struct, frozen=True):
    """An entry that is no bot, or could not be built or started. A plan stores it."""

    bot: str
    reason: str


class Entries(NamedTuple):
    """What a folder held. `bots` must still be prepared, which shows a failed build or start."""

    bots: list[BotSpec]
    refused: list[NotStarted]
    notes: list[str]  # On what was skipped or renamed.


def read_entries(folder: Path, names_in_use: Iterable[str] = ()) -> Entries:
    """Every file and folder in `folder`, named after itself. Raises `BadInput` if there is none."""
    entries, skipped = Entries([], [], []), []
    taken = set(map(name_key, names_in_use))
    for path in _listing(folder):
        if _is_skipped(path):
            skipped.append(path.name)
        elif _ARCHIVE.fullmatch(path.name) and os.path.isdir(folder / path.name.partition(".")[0]):
            entries.notes.append(f"Skipped {harmless(path.name)}, which is unpacked beside it.")
        else:
            name = take_name(_name(path), taken)
            if name != _name(path):
                entries.notes.append(f"{harmless(path.name)} plays as {name}: its name is taken.")
            try:
                found = _bot_at(path)
                entries.bots.append(
                    BotSpec(name, BotKind.ENTRY, (str(found.resolve()),), str(found))
                )
            except BadInput as error:
                entries.refused.append(NotStarted(name, str(error)))
            except OSError as error:
                entries.refused.append(NotStarted(name, f"cannot read it: {error.strerror}"))
    if skipped:
        entries.notes.append(f"Skipped, as not bots: {harmless(', '.join(skipped), 1000)}.")
    if not entries.bots and not entries.refused:
        raise BadInput(f"{folder} holds no entries; each is a .py or .js file, or a bot's folder")
    return entries


def unwrapped(typed: str) -> str:
    """A BOT as a contest takes it: for a folder that only wraps a bot, the path of that bot."""
    if not os.path.isdir(typed) or is_project(Path(typed)):
        return typed
    try:
        return str(_bot_at(Path(typed)))
    except (BadInput, OSError):
        return typed  # Reading it as a BOT says what is wrong.


def _listing(folder: Path) -> list[Path]:
    if os.path.isfile(folder):
        advice = "unpack it, and give" if _ARCHIVE.fullmatch(folder.name) else "give"
        raise BadInput(f"{folder} is a file; {advice} the folder that holds the entries")
    try:
        paths = list(folder.iterdir())
    except OSError as error:
        raise BadInput(f"cannot read the entries in {folder}: {error.strerror}") from None
    if len(paths) > MAX_ENTRIES:
        raise BadInput(f"{folder} holds {len(paths):,} things, and the limit is {MAX_ENTRIES:,}")
    return sorted(paths, key=lambda path: (name_key(path.name), path.name))


def _is_skipped(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or is_litter(path.name):
        return True
    if path.is_symlink():
        return False
    try:
        if path.is_dir():
            return is_environment(path) or (holds_output(path) and not is_project(path))
        is_misnamed = (
            path.with_suffix("").suffix in SCRIPT_SUFFIXES
        )  # An editor made it bot.py.txt.
        return not is_misnamed and bool(_PAPER.fullmatch(path.name) or is_output_file(path))
    except OSError:
        return False  # It is refused instead, with the cause.


def _bot_at(path: Path) -> Path:
    """The project's folder or the lone file, inside any folders that only wrap it."""
    for _ in range(_MAX_WRAPPERS + 1):
        if path.is_symlink():
            raise BadInput(f"{harmless(path.name)} is a link; put the bot itself there")
        if str(path) != str(path).encode(errors="replace").decode():
            raise BadInput("its name is not valid UTF-8; rename it")
        if not path.is_dir():
            return _lone_file(path)
        if is_project(path):
            return path
        inside = [inner for inner in path.iterdir() if not _is_skipped(inner)]
        if len(inside) != 1:
            break
        (path,) = inside
    raise BadInput(f"its folder holds no {SETTINGS_FILE}, bot.py, bot.js or bot; add one")


def _lone_file(path: Path) -> Path:
    shown = harmless(path.name)
    if _ARCHIVE.fullmatch(path.name):
        raise BadInput(f"{shown} is an archive; unpack it")
    is_program = path.suffix in ("", ".sh") and os.access(path, os.X_OK)
    if path.is_file() and (path.suffix in SCRIPT_SUFFIXES or is_program):
        return path
    raise BadInput(
        f"{shown} is not a .py file, a .js file or an executable; rename it, or put it in a "
        f"folder with an {SETTINGS_FILE} that says how to build and run it"
    )


def _name(path: Path) -> str:
    stem = unicodedata.normalize("NFC", path.name if os.path.isdir(path) else path.stem)
    try:
        return clean_name("".join(filter(str.isprintable, " ".join(stem.split())))[:MAX_NAME])
    except BadInput:
        return "entry"
