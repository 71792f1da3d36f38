"""`arena new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.game import BadInput


def new(
    path: Annotated[
        Path | None,
        Argument(
            help="A .py or .js file to write, or a folder for a project.", show_default="mybot.py"
        ),
    ] = None,
    project: Annotated[
        bool, Option("--project", help="Write a folder with a package and an arena.toml.")
    ] = False,
    wire: Annotated[
        bool, Option("--wire", help="Write a JavaScript client that speaks the wire protocol.")
    ] = False,
) -> None:
    """Write a working starter bot: a Python or JavaScript file, or a project.

    Example: arena new mybot.py
    """
    import os
    import shlex
    import sys
    from importlib.resources import files

    from arena.storage import write_text

    starters = files("bots") / "starters"
    if wire and project:
        raise BadInput("give --wire or --project, not both")
    if project:
        path = path or Path("mybot")
        wanted = {
            path / "arena.toml": starters / "arena.toml",
            path / "solver/__init__.py": starters / "package.py",
            path / "solver/bot.py": starters / "starter.py",
        }
        steps = [
            f"cd {shlex.quote(str(path))} && arena check .",
            "Commit it, change solver/bot.py, and then:",
            "arena compare . git:HEAD --score expected",
        ]
    elif wire:
        path = path or Path("wirebot")
        wanted = {path / source.name: source for source in (starters / "wire").iterdir()}
        steps = [
            f"cd {shlex.quote(str(path))} && npm install",
            "node client.mjs ws://HOST:PORT/CODE",
        ]
    else:
        path = path or Path("mybot.py")
        path = path if path.suffix or not path.name else path.with_suffix(".py")
        if path.suffix not in (".py", ".js", ".mjs"):
            raise BadInput(f"{path}: name a .py file for Python, or a .js file for JavaScript")
        if path.suffix == ".py" and path.stem in {*sys.stdlib_module_names, "arena"}:
            raise BadInput(f"{path} would hide Python's module {path.stem}; pick another name")
        wanted = {path: starters / ("starter.py" if path.suffix == ".py" else "starter.js")}
        bot = shlex.quote(str(path))
        steps = [f"arena check {bot}", f"arena compare {bot} random --level easy --score expected"]

    for target in wanted:
        if os.path.lexists(target):
            raise BadInput(f"{target} already exists; pick another name")
    for target, source in wanted.items():
        write_text(target, source.read_text(encoding="utf-8"), "x")
    print("\n  ".join([f"Wrote {path}. Next:", *steps]))
