"""The commands and code that the docs show work, and their links lead somewhere."""

import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import typer

from arena.cli.app import app
from arena.formats.position import parse_position
from arena.server.store import open_room_store
from arena.storage.directories import solo_directory
from tests.cli.test_tournament import game_rows
from tests.cluster import Cluster
from tests.language_model import HANG_UP, LanguageModel
from tests.players.projects import commit
from tests.programs import PATIENCE
from tests.referee.table import Table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "protocol.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE_ROOM = re.compile(r"ws://[^\s/]+/K7QM3X|\bK7QM3X\b(?!-)")
EXAMPLE_SCHEDULER = "tcp://127.0.0.1:8786"
STAYS = re.compile(r"arena (serve|room|bot|play|watch)\b")


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def examples(page):
    """In order, each Python block and each `arena` command. CI itself runs the install lines."""
    for language, text in blocks(page):
        if language == "python":
            yield text
        elif language == "sh":
            yield from (line for line in text.splitlines() if line.startswith("arena "))


class Newcomer:
    """A shell with `arena` on its path, a server, a room, a language model and one solo game."""

    def __init__(self, programs, monkeypatch, language_model):
        self.programs = programs
        monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("BROWSER", "true")
        monkeypatch.setenv("ARENA_SERVER", programs.serve("--ladder", "easy")[1])
        monkeypatch.setenv("OPENAI_BASE_URL", language_model.address)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        self.room = programs.start("room").stdout.readline().strip()
        table = Table()
        with open_room_store(solo_directory()) as table.store:
            player = table.solo(level="expert")
            player.open((3, 3))
            player.explode()

    def follow(self, example):
        if "\n" in example:
            name = re.match(r"(?:# (\S+\.py)\n)?", example)[1] or "example.py"
            example = f"python {self.programs.write(name, example)}"
        command = EXAMPLE_ROOM.sub(self.room, example.partition(" #")[0])
        if command.startswith("arena serve"):
            command = re.sub(r" --(host|port) \S+", "", command) + " --host 127.0.0.1 --port 0"
        if "--browser" in command:
            command += " --server ''"  # With the shell's server, it would end at once.
        if STAYS.match(command):
            self.start_and_interrupt(command)
        else:
            options = {"cwd": self.programs.folder, "timeout": 5 * PATIENCE, "text": True}
            done = subprocess.run(["bash", "-c", command], input="", capture_output=True, **options)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"

    def start_and_interrupt(self, command):
        screen, theirs = pty.openpty()
        terminal = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        with subprocess.Popen(
            f"exec {command}", shell=True, cwd=self.programs.folder, **terminal
        ) as run:
            os.close(theirs)
            shown = os.read(screen, 65_536)
            run.send_signal(signal.SIGINT)
            with os.fdopen(screen, "rb", 0) as rest, suppress(OSError):
                while select.select([rest], [], [], PATIENCE)[0] and (data := rest.read(65_536)):
                    shown += data
                run.kill()  # Reached only if it hangs, or where an ended terminal reads as empty.
        assert run.returncode == 130, f"{command}\n{shown.decode()}"


@pytest.fixture
def language_model():
    with LanguageModel() as stand_in:
        yield stand_in


@pytest.fixture
def newcomer(programs, monkeypatch, language_model):
    return Newcomer(programs, monkeypatch, language_model)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, newcomer):
    for example in examples(page):
        if EXAMPLE_SCHEDULER not in example and "sb3_contrib" not in example:
            newcomer.follow(example)


@pytest.mark.torch
def test_the_stable_baselines_example_runs(newcomer):
    (example,) = (text for page in PAGES for text in examples(page) if "sb3_contrib" in text)
    (policy,) = (text for kind, text in blocks(ROOT / "docs/research.md") if kind == "py")
    ranking = "report = arena.run_tournament([policy, 'exact'], boards=5, jobs=1, **RULES)"
    check = "assert not report.first_faults, report"
    trained = example.replace("300_000", "5000")
    newcomer.follow("\n".join([trained, policy, "import arena", ranking, check]))


