"""Run the benchmarks and print their figures as the table in `docs/benchmarks.md`."""

import argparse
from importlib import import_module

BENCHMARKS = [
    "analysis",
    "work_limit",
    "proofs",
    "puzzles",
    "engine",
    "evaluation",
    "luck",
    "judgement",
    "strength",
    "classic",
    "ingredients",
    "overruling",
    "searching",
    "environment",
    "batched",
    "tournament",
    "cluster",
    "reuse",
    "review",
    "contest",
    "sandbox",
    "server",
    "encodings",
    "greed",
    "large_room",
    "browser",
    "help",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: {' '.join(BENCHMARKS)}")
    parser.add_argument("--scale", type=float, default=1, help="multiply every sample's size")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")

    print("| Figure | Measured | Baseline |\n|---|---|---|")
    for name in options.names or BENCHMARKS:
        for figure in import_module(f"tests.benchmarks.{name}").measure(options.scale):
            print(figure.row(), flush=True)
