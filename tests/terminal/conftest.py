"""Every test has a home of its own, and a server whose boards it knows."""

from functools import partial

import pytest
import trio

from arena.server import hub, jobs
from arena.terminal import Viewer
from tests.terminal.emulator import places
from tests.terminal.seeded import SEEDED_OS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name, value in places(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(hub, "os", SEEDED_OS)
    # Costs would have these tests wait for the engine to compile. The viewer's own tests have them.
    monkeypatch.setattr("arena.terminal.game.stay.Viewer", partial(Viewer, costs=False))
    return tmp_path


class Worker:
    """Stands in for the server's worker processes, which are slow to start and cannot be held."""

    def __init__(self):
        self.held = False
        self.jobs = 0
        self.rewrite = lambda answer: answer

    async def compute(self, work, job, account, *, refusable=True):
        self.jobs += 1
        while self.held:
            await trio.sleep(0.005)
        return self.rewrite(work(job))


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    worker = Worker()
    monkeypatch.setattr(jobs.Workers, "compute", worker.compute)
    return worker
