"""Ask git what it ignores and what a commit held, leaving the work tree and the index alone."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from arena.game import BadInput, Unavailable, harmless, harmless_lines

PREFIX = "git:"
# A repository's own settings could name a program for the first, and the second writes to it.
_SETTINGS = "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false"


class Revision(NamedTuple):
    """A file or a folder as it was at a commit. The other paths are relative to the first."""

    repository: str
    commit: str
    path: str
    here: str  # The working directory.


def unignored_files(folder: Path) -> list[str] | None:
    """List the files that git does not ignore.

    Return None if git does not track `folder` at all.
    """
    if not shutil.which("git") or _git(folder, "check-ignore", "-q", f"{folder}/").returncode == 0:
        return None
    listing = _git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    _require_access(listing, folder)
    return _split(listing.stdout) or None


def find_revision(typed: str) -> Revision:
    """Return what `git:REV` or `git:REV:PATH` means in the working directory."""
    name, _, path = typed.removeprefix(PREFIX).partition(":")
    shown, here = harmless(typed), Path.cwd()
    if not shutil.which("git"):
        raise Unavailable(f"{shown} needs git; install it")
    top = _git(here, "rev-parse", "--show-toplevel")
    _require_access(top, here)
    if top.returncode:
        said = harmless_lines(os.fsdecode(top.stderr))
        raise BadInput(
            f"{shown} needs a git repository; run it inside the one that holds the bot\n{said}"
        )
    repository = Path(os.fsdecode(top.stdout).removesuffix("\n"))
    found = _git(here, "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")
    if found.returncode:
        raise BadInput(f"{shown}: {_why_unknown(repository, name)}")
    commit = found.stdout.decode().strip()

    # A shell completes a path from here, and git itself reads one from the top.
    starts = [here] if not path or path.split("/")[0] in (".", "..") else [here, repository]
    places = {os.path.relpath(start / path, repository) for start in starts}
    held = [place for place in places if _holds(repository, commit, place)]
    if not held:
        raise BadInput(
            f"{shown}: that commit has no {harmless(path or here.name)}; commit it first"
        )
    if len(held) > 1:
        from_top = os.path.relpath(repository / path, here)
        raise BadInput(f"{shown} could be two things; write ./{path} or {from_top} for the path")
    return Revision(str(repository), commit, held[0], os.path.relpath(here, repository))


def check_out(repository: Path, commit: str, folder: Path) -> None:
    """Write the commit's files into `folder`, and those of its submodules."""
    with tempfile.TemporaryDirectory(prefix="arena-index-") as scratch:
        for step in ["read-tree", commit], ["checkout-index", "-a", "-f", f"--prefix={folder}/"]:
            done = _git(repository, *step, index=f"{scratch}/index")
            if done.returncode:
                said = harmless_lines(os.fsdecode(done.stderr))
                raise Unavailable(f"cannot check out {commit[:12]} of {repository}:\n{said}")
    for line in _split(_git(repository, "ls-tree", "-r", "-z", commit).stdout):
        facts, _, path = line.partition("\t")
        _, kind, inner_commit = facts.split()
        if kind == "commit":
            _check_out_submodule(repository / path, inner_commit, folder / path)


def _require_access(done: subprocess.CompletedProcess[bytes], folder: Path) -> None:
    """Raise if git refuses to read a repository, so that it is not mistaken for none at all."""
    if done.returncode and b"not a git repository" not in done.stderr:
        said = harmless_lines(os.fsdecode(done.stderr))
        raise BadInput(f"git refuses to read the repository that holds {folder}:\n{said}")


def _check_out_submodule(place: Path, commit: str, folder: Path) -> None:
    if not os.path.lexists(place / ".git"):
        raise Unavailable(
            f"the commit needs the submodule {place}, which is not checked out; run "
            "`git submodule update --init --recursive`, or give actions/checkout "
            "`submodules: recursive`"
        )
    found = _git(place, "rev-parse", "-q", "--verify", f"{commit}^{{commit}}")
    if found.stderr:
        _require_access(found, place)
    if found.returncode:
        raise Unavailable(
            f"the submodule {place} lacks its commit {commit[:12]}, as a shallow clone may; run "
            f"`git fetch origin {commit}` in it, or give actions/checkout `fetch-depth: 0`"
        )
    check_out(place, commit, folder)


def _why_unknown(repository: Path, name: str) -> str:
    if not name:
        return "name a revision, as in git:HEAD"
    if _git(repository, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        return (
            f"this clone is shallow, and lacks {harmless(name)}; run `git fetch --unshallow`, or "
            "give actions/checkout a `fetch-depth` (2 reaches HEAD^1, and 0 is everything)"
        )
    if _git(repository, "rev-parse", "-q", "--verify", "HEAD").returncode:
        return "this repository has no commit yet; commit the bot first"
    return f"git knows no revision {harmless(name)}; see `git log --oneline --all`, or fetch it"


def _holds(repository: Path, commit: str, path: str) -> bool:
    return path == "." or _git(repository, "cat-file", "-e", f"{commit}:{path}").returncode == 0


def _split(listing: bytes) -> list[str]:
    return [os.fsdecode(name) for name in listing.split(b"\0") if name]


def _git(folder: Path, *arguments: str, index: str = "") -> subprocess.CompletedProcess[bytes]:
    # A hook sets these for its own repository, and they would override `folder`.
    hooks = "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"
    environment = {name: value for name, value in os.environ.items() if name not in hooks}
    environment["LC_ALL"] = "C"  # We read its messages.
    if index:
        environment["GIT_INDEX_FILE"] = index
    command = ["git", *_SETTINGS, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
