"""`python -m arena_bots.fitting`, at a tiny size."""

import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from itertools import product
from pathlib import Path

import numpy as np
import psutil
import pytest

from arena_bots import lookahead
from arena_bots.fitting.folder import FitFolder
from arena_bots.fitting.plan import FitPlan
from arena_bots.fitting.training import train
from arena_bots.fitting.trials import joined, play_trials
from arena_bots.lookahead import network
from arena_bots.lookahead.network import INPUTS, SHIPPED, read_networks
from tests.cluster import Cluster
from tests.evaluation.positions import position_of
from tests.programs import PATIENCE, eventually, is_alive

LEVEL = "7x7/9"
VIEW = position_of("1HHHHH" + " HHHHHH" * 5, 8).view
COMMAND = [sys.executable, "-m", "arena_bots.fitting", "--level", LEVEL]


def fit(folder, *arguments, code=0):
    command = [*COMMAND, folder, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


def same_weights(one, other):
    pairs = zip(read_networks(str(one)), read_networks(str(other)), strict=True)
    return all(
        np.array_equal(a.arrays[name], b.arrays[name]) for a, b in pairs for name in a.arrays
    )


@pytest.mark.slow
def test_a_tiny_fit_gives_weights_that_play_and_name_a_command_that_makes_them_again(tmp_path):
    first, again = tmp_path / "first", tmp_path / "again"
    options = "--boards", "10", "--rounds", "2", "--seed=-two words"
    assert "Round 2: played 10 of 10 boards" in fit(first, *options)
    assert lookahead.move(VIEW, weights=str(first)) in VIEW.closed()
    assert fit(first, *options) == ""
    with np.load(first / "value.npz") as weights:
        assert (weights["seed"], weights["version"]) == ("-two words", version("minesweeper-arena"))
        assert list(weights["inputs"]) == INPUTS["value"]
        _, *words = shlex.split(str(weights["command"]).replace("FOLDER", str(again)))
    subprocess.run([sys.executable, *words], check=True, capture_output=True, timeout=PATIENCE)
    assert same_weights(first, again)
    assert not same_weights(first, first / "10-boards/round-1")


@pytest.mark.slow
def test_the_manuals_command_is_the_one_that_made_the_shipped_weights(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/methods.md").read_text()
    (command,) = re.findall("^python (-m arena_bots.fitting .*)", manual, re.MULTILINE)
    (boards,) = re.findall(r"--boards (\d+)", command)
    tiny = [sys.executable, *command.replace(boards, "6").split()]
    subprocess.run(tiny, cwd=tmp_path, check=True, capture_output=True, timeout=PATIENCE)
    assert lookahead.move(VIEW, weights=str(tmp_path / "weights")) in VIEW.closed()
    for name in INPUTS:
        file = f"{name}.npz"
        with np.load(tmp_path / "weights" / file) as made, np.load(Path(SHIPPED, file)) as shipped:
            assert str(made["command"]).replace("=6 ", f"={boards} ") == shipped["command"]
            assert all(made[key].shape == shipped[key].shape for key in network.ARRAYS)


@pytest.mark.slow
def test_the_first_round_reads_no_weights_and_a_later_one_plays_with_those_it_is_given(monkeypatch):
    read_networks.cache_clear()
    monkeypatch.setattr(network, "_read", lambda path, _: pytest.fail(f"{path} was read"))
    plan = FitPlan(levels=(LEVEL,))
    networks = train(play_trials(plan, 1, range(10), None), "fit")
    assert networks.value.arrays["direct"].any()
    plain, guided = (joined(play_trials(plan, 2, range(10), n)) for n in (None, networks))
    assert not np.array_equal(plain.safeties, guided.safeties)


def test_the_boards_take_each_level_and_rule_in_turn_and_each_round_has_its_own():
    views = [FitPlan().game(1, board).view for board in range(6)]
    assert {(view.mines, view.first_click) for view in views} == set(
        product([99, 40, 38], ["zero", "safe"])
    )
    assert FitPlan().game(2, 0).view.seed != views[0].seed


@pytest.mark.slow
def test_a_fit_that_is_stopped_and_resumed_gives_the_weights_of_one_that_is_not(tmp_path):
    stopped, whole = tmp_path / "stopped", tmp_path / "whole"
    command = [*COMMAND, stopped, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        eventually(lambda: any(stopped.glob("contests/*.npz")))
        os.killpg(run.pid, signal.SIGINT)
        _, said = run.communicate(timeout=PATIENCE)
    assert (run.returncode, "Traceback" in said) == (130, False)
    assert "played 25 of" not in fit(stopped, "--boards", "30")
    fit(whole, "--boards", "30", "--jobs", "2")
    assert same_weights(stopped, whole)


@pytest.mark.slow
def test_the_workers_end_when_the_fit_is_killed(tmp_path):
    with subprocess.Popen([*COMMAND, tmp_path, "--jobs", "2"], stderr=subprocess.DEVNULL) as run:
        try:
            eventually(lambda: any(tmp_path.glob("contests/*.npz")))
            workers = psutil.Process(run.pid).children(recursive=True)
        finally:
            run.kill()
    assert len(workers) >= 2
    eventually(lambda: not any(is_alive(worker.pid) for worker in workers))


@pytest.mark.dask
def test_a_cluster_gives_the_same_weights(tmp_path):
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_worker()
        fit(tmp_path / "there", "--boards", "10", "--rounds", "2", "--scheduler", cluster.address)
    fit(tmp_path / "here", "--boards", "10", "--rounds", "2")
    assert same_weights(tmp_path / "here", tmp_path / "there")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--level", "huge"], "level must be"),
        (["--boards", "0"], "from 1 up"),
        (["--first-click", "kind"], "invalid choice"),
    ],
)
def test_a_bad_option_is_explained(tmp_path, arguments, said):
    assert said in fit(tmp_path, *arguments, code=2)


@pytest.mark.slow
def test_a_level_that_never_calls_for_the_networks_is_explained(tmp_path):
    command = [*COMMAND[:-1], "4x4/1", tmp_path, "--boards", "2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "no board had a position to learn from" in done.stderr) == (2, True)


def test_a_folder_of_anything_else_is_left_alone(tmp_path):
    (tmp_path / "value.npz").write_text("precious")
    with pytest.raises(ValueError, match="is not a fit"):
        FitFolder(tmp_path, {})
    assert [path.name for path in tmp_path.iterdir()] == ["value.npz"]


def test_a_fit_is_resumed_with_its_own_options_and_with_no_others(tmp_path):
    FitFolder(tmp_path, {"seed": "one", "levels": [LEVEL]})
    assert FitFolder(tmp_path, {"seed": "one"}).plan == FitPlan("one", (LEVEL,))
    with pytest.raises(ValueError, match="another fit, with --seed=one --level=7x7/9"):
        FitFolder(tmp_path, {"seed": "other"})


def test_damaged_trials_are_named(tmp_path):
    folder = FitFolder(tmp_path, {})
    (chunk,) = folder.chunks(1, 25)
    folder.save(chunk, [])
    chunk.file.write_bytes(b"")
    with pytest.raises(ValueError, match=r"0-24\.npz is damaged"):
        folder.read(chunk)


@pytest.mark.parametrize(
    "plan",
    [
        '{"version": 1, "level": "expert", "seed": "fit"}',
        '{"version": 2, "seed": "fit", "levels": ["expert"], "first_clicks": ["zero"]}',
    ],
)
def test_a_fit_of_each_version_can_be_finished(tmp_path, plan):
    (tmp_path / "fit.json").write_text(plan)
    (tmp_path / "contests").mkdir()
    np.savez(
        tmp_path / "contests/0-0.npz",
        rivals=[2],
        guess_facts=np.eye(2, 34, dtype=np.float32),
        safeties=[0.9, 0.8],
        scores=[[0.5] * 8, [np.nan] + [0.7] * 7],
        outcomes=[1, 2],
        outcome_facts=np.eye(3, 39, dtype=np.float32),
        chances=[1, 0.5, 0.5],
    )
    folder = FitFolder(tmp_path, {})
    assert folder.plan == FitPlan("fit", ("expert",), ("zero",))
    folder.save_weights(train(list(map(folder.read, folder.chunks(1, 1))), "fit"), 1, 1)
    folder.publish(1, 1)
    assert lookahead.move(VIEW, weights=str(tmp_path)) in VIEW.closed()


def test_a_fit_from_a_newer_release_is_refused(tmp_path):
    (tmp_path / "fit.json").write_text('{"version": 3}')
    with pytest.raises(ValueError, match="upgrade the arena"):
        FitFolder(tmp_path, {})
