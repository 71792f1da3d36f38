"""Two Dask workers beside two local jobs."""

import tempfile
from pathlib import Path

from tests.benchmarks.figure import Figure
from tests.benchmarks.running import tournament
from tests.cluster import Cluster


def measure(scale):
    boards = round(10_000 * scale)
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder, "dask")) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        remote = tournament("exact", "--boards", boards, "--scheduler", cluster.address).seconds
    local = tournament("exact", "--boards", boards, "--jobs", 2).seconds
    yield Figure(
        "Speed of two Dask workers",
        f"{boards / remote:.0f} games/s, {local / remote:.0%}",
        f"`--jobs 2` {boards / local:.0f} games/s",
    )
