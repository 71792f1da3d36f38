"""Fit the weights of `lookahead` from nothing. Run it again to resume, or with more boards."""

import argparse
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arena import Simulation
from arena_bots.fitting.contests import START, play_contests
from arena_bots.fitting.folder import FitFolder
from arena_bots.fitting.training import train

BOARDS = 10_000
BATCH = 25  # The boards that are played, and saved, together.


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m arena_bots.fitting", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the work and the weights are saved")
    parser.add_argument("--boards", type=_count, default=BOARDS, help="default: %(default)s")
    parser.add_argument("--level", default="expert", help="default: %(default)s")
    parser.add_argument("--seed", default="fit", help="default: %(default)s")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=_count, help="processes; default: one for each core")
    where.add_argument("--scheduler", help="the address of a Dask scheduler to play on")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Simulation(options.level, seed=options.seed, start=START)  # It refuses a bad option.
        folder = FitFolder(options.folder, level=options.level, seed=options.seed)
        boards = range(options.boards)
        batches = [boards[first : first + BATCH] for first in boards[::BATCH]]
        with _cluster(options.scheduler) if options.scheduler else _cores(options.jobs) as pool:
            _play(pool, folder, batches)
        _fit(folder, batches)
    except (ValueError, OSError, BrokenExecutor) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from here.\n")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


@contextmanager
def _cores(jobs: int | None) -> Iterator[Executor]:
    end_quietly = signal.SIGINT, signal.SIG_DFL
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=end_quietly)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise ValueError(
            "--scheduler needs Dask; install the extra: pip install 'minesweeper-arena[cluster]'"
        ) from None
    dask: Any = distributed
    with dask.Client(address) as client:
        yield client.get_executor()


def _play(pool: Executor, folder: FitFolder, batches: list[range]) -> None:
    playing = {
        pool.submit(play_contests, folder.level, folder.seed, boards): boards
        for boards in batches
        if not folder.has(boards)
    }
    total = batches[-1].stop
    for future in as_completed(playing):
        folder.save(playing.pop(future), future.result())
        played = total - sum(map(len, playing.values()))
        print(f"Played {played:,} of {total:,} boards", file=sys.stderr)


def _fit(folder: FitFolder, batches: list[range]) -> None:
    parts = [contests for boards in batches if (contests := folder.read(boards))]
    if not parts:
        raise ValueError("no board called for the networks; give more boards, or a harder level")
    positions = sum(len(part.rivals) for part in parts)
    print(f"Fitting to {positions:,} positions", file=sys.stderr)
    folder.save_weights(train(parts, folder.seed))
    print(f"Saved the weights in {folder.path}")


if __name__ == "__main__":
    main()
