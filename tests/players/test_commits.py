"""`git:REV`: a bot as it was at a commit."""

import subprocess
import sys

import pytest

from arena.game.errors import BadInput
from arena.players.sources.arguments import parse_bots
from tests.players.projects import (
    C_BOT,
    JAVA_BOT,
    PACKAGE,
    commit,
    first_move,
    git,
    identity,
    prepared,
    write,
)


@pytest.fixture
def repository(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)
    write(programs, "bots/mine", PACKAGE | {"lone.py": "from solver.bot import move"})
    commit(programs.folder)
    monkeypatch.chdir("bots/mine")
    return programs.folder


def test_a_commit_plays_with_its_own_files_and_leaves_ours_alone(programs, repository):
    unchanged = identity(".")
    write(programs, "bots/mine", {"data.txt": "3", "solver/numbers.py": "Y = 0"})
    git(repository, "add", "bots/mine/data.txt")
    index = (repository / ".git/index").read_bytes()
    assert first_move(".") == (3, 0)
    for typed in "git:HEAD", "git:HEAD:bots/mine", "git:HEAD:lone.py":
        assert first_move(typed) == (1, 2)
    assert first_move("git:HEAD x=0") == (0, 2)
    assert identity("git:HEAD") == unchanged != identity(".")
    assert (repository / ".git/index").read_bytes() == index
    assert git(repository, "status", "--short").split()[::2] == ["M", "M"]
    assert [bot.name for bot in parse_bots([".", "git:HEAD"])] == ["mine", "mine@HEAD"]


def test_included_files_come_from_the_work_tree_and_that_is_said(programs, repository):
    settings = PACKAGE["arena.toml"] + '\ninclude = ["*.txt", "solver/*.py"]'
    write(programs, "bots/mine", {"arena.toml": settings, ".gitignore": "data.txt"})
    git(repository, "rm", "-q", "--cached", "bots/mine/data.txt")
    commit(repository)
    for x in 2, 3:
        notes = []
        write(programs, "bots/mine", {"data.txt": str(x), "solver/numbers.py": "Y = 0"})
        assert first_move("git:HEAD", note=notes.append) == (x, 2)
        assert notes == ["git:HEAD takes data.txt from the work tree."]


def test_a_checkout_that_a_bot_has_changed_is_made_again(repository):
    with open(f"{prepared('git:HEAD').code.folder}/data.txt", "w") as file:  # noqa: PTH123
        file.write("3")
    assert first_move("git:HEAD") == (1, 2)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("git:nonesuch", "git knows no revision nonesuch"),
        ("git:--help", "git knows no revision --help"),
        ("git:", "name a revision"),
        ("git:HEAD:new.py", "has no new.py; commit it first"),
        ("git:HEAD:..", "holds no arena.toml"),
    ],
)
def test_a_wrong_revision_or_path_is_explained(repository, typed, message):
    with pytest.raises(BadInput, match=message):
        prepared(typed)


def test_a_shallow_clone_and_no_repository_are_explained(repository, monkeypatch, tmp_path_factory):
    git(repository, "commit", "--allow-empty", "-qm", "Again")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    monkeypatch.chdir(elsewhere)
    with pytest.raises(BadInput, match="needs a git repository"):
        prepared("git:HEAD")
    git(elsewhere, "clone", "-q", "--depth", "1", f"file://{repository}", ".")
    with pytest.raises(BadInput, match=r"shallow.*fetch-depth"):
        prepared("git:HEAD^1")


def outcomes(programs, *verdict_flags, code):
    boards = "--level", "easy", "--seed", "commits", "--boards", 200, "--score", "expected"
    return programs.json("compare", ".", "git:HEAD", *boards, *verdict_flags, code=code)


@pytest.mark.slow
@pytest.mark.parametrize("own_interpreter", [False, True])
def test_a_python_project_compares_against_its_last_commit(programs, own_interpreter):
    code = """
        from arena import analyze
        from solver import mode
        def move(view):
            return analyze(view).safe or analyze(view).safest if mode.read() == "good" else []
    """
    settings = 'entry = "solver.bot:move"'
    if own_interpreter:
        venv = [sys.executable, "-m", "venv", "--without-pip", programs.folder / ".venv"]
        subprocess.run(venv, check=True)
        settings += '\npython = ".venv/bin/python"'
        code += "    import sys; assert sys.prefix.endswith('.venv')"
    files = {"arena.toml": settings, "solver/bot.py": code, ".gitignore": ".venv"}
    reader = "def read(): return open('mode.txt').read()"
    commit(write(programs, ".", files | {"solver/mode.py": reader, "mode.txt": "good"}))
    assert outcomes(programs, "--no-worse-than", 20, code=0)["differed"] == 0
    programs.write("mode.txt", "bad")
    assert outcomes(programs, "--no-worse-than", 20, code=1)["verdict"] == "fail"


@pytest.mark.java
@pytest.mark.parametrize(
    ("files", "source"), [(C_BOT, "bot.c"), (JAVA_BOT, "Bot.java")], ids=["c", "java"]
)
def test_a_built_project_compares_against_its_last_commit(programs, files, source):
    commit(write(programs, ".", files))
    assert outcomes(programs, "--no-worse-than", 20, "--out", "results", code=0)["differed"] == 0
    edited = files[source].replace("FIRST 1", "FIRST 0").replace("FIRST = 1", "FIRST = 0")
    programs.write(source, edited)
    report = outcomes(programs, "--no-worse-than", 20, "--out", "results", code=0)
    assert report["differed"] == report["boards"]