@pytest.mark.dask
def test_the_cluster_example_runs(programs, newcomer):
    (example,) = (text for page in PAGES for text in examples(page) if EXAMPLE_SCHEDULER in text)
    with Cluster(programs.folder / "cluster") as cluster:
        cluster.add_worker()
        newcomer.follow(example.replace(EXAMPLE_SCHEDULER, cluster.address))


@pytest.mark.slow
def test_the_ci_job_passes_an_unchanged_bot(programs, newcomer, monkeypatch):
    monkeypatch.setenv("GITHUB_SHA", "0123abc")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    (workflow,) = (text for kind, text in blocks(ROOT / "docs/improving.md") if kind == "yaml")
    steps = re.findall(r"run: (?:>-\s+)?(arena .*?)\n +- ", workflow, re.DOTALL)
    newcomer.follow("arena new . --project")
    commit(programs.folder)
    programs.write("README.md", "A change that alters no move.")
    commit(programs.folder)
    (step,) = steps
    newcomer.follow(" ".join(step.split()))
    verdict = r"PASS: .* is no more than 1 point worse than .*HEAD\^1"
    assert re.search(verdict, (programs.folder / "summary.md").read_text())


@pytest.fixture
def agent(newcomer):
    """The command that plays the manual's language-model bot, without its BOT."""
    code, play = [text for page in PAGES for text in examples(page) if "agent.py" in text][:2]
    newcomer.follow(code)
    return [*shlex.split(play)[3:], "--jobs", 1, "--seed", 1, "--csv", "games.csv"]


@pytest.mark.slow
def test_the_language_model_bot_loses_no_game_to_an_outage(programs, agent, language_model):
    language_model.mishaps += [429, 500, HANG_UP, None, "I pass.", "99,99"]
    language_model.answers_left = 45
    said = programs.run("tournament", "a=agent.py patience=8", *agent, code=4)[1]
    assert "a cannot play for now: no answer in 8 seconds" in said
    (before,) = programs.json("report", "agent")["standings"]
    assert (before["faults"], before["played"] > 0) == (0, True)
    language_model.answers_left = 10_000
    programs.run("tournament", "a=agent.py patience=8", *agent, "--resume")
    turns = [int(row["turns"]) for row in game_rows(programs, "games.csv")]
    assert 10_000 - language_model.answers_left == sum(turns[before["played"] :])


@pytest.mark.slow
def test_the_language_model_bots_own_bad_answers_are_a_fault(programs, agent, language_model):
    language_model.mishaps += [None] * 4
    assert programs.json("tournament", "agent.py", *agent)["standings"][0]["faults"] == 1


def test_the_manual_shows_the_search_bot_as_it_is():
    source = (ROOT / "bots/arena_bots/search.py").read_text()
    assert ("python", f"# searcher.py\n{source}") in blocks(ROOT / "docs/improving.md")


def test_the_example_position_reads():
    ((_, text),) = blocks(ROOT / "docs/formats.md")
    assert parse_position(text).rows[3] == "HHFHH"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_architecture_lists_the_layers_in_the_order_that_is_checked():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (layers,) = (one["layers"] for one in settings["contracts"] if one["type"] == "layers")
    _, listed = blocks(ROOT / "docs/architecture.md")[0]
    assert [line.split()[0] for line in listed.splitlines()] == layers


def test_the_readme_lists_every_page():
    assert all(f"]({page.relative_to(ROOT)})" in PAGES[0].read_text() for page in PAGES[1:])


def test_every_flag_that_the_docs_name_exists():
    commands = typer.main.get_command(app).commands.values()
    flags = {
        flag
        for command in commands
        for part in command.params
        for flag in part.opts + part.secondary_opts
    }
    others = {
        "--add",
        "--extra",
        "--global",
        "--rounds",
        "--nworkers",
        "--security-opt",
        "--help",
        "--install-completion",
    }
    named = {
        flag
        for page in PAGES
        if page.name != "changelog.md"  # It names the flags that are gone, too.
        for flag in re.findall(r"(?<=[ `])--[a-z][a-z-]*[a-z]\b(?!-)", page.read_text())
    }
    assert named - flags - others == set()
