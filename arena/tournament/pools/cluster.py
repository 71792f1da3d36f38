"""Play batches on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from msgspec import msgpack

from arena.game import BadOption, Unavailable, harmless
from arena.players import BotKind, BotSpec, local_sources
from arena.tournament.game import Batch
from arena.tournament.pools.pool import Delivery

_PACKAGE = "minesweeper-arena"
_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_GLANCE_SECONDS = 2


class ClusterPool:
    """A `Pool` whose batches are Dask tasks.

    Dask reruns a dead worker's tasks, and each future is read once, so nothing is repeated.
    """

    batch_seconds = 1.5  # Each batch starts its bot afresh.

    def __init__(self, dask: Any, client: Any) -> None:
        self.size = 1
        self._dask = dask
        self._client = client
        self._running: set[Any] = set()
        self._sources: dict[BotSpec, dict[str, bytes]] = {}
        self._task = _task(version(_PACKAGE))
        self._counted_at = self._staffed_at = time.monotonic()
        self._count_workers()

    @property
    def has_room(self) -> bool:
        return len(self._running) < 2 * self.size

    def submit(self, batch: Batch) -> None:
        bot = batch.entrant.bot
        if bot not in self._sources:
            self._sources[bot] = _sources(bot)
        arguments = msgpack.encode(batch), self._sources[bot]
        with self._reported():
            self._running.add(self._client.submit(self._task, *arguments, pure=False))

    def collect(self) -> list[Delivery]:
        with self._reported():
            with suppress(TimeoutError):
                self._dask.wait(self._running, _GLANCE_SECONDS, return_when="FIRST_COMPLETED")
            if time.monotonic() > self._counted_at + _GLANCE_SECONDS:
                self._count_workers()
            done = [future for future in self._running if future.done()]
            self._running.difference_update(done)
            answers = self._client.gather(done)
        for answer in answers:
            if isinstance(answer, str):
                raise Unavailable(answer)
        return [msgpack.decode(answer, type=Delivery) for answer in answers]

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        self.size, self._counted_at = max(threads, 1), time.monotonic()
        if threads:
            self._staffed_at = self._counted_at
        elif self._counted_at > self._staffed_at + _NO_WORKER_SECONDS:
            raise Unavailable(f"the scheduler has had no workers for {_NO_WORKER_SECONDS} seconds")

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            raise
        except (Exception, CancelledError) as error:  # Dask has no one type for a lost cluster.
            cause = harmless(str(error) or type(error).__name__)
            raise Unavailable(f"the cluster failed: {cause}") from None


@contextmanager
def cluster_pool(address: str) -> Iterator[ClusterPool]:
    try:
        import distributed
    except ImportError:
        raise BadOption(
            f"`scheduler` needs Dask; install the extra: pip install '{_PACKAGE}[cluster]', "
            "or '.[cluster]' in a clone"
        ) from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # We report its failures.
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=True)
    except (OSError, ValueError) as error:
        raise Unavailable(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield ClusterPool(dask, client)


def _task(wanted: str) -> Any:
    """A nested function travels by value, so it runs even where the package is wrong or absent."""

    def play_batch(packed: bytes, sources: dict[str, bytes]) -> bytes | str:
        from importlib import metadata

        import distributed

        worker = f"worker {distributed.get_worker().address}"
        try:
            found = metadata.version(_PACKAGE)
        except metadata.PackageNotFoundError:
            found = "none"
        if found != wanted:
            return f"{worker} needs {_PACKAGE} {wanted}, but has {found}; install it there"

        from arena.game import Unavailable
        from arena.tournament.pools import cluster_tasks

        try:
            return cluster_tasks.play(packed, sources)
        except Unavailable as error:
            return f"on {worker}: {error}"

    return play_batch


def _sources(bot: BotSpec) -> dict[str, bytes]:
    if bot.kind is not BotKind.FILE:
        return {}
    script = Path(bot.target[0])
    paths = local_sources(script, script.parent)
    inside = [path for path in paths if path.is_relative_to(script.parent)]
    return {str(path.relative_to(script.parent)): path.read_bytes() for path in inside}
