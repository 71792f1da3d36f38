"""The referee's slow work, done off the event loop."""

import hashlib
import os
import time
import unicodedata
from collections.abc import Callable
from math import inf
from typing import TypeVar

import trio
import trio_parallel

from arena.analysis import analyze
from arena.players import usable_cores
from arena.proofs import explain
from arena.protocol import AnalysisReply, Code, Limits, ProofReply, Refused
from arena.referee import (
    AnalyzeView,
    Bucket,
    Deal,
    DealtLayout,
    ExplainView,
    HashPassword,
    PasswordHash,
    deal,
)
from arena.server.turns import Asker, FairQueue, RecentWork

_Job = TypeVar("_Job")
_Answer = TypeVar("_Answer")

_JOB_SECONDS = 60
_FREE_SECONDS = 0.05  # Ordinary positions take less, and count against nobody's allowance.
_GRACE_SECONDS = 0.5


class WorkAccount:
    """What one connection has had the workers do."""

    def __init__(self, limits: Limits) -> None:
        self.usage = RecentWork()
        self.allowance = Bucket(limits.work_seconds_per_minute, limits.work_seconds_per_minute / 60)


class Workers:
    """Runs slow jobs. Analysis and dealing use processes, since a thread would hold the GIL."""

    def __init__(self) -> None:
        spare_cores = usable_cores() - 1
        self._threads = FairQueue(2 if spare_cores > 2 else 1, _GRACE_SECONDS)
        self._processes = FairQueue(max(2, spare_cores), _GRACE_SECONDS)
        self._no_other_limit = trio.CapacityLimiter(inf)

    async def hash(self, job: HashPassword, account: WorkAccount) -> PasswordHash:
        """Hash a password in a thread. Raises `Refused` if the server is too busy."""
        async with self._threads.slot(Asker(account.usage, refusable=True)):
            began = trio.current_time()
            hashed = await trio.to_thread.run_sync(hash_password, job)
            account.usage.add(trio.current_time() - began)
        return hashed

    async def compute(
        self,
        work: Callable[[_Job], _Answer],
        job: _Job,
        account: WorkAccount,
        *,
        refusable: bool = True,
    ) -> _Answer:
        """Do `job` in a worker process, and charge its time to `account`. Raises `Refused`."""
        if not account.allowance.has(0, trio.current_time()):
            raise Refused(Code.RATE_LIMITED, "too much analysis or dealing; wait a little")
        try:
            async with self._processes.slot(Asker(account.usage, refusable)):
                with trio.fail_after(_JOB_SECONDS):
                    timed: tuple[_Answer, float] = await trio_parallel.run_sync(
                        _timed, work, job, kill_on_cancel=True, limiter=self._no_other_limit
                    )
        except (trio.TooSlowError, trio_parallel.BrokenWorkerError, OSError):
            raise Refused(
                Code.SERVER_ERROR, "the server could not finish that; try again"
            ) from None
        answer, seconds = timed
        account.usage.add(seconds - _FREE_SECONDS)
        account.allowance.spend(max(seconds - _FREE_SECONDS, 0), trio.current_time())
        return answer


def hash_password(job: HashPassword) -> PasswordHash:
    password = unicodedata.normalize("NFC", job.password).encode()
    digest = hashlib.scrypt(password, salt=job.salt, n=2**14, r=8, p=1, maxmem=2**26, dklen=32)
    return PasswordHash(job.salt, digest)


def deal_without_guesses(job: Deal) -> DealtLayout:
    return DealtLayout(job.secret, deal(job.secret, job.level, job.start, no_guess=True))


def analyze_view(job: AnalyzeView | ExplainView) -> AnalysisReply | ProofReply:
    if isinstance(job, ExplainView):
        return ProofReply(explain(job.view, job.cell))
    analysis = analyze(job.view)
    return AnalysisReply(analysis.probabilities, analysis.safe, analysis.mines, analysis.too_large)


def _timed(work: Callable[[_Job], _Answer], job: _Job) -> tuple[_Answer, float]:
    os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 5))  # Moves first.
    began = time.process_time()
    return work(job), time.process_time() - began
