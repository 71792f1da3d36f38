"""Bots that are folders: their settings, their imports, their builds and their hash."""

import shutil
import subprocess
import sys
from dataclasses import astuple

import pytest

from arena import View
from arena.game.errors import BadInput, Unavailable
from arena.players import write_starter_project
from arena.players.runner import views
from arena.players.sources.arguments import parse_bot, parse_bots
from tests.players.projects import PACKAGE, commit, first_move, identity, prepared, write

BUILT = {
    "arena.toml": 'command = "sh out/bot"\nbuild = "mkdir -p out && cp bot.sh out/bot"',
    "bot.sh": "read turn; echo '{\"open\": [[1, 1]]}'",
    ".gitignore": "out\n*.log",
}


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


@pytest.mark.parametrize("inside", ["", "src/"])
def test_two_versions_each_use_their_own_data_and_package(programs, monkeypatch, inside):
    files = {name.replace("solver/", f"{inside}solver/"): text for name, text in PACKAGE.items()}
    write(programs, "old", files)
    write(programs, "new", files | {"data.txt": "3", f"{inside}solver/numbers.py": "Y = 0"})
    installed = write(programs, "installed", PACKAGE | {"solver/__init__.py": "1 / 0"})
    monkeypatch.setenv("PYTHONPATH", str(installed))
    assert (first_move("old"), first_move("new")) == ((1, 2), (3, 0))


def test_an_entry_that_is_only_installed_is_refused(programs):
    programs.write("hollow/arena.toml", 'entry = "arena_bots.exact:move"')
    with pytest.raises(Unavailable, match="not a module of the project"):
        first_move("hollow")


def test_a_folder_needs_no_settings_if_it_holds_a_bot_by_the_usual_name(programs):
    write(programs, "one", {"bot.py": "def move(view): return int(open('x').read()), 0", "x": "2"})
    (write(programs, "two", {"bot": f"#!/bin/sh\n{BUILT['bot.sh']}"}) / "bot").chmod(0o755)
    assert (first_move("one"), first_move("two")) == ((2, 0), (1, 1))


def test_projects_are_named_by_their_settings_or_else_their_folders(programs):
    for folder in "a", "b":
        write(programs, folder, PACKAGE | {"arena.toml": '\ufeffname = "Zoë"\r\nentry = "x"\r\n'})
    write(programs, "c", PACKAGE)
    assert [bot.name for bot in parse_bots(["a", "c/"])] == ["Zoë", "c"]
    assert [bot.name for bot in parse_bots(["a", "./b/"])] == ["a", "b"]


