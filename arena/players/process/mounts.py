"""What the sandbox shows of the programs and libraries that are installed on this machine."""

import json
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from arena.players.sources.listing import arena_folders

_STAND_IN = str(Path(__file__).parent / "withheld")
# The parts of an installation. Its folder may also be someone's home or project.
_PARTS = "bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg"
# These compilers are often started through a proxy, so each is asked where it really is.
# The values are the question, and the further parts of the installation.
_TOOLCHAINS = {
    "rustc": (("--print", "sysroot"), ()),
    "go": (("env", "GOROOT"), ("go.env", "pkg", "src", "VERSION")),
}
_ASKING_SECONDS = 30


class Mount(NamedTuple):
    """A file or a folder of ours, and where the sandbox shows it."""

    source: str
    inside: str
    writable: bool = False


class Tool(NamedTuple):
    """An installed program: the folder that goes on the PATH, and what it needs to see."""

    programs: str
    mounts: list[Mount]


def python_mounts() -> list[Mount]:
    """Return our interpreter, its libraries and our packages, without the checkout around them."""
    folders = [*map(str, arena_folders()), *_editable_packages()]
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    packages = [Mount(path, path) for path in folders if os.path.lexists(path)]
    prefixes = [*_parts(Path(sys.base_prefix)), *_parts(Path(sys.prefix))]
    return [*prefixes, *installation(Path(sys.executable)), *packages]


def installation(program: Path) -> list[Mount]:
    """Return what a program in a `bin` folder was installed with, unless that is the system."""
    programs = [program, program.resolve()]
    return [
        mount for one in programs if one.parent.name == "bin" for mount in _parts(one.parents[1])
    ]


def tool_named(name: str) -> Tool | None:
    """Find the program that our PATH has under that name, if it is in a `bin` folder."""
    found = None if "/" in name else shutil.which(name)
    if not found or (program := Path(found).resolve()).parent.name != "bin":
        return None
    return Tool(str(program.parent), installation(program))


def toolchains() -> list[Tool]:
    """Find Rust and Go, where they are installed."""
    found = (_toolchain(name, shutil.which(name)) for name in _TOOLCHAINS)
    return [tool for tool in found if tool]


def hiding_mounts(packages: Iterable[str], mounts: Iterable[Mount]) -> list[Mount]:
    """Return mounts that hide those packages of ours wherever `mounts` would show them.

    One folder may be shown twice, as through `lib` and `lib64`. There may also be a second
    installation of the arena, such as in the Python that our virtual environment was made from.
    """
    roots = [*(folder.parent for folder in arena_folders()), *_library_folders()]
    places = {root.joinpath(*name.split(".")).resolve() for root in roots for name in packages}
    hidden = sorted(filter(os.path.isdir, places))
    sources = {mount.inside: Path(mount.source).resolve() for mount in mounts} if hidden else {}
    return [
        Mount(_STAND_IN, str(inside / folder.relative_to(source)))
        for inside, source in sources.items()
        for folder in hidden
        if folder.is_relative_to(source)
    ]


@cache
def _library_folders() -> list[Path]:
    prefixes = {sys.prefix, sys.base_prefix, "/usr", "/usr/local"}
    found = (path for prefix in prefixes for path in Path(prefix).glob("lib*/python*/*-packages"))
    return [*found, Path(site.getusersitepackages())]


@cache
def _toolchain(name: str, program: str | None) -> Tool | None:
    if program is None:
        return None
    question, more_parts = _TOOLCHAINS[name]
    try:  # In the root folder, no entry's settings can choose what runs.
        answer = subprocess.check_output(
            [program, *question], cwd="/", stderr=subprocess.DEVNULL, timeout=_ASKING_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return None
    root = Path(os.fsdecode(answer.strip()))
    return Tool(str(root / "bin"), _parts(root, more_parts)) if root.is_absolute() else None


@cache
def _editable_packages() -> list[str]:
    """Find the packages that were installed with `pip install -e`, but not their projects."""
    return [
        path
        for distribution in distributions()
        if _is_editable(distribution)
        for name in _top_level_names(distribution)
        for path in _places_of(name)
    ]


def _is_editable(distribution: Distribution) -> bool:
    with suppress(ValueError, LookupError):
        origin = json.loads(distribution.read_text("direct_url.json") or "")
        return bool(origin["dir_info"]["editable"])
    return False


def _top_level_names(distribution: Distribution) -> Iterator[str]:
    """Return the names of a distribution's top-level packages.

    Only setuptools lists them. Other tools name the folder that holds them in a `.pth` file.
    """
    yield from (distribution.read_text("top_level.txt") or "").split()
    yield distribution.name.lower().replace("-", "_")
    for file in distribution.files or ():
        with suppress(OSError, ValueError):
            for line in file.read_text().splitlines() if file.suffix == ".pth" else ():
                if Path(line).name == "src":
                    yield from (path.stem for path in Path(line).iterdir())


def _places_of(name: str) -> list[str]:
    spec = find_spec(name) if name.isidentifier() and not name.startswith("__") else None
    if spec is None:
        return []
    places = list(spec.submodule_search_locations or filter(None, [spec.origin]))
    return [place for place in places if Path(place).is_absolute() and _is_only_code(Path(place))]


def _is_only_code(place: Path) -> bool:
    """Return whether a package is safe to show. Our working folder may hold results and entries."""
    return not Path.cwd().is_relative_to(place.resolve())


def _parts(prefix: Path, more: Iterable[str] = ()) -> list[Mount]:
    if str(prefix) in ("/", "/usr", "/usr/local"):
        return []
    paths = [str(prefix / name) for name in (*_PARTS, *more)]
    return [Mount(path, path) for path in paths if os.path.lexists(path)]
