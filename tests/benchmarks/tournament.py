"""What a tournament costs beyond its bots."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from arena.game import Level
from arena.game.allowance import Allowance
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched
from arena.players.process.player import ask
from arena.players.sources.arguments import parse_bot
from arena.runs.game import play_game
from arena.runs.plan import Plan
from arena.simulation import tournament_rules
from arena_bots import exact
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import tournament

ROUNDS = 3
PLAN = Plan([], 0, "benchmark", tournament_rules(Level(30, 16, 99)), None, Allowance())


def play(bot, boards):
    for board in range(boards):
        play_game("exact", InProcess(bot), PLAN.fixture(board), keep_record=False)


def bot_alone(boards):
    """The CPU time inside `exact` on these boards."""
    spent = 0

    def timed(view):
        nonlocal spent
        began = time.thread_time()
        cells = exact.move(view)
        spent += time.thread_time() - began
        return cells

    play(timed, boards)
    return spent


def overhead(boards, folder):
    def one_round(flags):
        with ThreadPoolExecutor() as threads:  # Side by side, so that both meet the same noise.
            alone = threads.submit(bot_alone, boards)
            whole = tournament("exact", "--boards", boards, "--jobs", 1, *flags).cpu
        return whole, alone.result()

    for label in "", ", with `--out`":
        rounds = [one_round(["--out", folder / f"out{n}"] if label else []) for n in range(ROUNDS)]
        yield Figure(
            f"CPU of a tournament of `exact` on `expert`{label}",
            f"{median(whole / alone for whole, alone in rounds):.2f}x",
            f"the bot alone {1000 * median(alone for _, alone in rounds) / boards:.1f} ms a game",
        )


def two_jobs(boards):
    rounds = [
        [tournament("exact", "--boards", boards, "--jobs", jobs).seconds for jobs in (1, 2)]
        for _ in range(ROUNDS)
    ]
    one, two = map(median, zip(*rounds, strict=True))
    yield Figure(
        "Speed of `--jobs 2`",
        f"{boards / two:.0f} games/s, {median(one / two for one, two in rounds):.2f}x",
        f"`--jobs 1` {boards / one:.0f} games/s",
    )


def child_turn(folder):
    (folder / "idle.py").write_text("def move(view): return []")
    views = []
    play(lambda view: views.append(view) or exact.move(view), 100)

    def each_turn(player):
        began = time.perf_counter()
        for view in views:
            ask(player, view)
        return 1e6 * (time.perf_counter() - began) / len(views)

    with launched(parse_bot(str(folder / "idle.py")), Allowance()) as child:
        piped = median(each_turn(child) for _ in range(5))
    direct = each_turn(InProcess(lambda view: []))
    yield Figure(
        "A turn of an idle bot in a child process",
        f"{piped:.0f} µs",
        f"in process {direct:.0f} µs",
    )


def memory(boards, folder):
    few, many = (
        tournament(
            "random", "--boards", count, "--out", folder / str(count), "--csv", folder / "csv"
        )
        for count in (boards // 10, boards)
    )
    yield Figure(
        f"Peak memory over {boards:,} saved boards",
        f"{many.peak_mb:.0f} MB",
        f"{boards // 10:,} boards {few.peak_mb:.0f} MB",
    )


def measure(scale):
    with tempfile.TemporaryDirectory() as name:
        # First, while this process is small: a child's peak starts at its parent's size.
        yield from memory(round(50_000 * scale), Path(name))
        yield from overhead(round(1500 * scale), Path(name))
        yield from two_jobs(round(1500 * scale))
        yield from child_turn(Path(name))
