"""The command line, the folder and the environment that start a bot or its build."""

import json
import os
import shlex
import sys
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.game import MEMORY_MB, Allowance, BadInput, Unavailable, harmless
from arena.players.identity.hashing import covered_files, script_sources
from arena.players.process.environment import bot_environment
from arena.players.process.process_tree import Program
from arena.players.process.sandbox import BOT_FOLDER, Mount, confine, installation
from arena.players.sources.parameters import as_keywords, as_words
from arena.players.sources.project import Project, reaches_outside
from arena.players.sources.project_files import is_environment
from arena.players.sources.spec import BotKind, BotSpec

_RUNNER = str(Path(__file__).parents[1] / "runner")
_OWN_ENVIRONMENT = "/venv"  # Where the sandbox shows a project's virtual environment.


def bot_program(bot: BotSpec, allowance: Allowance) -> Program:
    if bot.project:
        return _project_program(bot, bot.project, allowance)
    command = [sys.executable, _RUNNER] if bot.is_python else list(bot.target)
    if not allowance.sandbox:
        return Program(command, bot_environment(), None, allowance.memory_mb)
    if bot.kind is BotKind.FILE:
        sources = script_sources(Path(bot.target[0])).items()
        mounts = [Mount(str(path), f"{BOT_FOLDER}/{name}") for name, path in sources]
        return confine(command, mounts, BOT_FOLDER, allowance.memory_mb)
    mounts = [Mount(str(path), str(path)) for path in covered_files(bot)]
    if bot.kind is BotKind.COMMAND and os.path.isabs(command[0]):  # noqa: PTH117
        mounts = installation(Path(command[0])) + mounts
    return confine(command, mounts, str(Path.cwd()), allowance.memory_mb)


def build_program(project: Project, allowance: Allowance) -> Program:
    command = ["/bin/sh", "-c", project.settings.build]
    if not allowance.sandbox:
        return Program(command, bot_environment(), project.folder, None)
    mounts = [Mount(project.folder, BOT_FOLDER, writable=True)]
    tool = (project.settings.build.split() or [""])[0]
    return confine(command, mounts, BOT_FOLDER, max(allowance.memory_mb, MEMORY_MB), tool)


def what_to_load(bot: BotSpec, *, confined: bool) -> dict[str, Any]:
    """The arguments of the runner's `load`."""
    arguments = {"target": bot.target[0], "parameters": as_keywords(bot.parameters)}
    if bot.project:
        folder = BOT_FOLDER if confined else bot.project.folder
        return arguments | {"target": bot.project.settings.entry, "project": folder}
    if bot.kind is BotKind.FILE and confined:
        return arguments | {"target": f"{BOT_FOLDER}/{Path(bot.target[0]).name}"}
    return arguments | {"pickle": b64encode(bot.pickle).decode()}


def runner_greeting(bot: BotSpec, *, confined: bool) -> bytes:
    """The runner's first line: what to load, and where our packages are in case it lacks them."""
    specs = filter(None, map(find_spec, ["arena", "arena_bots", "msgspec"]))
    lent = {spec.name: str(Path(spec.origin).parents[1]) for spec in specs if spec.origin}
    request = what_to_load(bot, confined=confined) | {"lent": lent}
    return json.dumps(request, default=str).encode() + b"\n"


def _project_program(bot: BotSpec, project: Project, allowance: Allowance) -> Program:
    settings = project.settings
    if settings.entry:
        first, *rest = settings.python or sys.executable, _RUNNER
    else:
        first, *rest = *shlex.split(settings.command), *as_words(bot.parameters)
    # A commit or a copy has no virtual environment, unless its build made one.
    at_home = "/" in first and not os.path.lexists(Path(project.folder, first))
    own = Path(project.home, os.path.expanduser(first))  # noqa: PTH111
    borrowed = at_home and (bool(settings.python) or is_environment(own.parent.parent))
    if borrowed and not os.path.lexists(own):
        raise Unavailable(
            f"cannot start {bot.name}: its interpreter {harmless(first)} is missing from "
            f"{project.home}; make it, or take `python` out of arena.toml"
        )
    # Otherwise `python -m solver` would find an installed solver before the one in src/.
    has_sources = bool(settings.command) and os.path.isdir(Path(project.folder, "src"))

    if not allowance.sandbox:
        environment = bot_environment()
        if has_sources:
            path = [f"{project.folder}/src", environment.get("PYTHONPATH")]
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, path))
        command = [str(own) if borrowed else first, *rest]
        return Program(command, environment, project.folder, allowance.memory_mb)

    mounts = [Mount(project.folder, BOT_FOLDER)]
    if borrowed or (settings.python and reaches_outside(first) and not first.startswith("/usr/")):
        root = own.parent.parent.resolve()
        if not (root.is_relative_to(Path(project.home).resolve()) and is_environment(root)):
            raise BadInput(
                f"in the sandbox, {bot.name}'s interpreter must be the system's or a virtual "
                f"environment inside the project, and {harmless(first)} is neither"
            )
        mounts.append(Mount(str(root), _OWN_ENVIRONMENT))
        first = f"{_OWN_ENVIRONMENT}/{own.parent.name}/{own.name}"
    program = confine([first, *rest], mounts, BOT_FOLDER, allowance.memory_mb)
    if has_sources:
        program.environment["PYTHONPATH"] = f"{BOT_FOLDER}/src"
    return program
