"""The command line, the folder and the environment that start a bot or its build."""

import json
import os
import sys
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.game import MEMORY_MB, Allowance, BadInput, Unavailable, harmless
from arena.players.process.environment import bot_environment
from arena.players.process.mounts import Mount, installation
from arena.players.process.process_tree import Program
from arena.players.process.sandbox import BOT_FOLDER, confine
from arena.players.sources.parameters import as_keywords
from arena.players.sources.project import Project, reaches_outside
from arena.players.sources.project_files import is_environment
from arena.players.sources.spec import BotKind, BotSpec

_RUNNER = str(Path(__file__).parents[1] / "runner")
_OWN_ENVIRONMENT = "/venv"  # Where the sandbox shows a project's virtual environment.


def bot_program(bot: BotSpec, allowance: Allowance) -> Program:
    code = bot.code
    if code.project:
        program = _project_program(bot, code.project, allowance)
        return program._replace(is_entry=bot.kind is BotKind.ENTRY)
    command = _without_crash_logs(code.command) or [sys.executable, _RUNNER]
    if not allowance.sandbox:
        return Program(command, bot_environment(), None, allowance.memory_mb)
    directory = BOT_FOLDER if code.beside else str(Path.cwd())
    places = {os.path.normpath(Path(directory, name)): Path(name) for name in code.named}
    places |= {f"{BOT_FOLDER}/{name}": path for name, path in code.own_files.items()}
    mounts = [Mount(str(path.absolute()), inside) for inside, path in places.items()]
    if code.command and os.path.isabs(command[0]):  # noqa: PTH117
        mounts = installation(Path(command[0])) + mounts
    return confine(command, mounts, directory, allowance.memory_mb)


def build_program(project: Project) -> Program:
    command = ["/bin/sh", "-c", project.settings.build]
    return Program(command, bot_environment(), project.folder, None)


def confined_build_program(
    project: Project, allowance: Allowance, scratch: Path, withheld: tuple[str, ...]
) -> Program:
    """Return a confined build. Its /tmp is `scratch`, on disk, since a compiler needs the space."""
    places = {BOT_FOLDER: project.folder, "/tmp": str(scratch)}
    return confine(
        build_program(project).command,
        [Mount(source, inside, writable=True) for inside, source in places.items()],
        BOT_FOLDER,
        max(allowance.memory_mb, MEMORY_MB),
        build_tool=(project.settings.build.split() or [""])[0],
        withheld=withheld,
    )


def what_to_load(bot: BotSpec, *, confined: bool) -> dict[str, Any]:
    """Return the arguments of the runner's `load`."""
    code = bot.code
    arguments = {"target": code.entry, "parameters": as_keywords(bot.parameters)}
    if code.project:
        return arguments | {"project": BOT_FOLDER if confined else code.project.folder}
    if code.beside and confined:
        return arguments | {"target": f"{BOT_FOLDER}/{Path(code.entry).name}"}
    return arguments | {"pickle": b64encode(code.pickle).decode()}


def runner_greeting(bot: BotSpec, *, confined: bool) -> bytes:
    """Return the runner's first line, which says what to load.

    It also says where our packages are, in case the bot's interpreter lacks them.
    """
    specs = filter(None, map(find_spec, ["arena", "arena_bots", "msgspec"]))
    lent = {spec.name: str(Path(spec.origin).parents[1]) for spec in specs if spec.origin}
    request = what_to_load(bot, confined=confined) | {"lent": lent}
    return json.dumps(request, default=str).encode() + b"\n"


def _without_crash_logs(command: tuple[str, ...]) -> list[str]:
    """Stop a JVM from leaving a log in its working directory each time it runs out of memory."""
    if command and Path(command[0]).name == "java":
        return [command[0], f"-XX:ErrorFile={os.devnull}", *command[1:]]
    return list(command)


def _project_program(bot: BotSpec, project: Project, allowance: Allowance) -> Program:
    settings = project.settings
    first, *rest = _without_crash_logs(bot.code.command) or [
        settings.python or sys.executable,
        _RUNNER,
    ]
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
    command = [first, *rest]
    program = confine(command, mounts, BOT_FOLDER, allowance.memory_mb, withheld=bot.withheld)
    if has_sources:
        program.environment["PYTHONPATH"] = f"{BOT_FOLDER}/src"
    return program
