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
    import shlex

    from arena.players import write_starter_file, write_starter_project, write_wire_client

    if wire and project:
        raise BadInput("give --wire or --project, not both")
    if project:
        path = path or Path("mybot")
        write_starter_project(path)
        steps = [
            f"cd {shlex.quote(str(path))} && arena check .",
            "Commit it to a git repository, change solver/bot.py, and then:",
            "arena compare . git:HEAD --score expected",
        ]
    elif wire:
        path = path or Path("wirebot")
        write_wire_client(path)
        steps = [
            f"cd {shlex.quote(str(path))} && npm install",
            "node client.mjs ws://HOST:PORT/CODE",
        ]
    else:
        path = write_starter_file(path or Path("mybot.py"))
        bot = shlex.quote(str(path))
        steps = [f"arena check {bot}", f"arena compare {bot} random --level easy --score expected"]
    print("\n  ".join([f"Wrote {path}. Next:", *steps]))
