"""Run a project's `build` when its files have changed: where it is, or on a copy."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from msgspec import DecodeError, Struct, msgpack, structs

from arena.game import Allowance, Unavailable, excerpt, harmless, harmless_lines
from arena.players.process.process_tree import ProcessTree, Program
from arena.players.process.program import build_program, confined_build_program
from arena.players.sources.cache import DiskShare, cached_folder, made_once, remove_tree
from arena.players.sources.digests import digest_files
from arena.players.sources.project import Project
from arena.players.sources.project_files import is_environment, is_litter
from arena.players.sources.spec import BotSpec

CONFINED_BUILD_SECONDS = 120
_LOG_BYTES = 4000
_WATCH_SECONDS = 0.1

Stats = dict[bytes, tuple[int, int]]


class _LastBuild(Struct):
    """What a project's last build left, which shows whether another is needed."""

    digest: str  # The hash of the project's files after the build.
    outputs: Stats


class Builder(Struct):
    """Builds the projects of one bot."""

    bot: BotSpec
    allowance: Allowance
    note: Callable[[str], None]

    def in_place(self, project: Project, describe: Callable[[], Project]) -> Project:
        """Build the project, and return it as `describe` finds it then, perhaps with more files."""
        if not project.settings.build:
            return project
        with cached_folder("build", project.folder) as cached:
            last, record = _LastBuild("", {}), cached / "last"
            with suppress(OSError, DecodeError):
                last = msgpack.decode(record.read_bytes(), type=_LastBuild)
            before = _stats(project.folder)
            if last.digest == project.digest and last.outputs.items() <= before.items():
                return project
            record.unlink(missing_ok=True)
            self._run(project, build_program(project))
            project = describe()
            outputs = {
                path: stat
                for path, stat in _stats(project.folder).items()
                if stat != before.get(path) or path in last.outputs
            }
            record.write_bytes(msgpack.encode(_LastBuild(project.digest, outputs)))
        return project

    def on_a_copy(self, project: Project, fill: Callable[[Path], None]) -> Project:
        """Return the project in a folder of the cache. If that is new, `fill` puts the files in it.

        A copy that fails is removed, so that it takes no disk space from the next bot.
        """
        key = project.digest, project.settings.build, self.allowance.sandbox, self.bot.withheld

        def make(folder: Path) -> None:
            share = DiskShare(folder.parent)
            fill(folder)
            if digest_files(folder, project.files) != project.digest:
                raise Unavailable(f"{self.bot.name} was edited during the run; start the run again")
            if project.settings.build:
                self._build_copy(structs.replace(project, folder=str(folder)), share)

        return structs.replace(project, folder=str(made_once(make, "copy", *key)))

    def _build_copy(self, project: Project, share: DiskShare) -> None:
        if not self.allowance.sandbox:
            self._run(project, build_program(project))
            return
        scratch = Path(project.folder).with_name("scratch")
        remove_tree(scratch)
        scratch.mkdir()
        try:
            program = confined_build_program(project, self.allowance, scratch, self.bot.withheld)
            self._run(project, program, share)
        finally:
            remove_tree(scratch)

    def _run(self, project: Project, program: Program, share: DiskShare | None = None) -> None:
        """Run the build. One that is confined has a `share`, which its log must fit in too."""
        line = harmless(project.settings.build)
        self.note(f"Building {self.bot.name}: {line}")
        with tempfile.NamedTemporaryFile(dir=share.folder if share else None) as log:
            tree = ProcessTree(program, stdin=subprocess.DEVNULL, output=log.fileno())
            try:
                problem = _watch(tree, share) if share else _exit_problem(tree.root.wait())
            finally:
                tree.kill()
            if share and share.is_overfull():
                problem = f"wrote more than its share of the disk, {share.bytes // 2**20:,} MB"
            if problem:
                said = harmless_lines(excerpt(_both_ends(log))).splitlines()
                heading = f"cannot build {self.bot.name}: `{line}` {problem}; mend it or the code"
                raise Unavailable("\n  | ".join([heading, *said]))


def _both_ends(log: IO[bytes]) -> str:
    """Return the start and the end of a log, which may be of any size."""
    size = log.seek(0, os.SEEK_END)
    log.seek(0)
    start = log.read(_LOG_BYTES)
    log.seek(max(size - _LOG_BYTES, len(start)))
    return (start + log.read()).decode(errors="replace")


def _watch(tree: ProcessTree, share: DiskShare) -> str:
    """Wait for a confined build for as long as it keeps to its limits, and say what went wrong."""
    deadline = time.monotonic() + CONFINED_BUILD_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return _exit_problem(tree.root.wait(_WATCH_SECONDS))
        if share.seems_overfull():
            return "filled the disk"
    return f"took over {CONFINED_BUILD_SECONDS} seconds"


def _exit_problem(code: int) -> str:
    return f"exited with code {code}" if code else ""


def _stats(folder: str) -> Stats:
    """Return the size and time of every file that a build may have written."""
    stats = {}
    for place, folders, files in os.walk(folder):
        folders[:] = [
            name for name in folders if not (is_litter(name) or is_environment(Path(place, name)))
        ]
        for path in (Path(place, name) for name in files):
            with suppress(FileNotFoundError):
                stat = path.lstat()
                stats[bytes(path)] = stat.st_size, stat.st_mtime_ns
    return stats
