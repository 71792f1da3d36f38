"""Two Dask workers beside two local jobs."""

import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.figure import Figure
from tests.benchmarks.running import tournament
from tests.cluster import Cluster

ROUNDS = 3


def measure(scale):
    boards = round(3000 * scale)
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder, "dask")) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        ways = ("--scheduler", cluster.address), ("--jobs", 2)
        rounds = [
            [tournament("exact", "--boards", boards, *way).seconds for way in ways]
            for _ in range(ROUNDS)
        ]
    remote, local = map(median, zip(*rounds, strict=True))
    yield Figure(
        "Speed of two Dask workers",
        f"{boards / remote:.0f} games/s, {median(ours / dask for dask, ours in rounds):.0%}",
        f"`--jobs 2` {boards / local:.0f} games/s",
    )
