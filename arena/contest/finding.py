"""Find the bot among the files of an entry."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.game import BadInput, harmless
from arena.players import PROJECT_FILES, SCRIPT_SUFFIXES, SETTINGS_FILE
from arena.storage import decode

_PAPER = re.compile(
    r"readme|licen[cs]e|.*(?<!\.py)(?<!\.js)\."
    r"(md|txt|rst|pdf|docx?|odt|rtf|html?|csv|xlsx?|ods|png|jpe?g|log)",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(r".*\.(tar|tgz|gz|bz2|xz|7z|rar)", re.IGNORECASE)
_TEST = re.compile(r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_test\.py|conftest\.py|setup\.py)", re.DOTALL)
_HIDDEN = re.compile(r"(^|/)(\.|~\$|node_modules/)")
_DEFINITION = re.compile(r"^(?:def (?:move|bot) *\(|class Bot\b)", re.MULTILINE)
_READ_BYTES = 2**18
_MOST_SCRIPTS = 500  # That are read in search of a definition.
_NAMED = 4  # Files in a message.


class Found(NamedTuple):
    """Where an entry's bot is."""

    path: Path  # A folder, or a lone file.
    main: str = ""  # The file that plays, by its path in a folder that is not a project.


class NoBot(BadInput):
    """The files hold nothing that could be a bot."""


def is_paper(name: str) -> bool:
    """Return whether it is a document or a picture.

    An editor's `bot.py.txt` is a misnamed bot instead.
    """
    return bool(_PAPER.fullmatch(name))


def find_bot(folder: Path, files: list[str], *, guess: bool = True) -> Found:
    """Return the project, or the one Python file that defines a bot, that is nearest the top.

    `files` are the paths in `folder`. With `guess`, an entry's only script is taken to be its bot,
    whatever it defines. Raises `NoBot`, or `BadInput` if there are several.
    """
    paths = _visible(files)
    scripts = [path for path in paths if path.suffix == ".py" and not _TEST.fullmatch(str(path))]
    read = sorted(scripts, key=_depth)[:_MOST_SCRIPTS]
    mains = [path for path in read if path.name == "bot.py" or _holds(folder / path, _DEFINITION)]
    marks = [path for path in paths if path.name in PROJECT_FILES and path.name != "bot.py"]
    nearest = _nearest([*marks, *mains])
    if projects := sorted({path.parent for path in nearest if path in marks}):
        return Found(folder / _only(projects, "several bots"))
    if nearest:
        usual = [path for path in nearest if path.name == "bot.py"]
        main = _only(usual or nearest, "several files that define a bot")
    else:
        main = _only_program(folder, paths, scripts if guess else [], guess=guess)
    root = _root_of(_package_of(folder, main))
    return Found(folder / root, str(main.relative_to(root)))


def find_code(folder: Path, files: list[str]) -> Path:
    """Return the folder in which an adapter should run: the one nearest the top that holds code."""
    paths = _visible(files)
    code = [path for path in paths if path.suffix in SCRIPT_SUFFIXES]
    packages = {path.parent for path in code if path.name == "__init__.py"}
    tops = [
        path.parent.with_suffix(".py") if path.parent in packages and path.parent.name else path
        for path in code
        if not _TEST.fullmatch(str(path))
    ]
    if not tops:
        raise _no_bot(paths)
    return folder / _only(sorted(set(map(_root_of, _nearest(tops)))), "several folders of code")


def lone_bot(path: Path) -> Found:
    if _is_program(path):
        return Found(path)
    raise _no_bot([PurePosixPath(path.name)])


def _root_of(path: PurePosixPath) -> PurePosixPath:
    """Return the folder from which a file is run. For Python in `src`, that is the one above."""
    is_in_sources = path.parent.name == "src" and path.suffix == ".py"
    return path.parent.parent if is_in_sources else path.parent


def _depth(path: PurePosixPath) -> int:
    return len(_root_of(path).parts)


def _nearest(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    least = min(map(_depth, paths), default=0)
    return [path for path in paths if _depth(path) == least]


def _package_of(folder: Path, main: PurePosixPath) -> PurePosixPath:
    """If `main` imports from the package that it is in, return that as if it were one file."""
    top = main
    while top.parent.name.isidentifier() and (folder / top.parent / "__init__.py").exists():
        top = top.parent
    importing = re.compile(
        rf"^[ \t]*(from +\.|(from|import) +{re.escape(top.name)}\b)", re.MULTILINE
    )
    return top.with_suffix(".py") if top != main and _holds(folder / main, importing) else main


def _holds(path: Path, pattern: re.Pattern[str]) -> bool:
    with path.open("rb") as file:
        return bool(pattern.search(decode(file.read(_READ_BYTES))))


def _only(paths: list[PurePosixPath], what: str) -> PurePosixPath:
    if paths[1:]:
        raise BadInput(
            f"it holds {what}: {_listed(paths)}; keep one, or say which plays in an {SETTINGS_FILE}"
        )
    return paths[0]


def _only_program(
    folder: Path, paths: list[PurePosixPath], scripts: list[PurePosixPath], *, guess: bool
) -> PurePosixPath:
    rest = [path for path in paths if not is_paper(path.name)]
    if len(scripts) == 1:
        return scripts[0]
    if guess and len(rest) == 1 and _is_program(folder / rest[0]):
        return rest[0]
    if scripts:
        raise NoBot(
            f"none of its Python files ({_listed(scripts)}) defines a function `move(view)` or a "
            "class `Bot`; add one, or name the main file bot.py"
        )
    raise _no_bot(paths)


def _no_bot(paths: list[PurePosixPath]) -> NoBot:
    rest = [path for path in paths if not is_paper(path.name)]
    if notebooks := [path for path in rest if path.suffix == ".ipynb"]:
        return NoBot(f"it holds only a notebook, {_listed(notebooks)}; export it as a .py file")
    if archives := [path for path in rest if _ARCHIVE.fullmatch(path.name)]:
        return NoBot(f"{_listed(archives)} is an archive, but not a zip file; unpack it")
    if not rest:
        return NoBot(f"it holds no code, only {_listed(paths)}" if paths else "it holds no files")
    return NoBot(
        f"it holds no .py file, .js file or executable that is a bot, only {_listed(rest)}; rename "
        f"the file, or add an {SETTINGS_FILE} that says how to build and run it"
    )


def _is_program(path: Path) -> bool:
    is_executable = path.suffix in ("", ".sh") and os.access(path, os.X_OK)
    return os.path.isfile(path) and (path.suffix in SCRIPT_SUFFIXES or is_executable)


def _visible(files: list[str]) -> list[PurePosixPath]:
    return [PurePosixPath(name) for name in files if not _HIDDEN.search(name)]


def _listed(paths: list[PurePosixPath]) -> str:
    more = f" and {len(paths) - _NAMED:,} more" if paths[_NAMED:] else ""
    return ", ".join(harmless(str(path), 100) for path in paths[:_NAMED]) + more
