"""`python -m arena_bots.fitting`, at a tiny size."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from arena_bots import lookahead
from arena_bots.fitting.contests import play_contests
from arena_bots.fitting.folder import FitFolder
from arena_bots.fitting.training import train
from arena_bots.lookahead.network import Network, read_networks
from tests.cluster import Cluster
from tests.evaluation.positions import position_of
from tests.programs import PATIENCE, eventually

LEVEL = "7x7/9"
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


def test_a_tiny_fit_gives_weights_that_the_bot_plays_with_and_is_not_played_twice(tmp_path):
    assert "Played 10 of 10 boards" in fit(tmp_path, "--boards", "10")
    view = position_of("1HHHHH" + " HHHHHH" * 5, 8).view
    assert lookahead.move(view, weights=str(tmp_path)) in view.closed()
    assert "Played" not in fit(tmp_path, "--boards", "10")


def test_a_fit_reads_no_weights(monkeypatch):
    read_networks.cache_clear()
    monkeypatch.setattr(Network, "read", lambda path: pytest.fail(f"{path} was read"))
    assert train(play_contests(LEVEL, "fit", range(10)), "fit").value.arrays["direct"].any()


@pytest.mark.slow
def test_a_fit_that_is_stopped_and_resumed_gives_the_weights_of_one_that_is_not(tmp_path):
    stopped, whole = tmp_path / "stopped", tmp_path / "whole"
    command = [*COMMAND, stopped, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        eventually(lambda: any(stopped.glob("contests/*.npz")))
        os.killpg(run.pid, signal.SIGINT)
        _, said = run.communicate(timeout=PATIENCE)
    assert (run.returncode, "Traceback" in said) == (130, False)
    assert "Played 25 of" not in fit(stopped, "--boards", "60")
    fit(whole, "--boards", "60", "--jobs", "2")
    assert same_weights(stopped, whole)


@pytest.mark.dask
def test_a_cluster_gives_the_same_weights(tmp_path):
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_worker()
        fit(tmp_path / "there", "--boards", "10", "--scheduler", cluster.address)
    fit(tmp_path / "here", "--boards", "10")
    assert same_weights(tmp_path / "here", tmp_path / "there")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--level", "huge"], "level must be"),
        (["--boards", "0"], "from 1 up"),
        (["--level", "4x4/1", "--boards", "2"], "no board called for the networks"),
    ],
)
def test_a_bad_option_is_explained(tmp_path, arguments, said):
    assert said in fit(tmp_path, *arguments, code=2)


def test_a_folder_of_anything_else_is_left_alone(tmp_path):
    (tmp_path / "value.npz").write_text("precious")
    with pytest.raises(ValueError, match="is not a fit"):
        FitFolder(tmp_path, level=LEVEL, seed="fit")
    assert [path.name for path in tmp_path.iterdir()] == ["value.npz"]


def test_a_fit_is_not_resumed_with_another_seed(tmp_path):
    FitFolder(tmp_path, level=LEVEL, seed="one")
    with pytest.raises(ValueError, match=r'another fit.*"seed": "one"'):
        FitFolder(tmp_path, level=LEVEL, seed="other")


def test_damaged_contests_are_named(tmp_path):
    folder = FitFolder(tmp_path, level=LEVEL, seed="fit")
    (tmp_path / "contests/0-24.npz").write_bytes(b"")
    with pytest.raises(ValueError, match=r"0-24\.npz is damaged"):
        folder.read(range(25))


def test_a_fit_of_version_1_can_be_finished(tmp_path):
    (tmp_path / "fit.json").write_text('{"version": 1, "level": "expert", "seed": "fit"}')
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
    folder = FitFolder(tmp_path, level="expert", seed="fit")
    folder.save_weights(train([folder.read(range(1))], "fit"))
    view = position_of("1HHHHH" + " HHHHHH" * 5, 8).view
    assert lookahead.move(view, weights=str(tmp_path)) in view.closed()