def test_settings_may_be_utf_16_but_a_code_page_is_not_guessed(programs):
    settings = write(programs, "a", PACKAGE) / "arena.toml"
    settings.write_text('name = "Zoë"\r\nentry = "x"\r\n', "utf-16")
    assert parse_bot("a").name == "Zoë"
    settings.write_text('name = "Zoë"\nentry = "x"', "cp1252")
    with pytest.raises(BadInput, match="not UTF-8"):
        parse_bot("a")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('entyr = "bot:move"', "no key `entyr`; did you mean `entry`"),
        ("[bot]\nentry = 'x'", "no key `bot`; the keys are name, entry"),
        ("entry = bot:move", "not TOML: .*line 1"),
        ('entry = "a"\ncommand = "b"', "not both"),
        ('command = "b"\npython = "p"', "`python` goes with `entry`"),
        ('command = "b"\ninclude = "x"', "include: expected array"),
        ('entry = "../bot.py"', "outside the project"),
        ('entry = "a"\ninclude = ["/etc/*"]', "outside the project"),
        ('entry = "python bot"', 'entry is "module:function"'),
        ('command = "\'open"', "cannot read the command"),
        ('name = "alone"', "say how to run it"),
        ("#" * 70_000, "limit of 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_settings_are_explained(programs, text, message):
    programs.write("bad/arena.toml", text)
    with pytest.raises(BadInput, match=message):
        parse_bot("bad")


def test_the_hash_covers_the_files_that_are_the_bots_own(programs):
    settings = {"arena.toml": PACKAGE["arena.toml"] + '\ninclude = ["*.npz"]'}
    folder = write(programs, "bot", PACKAGE | settings | {".gitignore": "*.npz\n*.log"})
    commit(folder)
    changes = {
        "data.txt": True,
        "solver/new.py": True,
        "weights.npz": True,
        "run.log": False,
        "env/pyvenv.cfg": False,
        "env/lib/library.py": False,
        "solver/__pycache__/bot.pyc": False,
        ".pytest_cache/last": False,
        ".DS_Store": False,
    }
    seen = {}
    for name in changes:
        before = identity("bot")
        write(programs, "bot", {name: "9"})
        seen[name] = identity("bot") != before
    assert seen == changes


def test_a_folder_that_git_ignores_whole_is_still_hashed(programs):
    programs.write(".gitignore", "scratch")
    commit(programs.folder)
    write(programs, "scratch/bot", PACKAGE)
    before = identity("scratch/bot")
    programs.write("scratch/bot/data.txt", "2")
    assert identity("scratch/bot") != before


@pytest.mark.slow
def test_the_arenas_own_output_does_not_change_the_hash(programs):
    programs.write("bot.py", "from arena_bots.exact import move")
    before = identity(".")
    files = "--csv", "a.csv", "--markdown", "a.md", "--svg", "a.svg", "--out", "results"
    files += "--html", "site"
    boards = "--level", "easy", "--boards", 30, "--seed", "own"
    programs.write(
        "a.json", programs.run("tournament", ".", "random", *boards, *files, "--json")[0]
    )
    compared, _ = programs.run("compare", ".", ".", *boards, "--markdown", "b.md", "--json", code=3)
    programs.write("b.json", compared)
    programs.run("replay", "results", "--board", 0, "--html", "game.html")
    programs.run("report", "results", "--positions", "positions.npz")
    programs.run("race", "exact", "--races", 1, "--pace", 0, "--records", "records")
    assert identity(".") == before
    again = "tournament", ".", "random", *boards, *files, "--resume"
    assert "Reused 60 saved games" in programs.run(*again)[1]


def test_a_build_runs_only_when_the_files_or_its_output_have_changed(programs):
    folder = write(programs, "bot", BUILT)
    commit(folder)

    def builds():
        notes = []
        return first_move("bot", note=notes.append), len(notes)

    assert builds() == ((1, 1), 1)
    programs.write("bot/run.log", "")
    assert builds() == ((1, 1), 0)
    programs.write("bot/bot.sh", BUILT["bot.sh"].replace("1]", "2]"))
    assert builds() == ((1, 2), 1)
    programs.write("bot/out/bot", "built by hand from something else")
    assert builds() == ((1, 2), 1)
    shutil.rmtree(folder / "out")
    assert builds() == ((1, 2), 1)


def test_what_a_build_writes_outside_a_repository_does_not_unsettle_the_hash(programs):
    write(programs, "bot", BUILT | {"arena.toml": 'command = "sh bot.sh"\nbuild = "echo $$ > out"'})
    assert identity("bot") == identity("bot")


def test_a_program_that_was_built_by_hand_is_hashed_even_if_git_ignores_it(programs):
    commit(write(programs, "bot", BUILT | {"arena.toml": 'command = "java -cp out:lib Bot"'}))
    before = identity("bot")
    programs.write("bot/out/Bot.class", "rebuilt")
    assert identity("bot") != before


def test_a_failed_build_shows_its_output_and_is_tried_again(programs):
    write(programs, "bot", {"arena.toml": 'command = "cat"\nbuild = "echo no semicolon; exit 2"'})
    for _ in range(2):
        with pytest.raises(Unavailable, match=r"cannot build bot: .* code 2.*\n  \| no semicolon"):
            prepared("bot")


def test_a_bots_own_interpreter_needs_no_arena(programs):
    code = """
        import sys
        from arena import View, analyze
        def move(view: View): return int(sys.prefix.endswith(".venv")), len(analyze(view).safe)
    """
    write(programs, "bot", {"arena.toml": 'python = ".venv/bin/python"', "bot.py": code})
    with pytest.raises(Unavailable, match=r"its interpreter \.venv/bin/python is missing"):
        first_move("bot")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bot/.venv"], check=True)
    assert first_move("bot") == (1, 0)


def test_an_interpreter_that_cannot_import_the_arena_still_gives_a_view(programs, monkeypatch):
    programs.write("other/msgspec.py", "raise ImportError('built for another Python')")
    monkeypatch.setenv("PYTHONPATH", str(programs.folder / "other"))
    programs.write("a/bot.py", "from arena import Cell, View\ndef move(v): return v.closed()[6]")
    programs.write("b/bot.py", "from arena import analyze")
    assert first_move("a") == (2, 1)
    with pytest.raises(Unavailable, match=r"arena\.analyze needs minesweeper-arena"):
        first_move("b")


def test_the_stand_in_for_a_view_is_the_same_as_the_real_one():
    real, stand_in = (kind(("01H", "F2H"), 2) for kind in (View, views.View))
    names = {name for name in dir(real) if not name.startswith("_")}
    assert names == {name for name in dir(stand_in) if not name.startswith("_")}
    for name in names - {"array", "from_array", "closed", "number", "neighbours"}:
        assert getattr(real, name) == getattr(stand_in, name)
    assert real.closed() == stand_in.closed()
    for array in real.array(), real.array(one_hot=True):
        made = [kind.from_array(array, 2, turn=3) for kind in (View, views.View)]
        assert astuple(made[0]) == astuple(made[1])
        with pytest.raises(ValueError, match="must be"):
            views.View.from_array(array + 9, 2)
    for cell in (0, 0), (1, 1), (2, 0), (0, 1):
        assert real.number(cell) == stand_in.number(cell)
        assert real.neighbours(cell) == stand_in.neighbours(cell)


@pytest.mark.slow
def test_new_writes_a_project_that_plays(programs):
    programs.run("new", "--project")
    assert "mybot plays by the rules" in programs.run("check", "mybot", "--level", "easy")[0]
    assert "already exists" in programs.run("new", "--project", code=2)[1]


def test_a_new_project_ignores_what_python_writes_and_an_existing_gitignore_is_kept(tmp_path):
    write_starter_project(tmp_path / "new")
    assert "__pycache__/" in (tmp_path / "new/.gitignore").read_text().split()
    (tmp_path / ".gitignore").write_text("mine")
    write_starter_project(tmp_path)
    assert (tmp_path / ".gitignore").read_text() == "mine"
