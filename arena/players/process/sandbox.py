"""Confine a program with bubblewrap: it sees the system, Python and what is mounted for it."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.game import Unavailable, harmless
from arena.players.identity.libraries import arena_folders
from arena.players.process.environment import ONE_THREAD, REPEATABLE
from arena.players.process.process_tree import Program

BOT_FOLDER = "/bot"
MAX_TASKS = 256  # Processes and threads. A JVM starts about one for each core, and twenty more.
SCRATCH_MB = 64  # Each of /tmp and /dev/shm.
_FILE_MB = 1024  # The largest file that a build may write.

_SYSTEM = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"
_SYSTEM_PATH = "/usr/local/bin", "/usr/bin", "/bin"
# What programs need from /etc in order to start. The rest may hold secrets.
_SETTINGS = "alternatives", "ld.so.cache", "java", "java-*", "perl", "R", "mono"
# The parts of an installation. Its folder may also be someone's home or project.
_INSTALLED = "bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg"
_ISOLATION = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
    "--hostname", "sandbox", "--new-session", "--die-with-parent",
    "--proc", "/proc", "--dev", "/dev",
    "--size", str(SCRATCH_MB * 2**20), "--tmpfs", "/tmp",
    "--size", str(SCRATCH_MB * 2**20), "--tmpfs", "/dev/shm",
)  # fmt: skip
# --die-with-parent follows the thread that started bwrap, and ours come and go. A shell lasts.
_PARENT = "/bin/sh", "-c", '"$@"; exit $?', "arena-sandbox"


class NoSandbox(Unavailable):
    """No bot can be confined on this machine. The text has the remedy."""


class Mount(NamedTuple):
    """A file or a folder of ours, and where the sandbox shows it."""

    source: str
    inside: str
    writable: bool = False


def confine(
    command: Sequence[str], mounts: Sequence[Mount], directory: str, memory_mb: int, tool: str = ""
) -> Program:
    """`command`, to be run in `directory` of a sandbox.

    If `tool`, by default the command's program, is a name on our PATH, its installation is shown.
    """
    path, shown = [str(Path(sys.executable).parent), *_SYSTEM_PATH], _python()
    tool = tool or command[0]
    if "/" not in tool and (found := shutil.which(tool)):
        program = Path(found).resolve()
        if program.parent.name == "bin" and not found.startswith((*_SYSTEM_PATH, *path)):
            path.insert(0, str(program.parent))
            shown = [*shown, *installation(program)]

    hidden = _hidden_folders()
    words = [*_PARENT, _bubblewrap(), *_ISOLATION, *_system()]
    for folder in hidden:
        words += "--tmpfs", folder
    for mount in dict.fromkeys([*shown, *mounts]):
        words += "--bind" if mount.writable else "--ro-bind", mount.source, mount.inside
    words += "--dir", directory, "--chdir", directory
    for folder in *hidden, "/dev", "/":
        words += "--remount-ro", folder
    limits = "prlimit", f"--nproc={MAX_TASKS}", f"--fsize={_FILE_MB * 2**20}", "--core=0"
    # It is bwrap that gets this environment, since the bot can read bwrap's.
    environment = {"PATH": ":".join(path), "HOME": "/tmp", "LANG": "C.UTF-8"}
    if site.ENABLE_USER_SITE and os.path.isdir(site.getusersitepackages()):
        environment["PYTHONUSERBASE"] = site.getuserbase()
    environment |= ONE_THREAD | REPEATABLE
    words += "--", *limits, "--", *command
    shared = tuple(mount.source for mount in shown if mount.source == mount.inside)
    return Program(words, environment, directory="/", memory_mb=memory_mb, shown=shared)


def installation(program: Path) -> list[Mount]:
    """What a program in a `bin` folder was installed with, unless it is part of the system."""
    programs = [program, program.resolve()]
    return [
        mount for one in programs if one.parent.name == "bin" for mount in _parts(one.parents[1])
    ]


@cache
def require_sandbox() -> None:
    """Raise `NoSandbox` unless Python really starts in one."""
    program = confine([sys.executable, "-S", "-c", ""], [], "/tmp", 0)
    probe = subprocess.run(
        program.command, env=program.environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    if probe.returncode:
        said = probe.stderr.decode(errors="replace").strip()
        remedy = (
            "It needs bubblewrap 0.8 or later, and leave to make user namespaces. On Ubuntu 24.04 "
            "run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; give Docker "
            "`--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
            "--security-opt systempaths=unconfined`."
        )
        raise NoSandbox(f"the sandbox cannot start here: {harmless(said)}\n{remedy}")


def _bubblewrap() -> str:
    if sys.platform != "linux":
        raise NoSandbox("the sandbox needs Linux; use a Linux machine, or a virtual one")
    if not (found := shutil.which("bwrap")):
        raise NoSandbox("the sandbox needs bubblewrap; install it: sudo apt install bubblewrap")
    return found


@cache
def _system() -> list[str]:
    words: list[str] = []
    settings = (path for name in _SETTINGS for path in sorted(Path("/etc").glob(name)))
    for path in *map(Path, _SYSTEM), *settings:
        if path.is_symlink():
            words += "--symlink", str(path.readlink()), str(path)
        elif path.exists():
            words += "--ro-bind", str(path), str(path)
    return words


def _hidden_folders() -> list[str]:
    """Where work is kept under /usr, as a container's often is."""
    here = Path.cwd()
    own = here.is_relative_to("/usr") and not {"bin", "lib", "src"} & {*here.parts[:4]}
    has_programs = here in (Path("/usr"), Path("/usr/local"), Path("/usr/share"))
    folders = ["/usr/src", str(here)] if own and not has_programs else ["/usr/src"]
    return [folder for folder in folders if os.path.isdir(folder)]


def _python() -> list[Mount]:
    """Our interpreter, its libraries, and our packages, but not the checkout that they are in."""
    folders = list(map(str, arena_folders()))
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    packages = [Mount(folder, folder) for folder in folders if os.path.isdir(folder)]
    prefixes = [*_parts(Path(sys.base_prefix)), *_parts(Path(sys.prefix))]
    return [*prefixes, *installation(Path(sys.executable)), *packages]


def _parts(prefix: Path) -> list[Mount]:
    if str(prefix) in ("/", "/usr", "/usr/local"):
        return []
    paths = [str(prefix / name) for name in _INSTALLED]
    return [Mount(path, path) for path in paths if os.path.lexists(path)]
