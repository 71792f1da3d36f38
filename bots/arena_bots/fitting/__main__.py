"""Fit the weights of `lookahead` from scratch. Run the same command again to resume."""

import argparse
import signal
import sys
from concurrent.futures import BrokenExecutor, as_completed
from pathlib import Path

from arena_bots.fitting.folder import Chunk, FitFolder
from arena_bots.fitting.plan import PROGRAM, FitPlan
from arena_bots.fitting.pools import cluster, cores
from arena_bots.fitting.training import train
from arena_bots.fitting.trials import Trials, play_trials
from arena_bots.lookahead.network import Networks

BOARDS = 10_000


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    asked = {"seed": options.seed, "levels": options.level, "first_clicks": options.first_click}
    try:
        folder = FitFolder(options.folder, {k: v for k, v in asked.items() if v is not None})
        _fit(folder, options)
    except (ValueError, OSError, BrokenExecutor) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run the same command to resume.\n")


def _parser() -> argparse.ArgumentParser:
    usual = FitPlan()
    parser = argparse.ArgumentParser(prog=PROGRAM, description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the work and the weights are saved")
    add("--boards", type=_count, default=BOARDS, help="boards in a round; default: %(default)s")
    add("--rounds", type=_count, default=1, help="rounds of play and fitting; default: 1")
    add("--level", action="append", help=f"repeatable; default: {', '.join(usual.levels)}")
    add("--first-click", action="append", choices=usual.first_clicks, help="default: both")
    add("--seed", help=f"default: {usual.seed}")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=_count, help="processes; default: one for each core")
    where.add_argument("--scheduler", help="the address of a Dask scheduler to play on")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def _fit(folder: FitFolder, options: argparse.Namespace) -> None:
    """Play each round with the networks of the one before, and fit to all the trials so far."""
    networks = None
    parts: list[Trials] = []
    for round_number in range(1, options.rounds + 1):
        chunks = folder.chunks(round_number, options.boards)
        _play(folder, chunks, networks, options)
        parts += filter(None, map(folder.read, chunks))
        if not parts:
            raise ValueError(
                "no board had a position to learn from; give more boards, or a harder level"
            )
        if not folder.has_weights(round_number, options.boards):
            positions = sum(len(part.rivals) for part in parts)
            print(f"Round {round_number}: fitting to {positions:,} positions", file=sys.stderr)
            folder.save_weights(train(parts, folder.plan.seed), round_number, options.boards)
        networks = folder.read_weights(round_number, options.boards)
    folder.publish(options.rounds, options.boards)
    print(f"Saved the weights in {folder.path}")


def _play(
    folder: FitFolder, chunks: list[Chunk], networks: Networks | None, options: argparse.Namespace
) -> None:
    unplayed = [chunk for chunk in chunks if not chunk.file.exists()]
    if not unplayed:
        return
    played = options.boards - sum(len(chunk.boards) for chunk in unplayed)
    with cluster(options.scheduler) if options.scheduler else cores(options.jobs) as pool:
        playing = {
            pool.submit(play_trials, folder.plan, chunk.round_number, chunk.boards, networks): chunk
            for chunk in unplayed
        }
        for future in as_completed(playing):
            chunk = playing.pop(future)
            folder.save(chunk, future.result())
            played += len(chunk.boards)
            progress = f"played {played:,} of {options.boards:,} boards"
            print(f"Round {chunk.round_number}: {progress}", file=sys.stderr)


if __name__ == "__main__":
    main()
