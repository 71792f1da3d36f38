"""How many cores this process may really use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The fewest that its affinity and a container's CPU quota allow, rounded up."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *map(ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, the quota of each control group that this process is in or under."""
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
            with suppress(OSError, ValueError):  # No quota is a missing file, "max" or -1.
                text = " ".join((folder / file).read_text() for file in files)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield quota / period
