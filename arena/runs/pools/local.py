"""Play batches on this machine's cores. A worker that dies is replaced, and nothing is lost."""

import selectors
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe

from msgspec import msgpack, structs

from arena.game import Unavailable
from arena.players import FAULTS, bot_environment, usable_cores
from arena.runs.game import Batch, Game
from arena.runs.memory_check import MemoryCheck
from arena.runs.plan import Memory
from arena.runs.pools.pool import Delivery, Failure

_QUEUED = 2  # A second batch is always at hand, so a worker never waits for us.
_GATHER_SECONDS = 0.02  # Waking for each game of a quick bot would cost more than saving it.
_DEATHS_IN_A_ROW = 3
_REPORT = msgpack.Decoder(Game | Failure | None)
_ANSWER = msgpack.Decoder(Memory | Failure)


class _Worker:
    """A worker process, and the games that it has yet to report."""

    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        self.owed: deque[tuple[int, deque[int]]] = deque()  # Each batch's entrant and boards.
        self.has_code_of: set[int] = set()  # Entrants, by their index.
        with theirs:
            # In a session of its own, so that Ctrl-C reaches only us and we stop it in order.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "arena.runs.pools.worker", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
                env=bot_environment(),  # The bundled bots play in it.
            )

    def receive(self) -> Delivery:
        game = _REPORT.decode(self.pipe.recv_bytes())
        entrant_index, boards = self.owed[0]
        if isinstance(game, Failure):
            if not game.is_outage:
                raise Unavailable(game.text)
            return Delivery(entrant_index, [], [], outage=game.text)
        if game is None:
            self.owed.popleft()
            return Delivery(entrant_index, [], list(boards))
        boards.popleft()
        if boards and game.outcome not in FAULTS:
            return Delivery(entrant_index, [game], [])
        self.owed.popleft()
        return Delivery(entrant_index, [game], list(boards))

    def receive_answer(self) -> Memory:
        answer: Memory | Failure = _ANSWER.decode(self.pipe.recv_bytes())
        if isinstance(answer, Failure):
            raise Unavailable(answer.text)
        return answer

    def send(self, order: Batch | MemoryCheck) -> None:
        with suppress(OSError):  # If it has died, waiting for its report finds out.
            self.pipe.send_bytes(msgpack.encode(order))

    def wait(self) -> None:
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


class LocalPool:
    """A `Pool` of up to `size` worker processes, each started when it is first needed."""

    batch_seconds = 0.2

    def __init__(self, size: int) -> None:
        self.size = size
        self._workers: list[_Worker] = []
        self._selector = selectors.DefaultSelector()
        self._deaths = 0

    @property
    def has_space(self) -> bool:
        return sum(len(worker.owed) for worker in self._workers) < _QUEUED * self.size

    def ask(self, checks: Sequence[MemoryCheck]) -> list[Memory]:
        answers = [Memory.UNTESTED] * len(checks)
        waiting = deque(range(len(checks)))
        asked: dict[_Worker, int] = {}
        while waiting or asked:
            while waiting and len(asked) < self.size:
                idle = (worker for worker in self._workers if worker not in asked)
                worker = next(idle, None) or self._add_worker()
                asked[worker] = waiting.popleft()
                worker.send(checks[asked[worker]])
            for key, _ in self._selector.select():
                try:
                    answer = key.data.receive_answer()
                    answers[asked.pop(key.data)] = answer
                except (EOFError, OSError):
                    self._remove_dead(key.data)
                    waiting.extend([asked.pop(key.data)] if key.data in asked else [])
        return answers

    def submit(self, batch: Batch) -> None:
        if len(self._workers) < self.size and all(worker.owed for worker in self._workers):
            self._add_worker()
        worker = min(self._workers, key=lambda worker: len(worker.owed))
        worker.owed.append(
            (batch.entrant_index, deque(fixture.number for fixture in batch.fixtures))
        )
        if batch.entrant_index in worker.has_code_of:
            entrant = structs.replace(batch.entrant, bot=batch.entrant.bot.outline())
            batch = structs.replace(batch, entrant=entrant)
        worker.has_code_of.add(batch.entrant_index)
        worker.send(batch)

    def collect(self) -> list[Delivery]:
        time.sleep(_GATHER_SECONDS)
        deliveries: list[Delivery] = []
        while ready := self._selector.select(0 if deliveries else None):
            for key, _ in ready:
                try:
                    deliveries.append(key.data.receive())
                    self._deaths = 0
                except (EOFError, OSError):
                    return deliveries + self._remove_dead(key.data)
        return deliveries

    def close(self) -> None:
        self._selector.close()
        for worker in self._workers:
            worker.pipe.close()
        for worker in self._workers:
            worker.wait()

    def _add_worker(self) -> _Worker:
        self._workers.append(worker := _Worker())
        self._selector.register(worker.pipe, selectors.EVENT_READ, worker)
        return worker

    def _remove_dead(self, worker: _Worker) -> list[Delivery]:
        self._selector.unregister(worker.pipe)
        self._workers.remove(worker)
        worker.pipe.close()
        worker.wait()
        self._deaths += 1
        if self._deaths >= _DEATHS_IN_A_ROW * self.size:
            code = worker.process.returncode
            raise Unavailable(f"the worker processes keep dying (the last with code {code})")
        return [Delivery(entrant_index, [], list(boards)) for entrant_index, boards in worker.owed]


@contextmanager
def local_pool(size: int | None) -> Iterator[LocalPool]:
    """Yield a pool of `size` workers, or with None one for each usable core."""
    pool = LocalPool(size or usable_cores())
    try:
        yield pool
    finally:
        pool.close()
