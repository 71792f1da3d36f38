"""Play batches on a Dask cluster."""

import logging
import platform
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import msgpack

from arena.game import BadOption, Unavailable, harmless
from arena.players import Files, files_to_ship
from arena.runs.game import Batch
from arena.runs.memory_check import MemoryCheck
from arena.runs.plan import Memory
from arena.runs.pools.cluster_tasks import PACKAGE, Task, code_identity
from arena.runs.pools.pool import Delivery

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_POLL_SECONDS = 2
# A task is source text, which any worker can read. A pickled function would be bytecode, and
# that kills a worker with another version of Python.
_CALL = "__import__('pkgutil').resolve_name('arena.runs.pools.cluster_tasks:run_task')(*a)"


class ClusterPool:
    """A `Pool` whose batches are Dask tasks.

    Dask reruns a dead worker's tasks, and each future is read once, so nothing is repeated.
    """

    batch_seconds = 1.5  # Each batch starts its bot afresh.

    def __init__(self, dask: Any, client: Any) -> None:
        self.size = 1
        self._dask = dask
        self._client = client
        self._running: dict[Any, Batch | MemoryCheck] = {}
        self._files: dict[str, Files] = {}
        self._checked: set[str] = set()
        self._counted_at = self._had_workers_at = time.monotonic()
        self._count_workers()

    @property
    def has_space(self) -> bool:
        return len(self._running) < 2 * self.size

    def ask(self, checks: Sequence[MemoryCheck]) -> list[Memory]:
        for check in checks:
            self._submit(check)
        answers: dict[int, bytes] = {}
        while self._running:
            answers |= {id(check): packed for check, packed in self._finished()}
        return [msgpack.decode(answers[id(check)], type=Memory) for check in checks]

    def submit(self, batch: Batch) -> None:
        self._submit(batch)

    def collect(self) -> list[Delivery]:
        deliveries: list[Delivery] = []
        while True:
            deliveries += (msgpack.decode(packed, type=Delivery) for _, packed in self._finished())
            if not (self._running and any(delivery.outage for delivery in deliveries)):
                return deliveries

    def _finished(self) -> list[tuple[Batch | MemoryCheck, bytes]]:
        """Wait a moment for tasks to end, and return the order and the packed result of each."""
        with self._reported():
            with suppress(TimeoutError):
                self._dask.wait(list(self._running), _POLL_SECONDS, return_when="FIRST_COMPLETED")
            if time.monotonic() > self._counted_at + _POLL_SECONDS:
                self._count_workers()
            done = [future for future in self._running if future.done()]
            try:
                results = self._client.gather(done)
            except (ImportError, AttributeError):
                wanted = f"{PACKAGE} {code_identity()[0]}"
                raise Unavailable(f"a worker lacks this {wanted}; install it there") from None
        finished = []
        for order, result in zip(map(self._running.pop, done), results, strict=True):
            if isinstance(result, str):
                raise Unavailable(result)
            if result is None:
                self._submit(order, lacks_files=True)
            else:
                finished.append((order, result))
        return finished

    def _submit(self, order: Batch | MemoryCheck, *, lacks_files: bool = False) -> None:
        """Submit a task. A project's files go only to a worker that has asked for them."""
        bot = order.entrant.bot if isinstance(order, Batch) else order.bot
        if bot.name not in self._files:
            self._files[bot.name] = files_to_ship(bot)
        task = Task(order, self._files[bot.name] if lacks_files or not bot.code.project else {})
        names = {"a": [*code_identity(), msgpack.encode(task)]}
        with self._reported():
            self._running[self._client.submit(eval, _CALL, names, pure=False)] = order

    def _check_pythons(self) -> None:
        """Refuse a cluster with another minor version of Python, which cannot load our pickles."""
        ours = ".".join(platform.python_version_tuple()[:2])
        for address, versions in self._client.get_versions()["workers"].items():
            theirs = ".".join(versions["host"]["python"].split(".")[:2])
            if theirs != ours:
                raise Unavailable(
                    f"worker {address} runs Python {theirs}, and this is Python {ours}; "
                    "use the same one here and on every worker"
                )

    def _count_workers(self) -> None:
        workers = self._client.nthreads()
        if workers.keys() - self._checked:
            self._check_pythons()
            self._checked = set(workers)
        threads = sum(workers.values())
        self.size, self._counted_at = max(threads, 1), time.monotonic()
        if threads:
            self._had_workers_at = self._counted_at
        elif self._counted_at > self._had_workers_at + _NO_WORKER_SECONDS:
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
            f"`scheduler` needs Dask; install the extra: pip install '{PACKAGE}[cluster]', "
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
