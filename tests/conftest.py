"""Fixtures for all tests."""

import compileall
import os
import signal
from pathlib import Path

import pytest

from tests.browser import chromium
from tests.programs import Programs

ROOT = Path(__file__).parents[1]

# A background job ignores Ctrl-C, and `nohup` ignores a hang-up. So would a test's programs.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Each test has a home of its own, but all tests and their programs share one compiled engine.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / "build" / "numba"))


def pytest_configure(config):
    """Compile the source once. Under PYTHONDONTWRITEBYTECODE, each program would do so again."""
    if not hasattr(config, "workerinput"):
        for package in "arena", "bots":
            compileall.compile_dir(ROOT / package, quiet=2)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the files or the settings of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "ARENA_SERVER", "ARENA_PASSWORD", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def programs(tmp_path):
    """Runs `arena` in `tmp_path`, and kills whatever is still running after the test."""
    started = Programs(tmp_path)
    yield started
    started.kill_all()


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started
