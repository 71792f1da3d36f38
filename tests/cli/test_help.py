"""Help, versions and completion."""

import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from arena.cli.app import app

COMMANDS = [command.callback.__name__ for command in app.registered_commands]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example_and_no_python_type(command):
    result = CliRunner().invoke(app, [*command.split(), "--help"])
    text = re.sub(r"\x1b\[[0-9;]*m", "", result.output)
    assert f"Example: arena {command}" in text
    assert not re.search(r"<(bool|int|float|str|path|list)", text)


def test_version_names_the_package_and_the_protocol(programs):
    assert re.fullmatch(r"minesweeper-arena [\d.]+, protocol 1\n", programs.run("--version")[0])


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("tour", "tournament"),
        ("race --pa", "--pace"),
        ("race --level exp", "expert"),
        ("check exa", "exact"),
    ],
)
def test_the_shell_completes_commands_flags_levels_and_bots(
    programs, monkeypatch, typed, completed
):
    monkeypatch.setenv("_ARENA_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"arena {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert programs.run()[0].split() == [completed]


def test_listing_the_commands_imports_nothing_heavy():
    code = "import sys, arena.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"trio", "urwid", "msgspec", "sqlite3"} & set(loaded)
