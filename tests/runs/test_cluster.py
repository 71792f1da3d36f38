"""Tournaments on a real Dask scheduler and workers, on loopback."""

import platform
import shutil
import sys
from pathlib import Path

import pytest

import arena
from arena.game.errors import BadInput, Unavailable
from arena.runs.pools.cluster import cluster_pool
from tests.cli.test_tournament import game_rows
from tests.cluster import Cluster
from tests.players.projects import commit, write
from tests.programs import eventually

BOARDS = "--level", "intermediate", "--seed", "dask"


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path / "cluster") as running:
        yield running


@pytest.mark.dask
def test_games_match_a_local_run_even_when_a_worker_is_killed(programs, cluster):
    programs.write("src/parts/choice.py", "from arena_bots.exact import move")
    played = programs.folder / "played"
    shipped = f"""
        from parts import choice
        def move(view):
            if view.turn == 1:
                print(view.seed, file=open({str(played)!r}, "a"), flush=True)
            return choice.move(view)
    """
    programs.write("src/bot.py", shipped)
    doomed, _ = cluster.add_worker(), cluster.add_worker()
    command = "tournament", "src/bot.py", "constraint", *BOARDS, "--boards", 600
    command += "--score", "expected"

    remote = programs.start(*command, "--csv", "remote.csv", "--scheduler", cluster.address)
    eventually(lambda: played.exists() and len(played.read_text().split()) > 60)
    doomed.kill()
    assert remote.poll() is None
    assert remote.wait() == 0, remote.stderr.read()

    programs.run(*command, "--csv", "local.csv")
    assert game_rows(programs, "remote.csv") == game_rows(programs, "local.csv")
    programs.run("compare", "exact", "random", *BOARDS, "--scheduler", cluster.address)


@pytest.mark.dask
def test_a_new_worker_compiles_the_engine_before_any_clock_runs(programs, cluster):
    cluster.add_worker(NUMBA_CACHE_DIR=str(programs.folder / "empty"))
    command = "tournament", "search work=1", "--level", "16x16/60", "--boards", 6, "--seed", 1
    command += "--startup-time", 1, "--move-time", 2
    report = programs.json(*command, "--csv", "remote.csv", "--scheduler", cluster.address)
    assert report["first_faults"] == []
    assert list((programs.folder / "empty").rglob("checksum"))
    programs.run(*command, "--csv", "local.csv")
    assert game_rows(programs, "remote.csv") == game_rows(programs, "local.csv")


@pytest.mark.dask
def test_a_command_that_a_worker_lacks_is_explained(programs, cluster):
    cluster.add_worker()
    programs.write("only-here", "#!/bin/sh\ncat")
    (programs.folder / "only-here").chmod(0o755)
    _, err = programs.run("tournament", "./only-here", "--scheduler", cluster.address, code=4)
    assert "has no program ./only-here" in err


@pytest.mark.dask
def test_a_worker_with_another_version_is_explained(programs, cluster):
    metadata = "Name: minesweeper-arena\nVersion: 0.1\n"
    programs.write("old/minesweeper_arena-0.1.dist-info/METADATA", metadata)
    cluster.add_worker(PYTHONPATH=str(programs.folder / "old"))
    _, err = programs.run("tournament", "exact", "--scheduler", cluster.address, code=4)
    assert "but has 0.1; install it there" in err


@pytest.mark.dask
def test_a_worker_with_other_code_or_another_python_is_explained(programs, cluster, monkeypatch):
    copy = shutil.copytree(Path(arena.__file__).parent, programs.folder / "other/arena")
    (copy / "game/patched.py").write_text("")
    cluster.add_worker(PYTHONPATH=str(copy.parent))
    with pytest.raises(Unavailable, match="has other code for minesweeper-arena"):
        arena.run_tournament(["exact"], scheduler=cluster.address)
    monkeypatch.setattr(platform, "python_version_tuple", lambda: ("3", "99", "0"))
    with pytest.raises(Unavailable, match=r"runs Python 3\.\d+, and this is Python 3\.99"):
        arena.run_tournament(["exact"], scheduler=cluster.address)


@pytest.mark.dask
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.bubblewrap)])
def test_projects_commits_and_functions_are_shipped(programs, cluster, monkeypatch, sandbox):
    code = f"""
        from arena_bots import exact
        assert __file__.startswith("/bot/") == {sandbox}
        def move(view, turns=0):
            return exact.move(view) if view.turn < int(open("built").read()) + turns else []
    """
    files = {"arena.toml": 'build = "cp turns built"', "bot.py": code, ".gitignore": "built"}
    monkeypatch.chdir(programs.folder)
    commit(write(programs, "mine", files | {"turns": "2"}))
    programs.write("mine/turns", "99")
    monkeypatch.chdir("mine")
    cluster.add_worker(XDG_CACHE_HOME=str(programs.folder / "workers-cache"))
    bots = [".", "git:HEAD turns=3", lambda view: view.closed()[0]]
    for name, scheduler in ("remote.csv", cluster.address), ("local.csv", None):
        options = {"level": "easy", "boards": 20, "seed": "dask", "sandbox": sandbox}
        report = arena.run_tournament(bots, scheduler=scheduler, csv=f"../{name}", **options)
        assert report.first_faults == []
    assert game_rows(programs, "remote.csv") == game_rows(programs, "local.csv")


@pytest.mark.dask
def test_a_scheduler_that_is_lost_or_unreachable_is_explained(programs, cluster):
    cluster.add_worker()
    command = "tournament", "exact", "--boards", 10**6, "--scheduler", cluster.address
    run = programs.start(*command, "--out", "out")
    eventually(lambda: (programs.folder / "out/results.sqlite").exists())
    cluster.scheduler.kill()
    assert "the cluster failed" in run.communicate(timeout=90)[1]
    assert run.returncode == 4
    assert "cannot reach a Dask scheduler" in programs.run(*command, code=4)[1]


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"\[cluster\]"), cluster_pool("tcp://127.0.0.1:1"):
        pass
