"""Find the bot among the files of an entry."""

import re
from pathlib import PurePosixPath

from arena.contest.items import Files
from arena.contest.zip_files import damage_reported, is_zip
from arena.game import BadInput, harmless
from arena.players import PROJECT_FILES, SCRIPT_SUFFIXES, SETTINGS_FILE
from arena.storage import decode

OTHER_ARCHIVE = re.compile(r".*\.(tar|tgz|gz|bz2|xz|7z|rar)", re.IGNORECASE)
_DOCUMENT = re.compile(
    r"readme|licen[cs]e|.*(?<!\.py)(?<!\.js)\."
    r"(md|txt|rst|pdf|docx?|odt|rtf|html?|csv|xlsx?|ods|png|jpe?g|log)",
    re.IGNORECASE,
)
_TEST = re.compile(r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_test\.py|conftest\.py|setup\.py)", re.DOTALL)
_HIDDEN = re.compile(r"(^|/)(\.|~\$|node_modules/)")
_DEFINITION = r"^(?:def (?:move|bot) *\(|class Bot\b)"
_READ_BYTES = 2**18
_MOST_SCRIPTS = 500  # That are read in search of a definition.
_NAMED = 4  # Files in a message.


class NoBot(BadInput):
    """The files hold nothing that could be a bot."""


def is_document(name: str) -> bool:
    """Return whether it is a document or a picture. An editor's `bot.py.txt` is not."""
    return bool(_DOCUMENT.fullmatch(name))


def can_play(path: PurePosixPath, files: Files) -> bool:
    is_program = path.suffix in ("", ".sh") and files[path].is_executable
    return is_program or path.suffix in SCRIPT_SUFFIXES or path.name in PROJECT_FILES


def find_bot(files: Files) -> PurePosixPath:
    """Return the one file that is a bot: by its name, by what it defines, or as the only program.

    An `arena.toml` speaks for everything under its folder. Raises `NoBot`, or `BadInput` if there
    are several.
    """
    paths = _own_work(files)
    settings = [path for path in paths if path.name == SETTINGS_FILE]
    projects = {path.parent for path in settings}
    free = [path for path in paths if projects.isdisjoint(path.parents)]
    named = [path for path in free if path.name in PROJECT_FILES]
    scripts = [path for path in free if path.suffix == ".py" and path not in named]
    others = (one for one in scripts[:_MOST_SCRIPTS] if _holds(one, files, _DEFINITION))
    rivals = [path for path in others if not (named and _is_part_of(named[0], path, files))]
    if bots := [*settings, *named, *rivals]:
        return _only(bots, "several bots")
    if scripts[1:]:
        raise NoBot(
            f"none of its Python files ({_listed(scripts)}) defines a function `move(view)` or a "
            "class `Bot`; add one, or name the main file bot.py"
        )
    rest = scripts or _not_documents(paths)
    if len(rest) == 1 and can_play(rest[0], files):
        return rest[0]
    raise _no_bot(paths)


def find_code(files: Files) -> PurePosixPath:
    """Return a file of the folder in which an adapter should run: the top one that holds code.

    Raises `BadInput` if another is as high, or holds another version of one of its files.
    """
    paths = _own_work(files)
    sources = [one for one in _not_documents(paths) if one.suffix != ".ipynb"]
    code = [path for path in paths if path.suffix in SCRIPT_SUFFIXES]
    code = code or [path for path in sources if not OTHER_ARCHIVE.fullmatch(path.name)]
    if not code:
        raise _no_bot(paths)
    roots = {path: root_of(path, files, has_adapter=True) for path in code}
    top = min(roots.values(), key=lambda root: len(root.parts))
    names = {path.name for path in code if roots[path] == top} - {"__init__.py"}
    rivals = [one for one in code if len(roots[one].parts) == len(top.parts) or one.name in names]
    return _only(
        list({roots[one]: one for one in rivals[::-1]}.values()), "several folders of code"
    )


def root_of(main: PurePosixPath, files: Files, *, has_adapter: bool) -> PurePosixPath:
    """Return the folder from which a file is run.

    For Python, that is above `src`, and above a package that the file or an adapter imports.
    """
    top = main
    while top.parent.name.isidentifier() and top.parent / "__init__.py" in files:
        top = top.parent
    importing = rf"^[ \t]*(from +\.|(from|import) +{re.escape(top.name)}\b)"
    if main.suffix != ".py":
        return main.parent
    if top != main and not (has_adapter or _holds(main, files, importing)):
        top = main
    return top.parent.parent if top.parent.name == "src" else top.parent


def _is_part_of(main: PurePosixPath, path: PurePosixPath, files: Files) -> bool:
    """Return whether `bot.py` imports the file, or has it beside it under a name unlike its own."""
    if path.parent == main.parent and not path.name.startswith("bot"):
        return True
    module = re.escape(path.parent.name if path.stem == "__init__" else path.stem)
    importing = rf"^[ \t]*(from|import) .*\b{module}\b"
    return path.is_relative_to(main.parent) and _holds(main, files, importing)


def _holds(path: PurePosixPath, files: Files, pattern: str) -> bool:
    with damage_reported(str(path)), files[path].open() as file:
        return bool(re.search(pattern, decode(file.read(_READ_BYTES)), re.MULTILINE))


def _only(paths: list[PurePosixPath], what: str) -> PurePosixPath:
    if paths[1:]:
        raise BadInput(
            f"it holds {what}: {_listed(sorted(paths))}; keep one, or have the organiser name one "
            "in the entry list, which arena entries --csv saves"
        )
    return paths[0]


def _no_bot(paths: list[PurePosixPath]) -> NoBot:
    rest = _not_documents(paths)
    if notebooks := [path for path in rest if path.suffix == ".ipynb"]:
        return NoBot(f"it holds only a notebook, {_listed(notebooks)}; export it as a .py file")
    if archives := [path for path in rest if OTHER_ARCHIVE.fullmatch(path.name)]:
        return NoBot(f"{_listed(archives)} is an archive, but not a zip file; unpack it")
    if not rest:
        return NoBot(f"it holds no code, only {_listed(paths)}" if paths else "it holds no files")
    return NoBot(
        f"it holds no .py file, .js file or executable that is a bot, only {_listed(rest)}; rename "
        f"the file, or add an {SETTINGS_FILE} that says how to build and run it"
    )


def _own_work(files: Files) -> list[PurePosixPath]:
    """Leave out hidden files, and tests unless there is nothing else. The top ones come first."""
    visible = [path for path in files if not _HIDDEN.search(str(path))]
    untested = [path for path in visible if not _TEST.fullmatch(str(path))]
    kept = untested if _not_documents(untested) else visible
    return sorted(kept, key=lambda path: (len(path.parts), path))


def _not_documents(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    return [path for path in paths if not is_document(path.name) and not is_zip(path.name)]


def _listed(paths: list[PurePosixPath]) -> str:
    more = f" and {len(paths) - _NAMED:,} more" if paths[_NAMED:] else ""
    return ", ".join(harmless(str(path), 100) for path in paths[:_NAMED]) + more
