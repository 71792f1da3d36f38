"""The referee's slow work, done off the event loop."""

import hashlib
import os
import time
import unicodedata
from collections.abc import Callable
from typing import TypeVar

import trio
import trio_parallel

from arena.analysis import analyze
from arena.protocol import AnalysisReply, Code, Refused
from arena.referee import Analyse, Deal, DealtLayout, HashPassword, PasswordHash, deal
from arena.server.quota import Bucket

_Job = TypeVar("_Job")
_Answer = TypeVar("_Answer")

_JOB_SECONDS = 60
_FREE_SECONDS = 0.05  # Ordinary positions take less, and count against nobody's allowance.


class Workers:
    """Analysis and dealing go to processes: in a thread they would starve the loop of the GIL."""

    def __init__(self) -> None:
        self._threads = trio.CapacityLimiter(2)
        self._processes = trio.CapacityLimiter(max(2, (os.cpu_count() or 1) - 1))

    async def hash(self, job: HashPassword) -> PasswordHash:
        return await trio.to_thread.run_sync(hash_password, job, limiter=self._threads)

    async def compute(
        self, work: Callable[[_Job], _Answer], job: _Job, allowance: Bucket
    ) -> _Answer:
        """Do `job` in a worker process, and charge its time to `allowance`. Raises `Refused`."""
        if not allowance.has(0, trio.current_time()):
            raise Refused(Code.RATE_LIMITED, "too much analysis or dealing; wait a little")
        try:
            with trio.fail_after(_JOB_SECONDS):
                timed: tuple[_Answer, float] = await trio_parallel.run_sync(
                    _timed, work, job, kill_on_cancel=True, limiter=self._processes
                )
        except (trio.TooSlowError, trio_parallel.BrokenWorkerError, OSError):
            raise Refused(
                Code.SERVER_ERROR, "the server could not finish that; try again"
            ) from None
        answer, seconds = timed
        allowance.spend(max(seconds - _FREE_SECONDS, 0), trio.current_time())
        return answer


def hash_password(job: HashPassword) -> PasswordHash:
    password = unicodedata.normalize("NFC", job.password).encode()
    digest = hashlib.scrypt(password, salt=job.salt, n=2**14, r=8, p=1, maxmem=2**26, dklen=32)
    return PasswordHash(job.salt, digest)


def deal_without_guesses(job: Deal) -> DealtLayout:
    return DealtLayout(job.secret, deal(job.secret, job.level, job.start, no_guess=True))


def analyse(job: Analyse) -> AnalysisReply:
    analysis = analyze(job.view)
    return AnalysisReply(analysis.probabilities, analysis.safe, analysis.mines, analysis.too_large)


def _timed(work: Callable[[_Job], _Answer], job: _Job) -> tuple[_Answer, float]:
    os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 5))  # Moves first.
    began = time.process_time()
    return work(job), time.process_time() - began
