"""What confinement costs. The bot is a file, since a bundled one is never confined."""

from statistics import median

from arena_bots import exact
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import tournament


def measure(scale):
    boards = round(1000 * scale)
    command = exact.__file__, "--boards", boards, "--jobs", 1
    # The wall clock, since the CPU time of a confined process is not handed up to its parent.
    rounds = [
        (tournament(*command, "--sandbox").seconds, tournament(*command).seconds) for _ in range(5)
    ]
    confined, free = map(median, zip(*rounds, strict=True))
    ratio = median(inside / outside for inside, outside in rounds)
    yield Figure(
        f"{boards:,} `expert` games of `exact` in the sandbox",
        f"{confined:.1f} s, {ratio:.2f}x",
        f"unconfined {free:.1f} s",
    )
