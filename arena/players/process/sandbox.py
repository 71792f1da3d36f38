"""Confine a program with bubblewrap: it sees the system, Python and what is mounted for it."""

import os
import re
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from arena.game import Unavailable, harmless
from arena.players.process.environment import ONE_THREAD, REPEATABLE
from arena.players.process.mounts import (
    Mount,
    Tool,
    hiding_mounts,
    python_mounts,
    tool_named,
    toolchains,
)
from arena.players.process.process_tree import Bubblewrap, ProcessTree, Program

BOT_FOLDER = "/bot"
MAX_TASKS = 256  # Processes and threads. A JVM starts about one for each core, and twenty more.
SCRATCH_MB = 64  # The size of /tmp, and of /dev/shm.
_FILE_MB = 1024  # The largest file that a build may write.

_SYSTEM = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"
_SYSTEM_PATH = "/usr/local/bin", "/usr/bin", "/bin"
# What programs need from /etc in order to start. The rest may hold secrets.
_SETTINGS = "alternatives", "ld.so.cache", "java", "java-*", "perl", "R", "mono"
_ISOLATION = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
    "--hostname", "sandbox", "--new-session", "--die-with-parent",
    "--proc", "/proc", "--dev", "/dev",
    "--size", str(SCRATCH_MB * 2**20), "--tmpfs", "/dev/shm",
)  # fmt: skip
_LIMITS = "prlimit", f"--nproc={MAX_TASKS}", f"--fsize={_FILE_MB * 2**20}", "--core=0", "--"
_ACCOUNT = {"HOME": "/tmp", "USER": "bot", "LOGNAME": "bot", "LANG": "C.UTF-8"}

_TOO_OLD = (
    "It needs bubblewrap 0.8 or later. Where the system's is older, as on Ubuntu 22.04, run "
    "`conda install -c conda-forge bubblewrap`, and keep that environment's `bwrap` on your PATH."
)
_NO_NAMESPACES = (
    "It needs permission to make user namespaces. On Ubuntu 24.04 run `sudo sysctl "
    "kernel.apparmor_restrict_unprivileged_userns=0`; give Docker `--security-opt "
    "seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`."
)


class NoSandbox(Unavailable):
    """No bot can be confined on this machine. The text has the remedy."""


def confine(
    command: Sequence[str],
    mounts: Sequence[Mount],
    directory: str,
    memory_mb: int,
    *,
    build_tool: str | None = None,
    withheld: Sequence[str] = (),
) -> Program:
    """Return the program that runs `command` in `directory` of a sandbox.

    If the command's program, or the `build_tool` that it runs, is a name on our PATH, then its
    installation is shown. The packages of ours that are `withheld` are not.
    """
    path, shown = [str(Path(sys.executable).parent), *_SYSTEM_PATH], python_mounts()
    for tool in _tools(build_tool or command[0], path, is_build=build_tool is not None):
        path[:0] = [] if tool.programs in path else [tool.programs]
        shown += tool.mounts

    hidden, (links, system) = _hidden_folders(), _system()
    options = [*_ISOLATION, *links, *_binding(system)]
    scratch = [mount for mount in mounts if mount.inside == "/tmp"]
    options += _binding(scratch) or ("--size", str(SCRATCH_MB * 2**20), "--tmpfs", "/tmp")
    for folder in hidden:
        options += "--tmpfs", folder
    others = [mount for mount in dict.fromkeys([*shown, *mounts]) if mount not in scratch]
    options += _binding([*others, *hiding_mounts(withheld, [*system, *others])])
    options += "--dir", directory, "--chdir", directory
    for folder in *hidden, "/dev", "/":
        options += "--remount-ro", folder
    # It is bwrap that gets this environment, since the bot can read bwrap's.
    environment = {"PATH": ":".join(path)} | _ACCOUNT | ONE_THREAD | REPEATABLE
    if site.ENABLE_USER_SITE and os.path.isdir(site.getusersitepackages()):
        environment["PYTHONUSERBASE"] = site.getuserbase()
    sandbox = Bubblewrap(_bubblewrap(), options)
    return Program([*_LIMITS, *command], environment, "/", memory_mb, sandbox)


@cache
def require_sandbox() -> None:
    """Raise `NoSandbox` unless Python really starts in one."""
    program = confine([sys.executable, "-S", "-c", ""], [], "/tmp", 0)
    with tempfile.TemporaryFile() as log:
        tree = ProcessTree(program, subprocess.DEVNULL, log.fileno())
        try:
            failed = tree.root.wait()
        finally:
            tree.kill()
        log.seek(0)
        said = log.read().decode(errors="replace").strip()
    if failed:
        remedy = _TOO_OLD if re.search("unknown option", said, re.IGNORECASE) else _NO_NAMESPACES
        raise NoSandbox(f"the sandbox cannot start here: {harmless(said)}\n{remedy}")


def _tools(name: str, path: list[str], *, is_build: bool) -> list[Tool]:
    """Return the tools to show, with any compilers that a build may call through `make`.

    The later tools come first on the PATH.
    """
    is_on_path = (shutil.which(name) or "").startswith(tuple(path))
    named = None if is_on_path else tool_named(name)
    compilers = toolchains() if is_build or name in ("cargo", "go") else []
    return [*filter(None, [named]), *compilers]


def _binding(mounts: Sequence[Mount]) -> list[str]:
    return [
        word
        for mount in mounts
        for word in ("--bind" if mount.writable else "--ro-bind", mount.source, mount.inside)
    ]


def _bubblewrap() -> str:
    if sys.platform != "linux":
        raise NoSandbox("the sandbox needs Linux; use a Linux machine, or a virtual one")
    if not (found := shutil.which("bwrap")):
        raise NoSandbox("the sandbox needs bubblewrap; install it: sudo apt install bubblewrap")
    return found


@cache
def _system() -> tuple[list[str], list[Mount]]:
    """Return the options that make the system's links, and the mounts of its other paths."""
    links: list[str] = []
    mounts = []
    settings = (path for name in _SETTINGS for path in sorted(Path("/etc").glob(name)))
    for path in *map(Path, _SYSTEM), *settings:
        if path.is_symlink():
            links += "--symlink", str(path.readlink()), str(path)
        elif path.exists():
            mounts.append(Mount(str(path), str(path)))
    return links, mounts


def _hidden_folders() -> list[str]:
    """Return the folders under /usr in which work is kept, as it often is in a container."""
    here = Path.cwd()
    own = here.is_relative_to("/usr") and not {"bin", "lib", "src"} & {*here.parts[:4]}
    has_programs = here in (Path("/usr"), Path("/usr/local"), Path("/usr/share"))
    folders = ["/usr/src", str(here)] if own and not has_programs else ["/usr/src"]
    return [folder for folder in folders if os.path.isdir(folder)]
