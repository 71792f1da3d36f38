"""Where a fit's boards are played: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from arena import load_engine


@contextmanager
def cores(jobs: int | None) -> Iterator[Executor]:
    load_engine()  # So that it is compiled once, before there are workers to wait for it.
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise ValueError(
            "--scheduler needs Dask; install the extra: pip install 'minesweeper-arena[cluster]'"
        ) from None
    dask: Any = distributed
    with dask.Client(address) as client:
        yield client.get_executor()


def _start_worker() -> None:
    """Let a signal end this worker with no traceback, and end it if the fit itself is killed."""
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
