"""How many cores this process may really use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """Return the number of cores that both affinity and a container's CPU quota allow."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *map(ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """Yield the CPU quota, in cores, of this process's control group and of each one above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for _, controllers, group in (line.split(":", 2) for line in memberships):
        if controllers and "cpu" not in controllers.split(","):
            continue
        # Version 1 of cgroups names its controllers, and version 2 has one tree for all.
        files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]
        own = Path(group.lstrip("/"))
        for place in own, *own.parents:
            folder = root / "sys/fs/cgroup" / controllers / place
            with suppress(OSError, ValueError):  # A missing file, "max" or -1 means no quota.
                text = " ".join((folder / file).read_text() for file in files)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield quota / period
