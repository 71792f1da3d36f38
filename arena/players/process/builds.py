"""Run a project's `build` when its files have changed: where it is, or on a copy."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack, structs

from arena.game import Allowance, Unavailable, harmless, harmless_lines
from arena.players.process.process_tree import ProcessTree
from arena.players.process.program import build_program
from arena.players.sources.cache import cached_folder
from arena.players.sources.digests import digest_files
from arena.players.sources.project import Project
from arena.players.sources.project_files import is_environment, is_litter

CONFINED_BUILD_SECONDS = 120
_SHOWN_LINES = 30

Stats = dict[bytes, tuple[int, int]]


class _LastBuild(Struct):
    """What a project's last build left, which shows whether another is needed."""

    digest: str  # Of the project's files afterwards.
    outputs: Stats


class Builder(Struct):
    """Builds the projects of the bot called `name`."""

    name: str
    allowance: Allowance
    note: Callable[[str], None]

    def in_place(self, project: Project, describe: Callable[[], Project]) -> Project:
        """The project as `describe` finds it after the build, which may add to its files."""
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
            self._run(project)
            project = describe()
            outputs = {
                path: stat
                for path, stat in _stats(project.folder).items()
                if stat != before.get(path) or path in last.outputs
            }
            record.write_bytes(msgpack.encode(_LastBuild(project.digest, outputs)))
        return project

    def on_a_copy(self, project: Project, fill: Callable[[Path], None]) -> Project:
        """The project in a folder of the cache. If that is new, `fill` puts the files in it."""
        key = project.digest, project.settings.build, self.allowance.sandbox
        with cached_folder("copy", *key) as cached:
            folder, done = cached / "tree", cached / "done"
            project = structs.replace(project, folder=str(folder))
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                if digest_files(folder, project.files) != project.digest:
                    raise Unavailable(f"{self.name} was edited during the run; start the run again")
                if project.settings.build:
                    self._run(project)
                done.touch()
        return project

    def _run(self, project: Project) -> None:
        line = harmless(project.settings.build)
        self.note(f"Building {self.name}: {line}")
        seconds = CONFINED_BUILD_SECONDS if self.allowance.sandbox else None
        with tempfile.TemporaryFile() as log:
            program = build_program(project, self.allowance)
            tree = ProcessTree(program, stdin=subprocess.DEVNULL, output=log.fileno())
            try:
                code = tree.root.wait(seconds)
                problem = f"exited with code {code}" if code else ""
            except subprocess.TimeoutExpired:
                problem = f"took over {seconds} seconds"
            finally:
                tree.kill()
            if problem:
                log.seek(max(log.seek(0, os.SEEK_END) - 8000, 0))
                said = harmless_lines(log.read().decode(errors="replace")).splitlines()
                heading = f"cannot build {self.name}: `{line}` {problem}; mend it or the code"
                raise Unavailable("\n  | ".join([heading, *said[-_SHOWN_LINES:]]))


def _stats(folder: str) -> Stats:
    """The size and time of every file that a build may have written."""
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
