"""`git:REV`: a bot as it was at a commit."""

import subprocess
import sys

import pytest

from arena.game.errors import BadInput, Unavailable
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

LOCAL = "-c", "protocol.file.allow=always"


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


def with_a_submodule(programs):
    """A clone of a project whose `lib` is a submodule, which is not yet checked out."""
    library = write(programs, "library", {"knob.py": "X = 1"})
    commit(library)
    origin = write(
        programs, "origin", {"bot.py": "from lib.knob import X\nmove = lambda v: (X, 0)"}
    )
    git(origin, "init", "-q")
    git(origin, *LOCAL, "submodule", "add", "-q", f"file://{library}", "lib")
    commit(origin)
    programs.write("origin/lib/knob.py", "X = 2")
    commit(origin / "lib")
    git(library, "pull", "-q", str(origin / "lib"))
    commit(origin)
    git(programs.folder, "clone", "-q", "origin", "clone")
    return programs.folder / "clone"


def test_a_commit_without_its_submodule_is_refused_and_not_cached(programs, monkeypatch):
    monkeypatch.chdir(clone := with_a_submodule(programs))
    with pytest.raises(Unavailable, match="git submodule update --init"):
        prepared("git:HEAD")
    git(clone, *LOCAL, "submodule", "update", "-q", "--init", "--depth", "1")
    assert first_move("git:HEAD") == (2, 0)
    with pytest.raises(Unavailable, match=r"submodule .*lib lacks its commit .* shallow"):
        prepared("git:HEAD^1")


def test_a_link_into_the_work_tree_reads_the_commits_own_file(programs, repository):
    programs.write("real.txt", "1")
    data = repository / "bots/mine/data.txt"
    data.unlink()
    data.symlink_to(repository / "real.txt")
    commit(repository)
    programs.write("real.txt", "3")
    assert (first_move("."), first_move("git:HEAD")) == ((3, 2), (1, 2))
    git(repository, "rm", "-qf", "--cached", "real.txt")
    git(repository, "commit", "-qm", "Forget the file")
    with pytest.raises(BadInput, match=r"data\.txt links to a file in the work tree"):
        prepared("git:HEAD")


def test_a_commit_with_only_a_pointer_to_a_large_file_is_refused(programs, repository):
    programs.write("bots/mine/data.txt", "version https://git-lfs.github.com/spec/v1\noid sha256:0")
    commit(repository)
    with pytest.raises(Unavailable, match=r"data\.txt is only a Git LFS pointer"):
        prepared("git:HEAD")


@pytest.mark.parametrize("typed", [".", "git:HEAD"])
def test_a_repository_that_git_refuses_is_not_taken_for_none(repository, monkeypatch, typed):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    with pytest.raises(BadInput, match=r"(?s)git refuses to read .*safe\.directory"):
        prepared(typed)


@pytest.mark.slow
def test_a_saved_report_names_the_commit_and_not_the_moving_head(programs):
    commit(write(programs, ".", {"bot.py": "def move(view): return []", ".gitignore": "out"}))
    head = git(programs.folder, "rev-parse", "HEAD")[:12]
    programs.run(
        "tournament", "git:HEAD", "exact", "--level", "easy", "--boards", 5, "--out", "out"
    )
    report = programs.run("report", "out")[0]
    assert f"@HEAD is the commit {head}." in report
    assert f"arena check git:{head} " in report
