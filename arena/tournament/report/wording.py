"""The words and cells of a report, the same in the terminal, in Markdown and in the picture."""

from arena.game import harmless
from arena.tournament.bot_queue import RETIRE_AFTER
from arena.tournament.report.summary import BotStanding, FirstFault, Lesson, Summary
from arena.tournament.statistics.sequential import Difference, Verdict

COLUMNS = "#", "Bot", "Cleared", "95% interval", "Unlucky", "Blunders", "Faults", "ms/game"
GRID_KEY = "Points by which the row beats the column; ~ is within noise."


def title(summary: Summary) -> str:
    boards = f"{summary.boards:,} board" + "s" * (summary.boards != 1)
    return harmless(f"{boards} of {summary.level}, seed {summary.seed}")


def cells(standing: BotStanding) -> list[str]:
    low, high = standing.interval
    timed = standing.retired_at or standing.played or 1
    return [
        str(standing.rank),
        standing.bot,
        f"{standing.cleared / (standing.played or 1):.1%}",
        f"{100 * low:.1f} to {100 * high:.1f}",
        f"{standing.bad_luck:,}",
        f"{standing.blunders:,}",
        f"{standing.faults:,}",
        f"{1000 * standing.seconds / timed:.1f}",
    ]


def grid(summary: Summary) -> list[list[str]]:
    """The head-to-head grid, with its header as the first row."""
    gaps = {}
    for pair in summary.pairs:
        gap = 100 * (pair.only_bot - pair.only_other) / (summary.boards or 1)
        noise = "" if pair.significant else "~"
        gaps[pair.bot, pair.other] = f"{noise}{gap:+.1f}"
        gaps[pair.other, pair.bot] = f"{noise}{0 - gap:+.1f}"
    names = [standing.bot for standing in summary.standings]
    rows = [[name, *(gaps.get((name, other), "") for other in names)] for name in names]
    return [["", *names], *rows]


def findings(summary: Summary) -> list[str]:
    lines = [
        f"The gap between {pair.bot} and {pair.other} is within noise (p = {pair.p:.2f})."
        for pair in summary.pairs
        if not pair.significant
    ]
    if summary.pairs and not lines:
        lines.append("Every gap is beyond noise (exact McNemar, Holm-corrected, p < 0.05).")
    for standing in summary.standings:
        if standing.resigned:
            lines.append(f"{standing.bot} resigned {standing.resigned:,} of its games.")
        if standing.retired_at:
            lines.append(
                f"{standing.bot} was retired after {RETIRE_AFTER} faults in a row, "
                f"and loses every board from {standing.retired_at} on."
            )
    return lines


def fault(first: FirstFault) -> str:
    return f"First fault of {first.bot}, on board {first.board}: {first.outcome}, {first.reason}"


def lesson(lost: Lesson) -> str:
    how = lost.outcome
    if how == "exploded":
        how = "a blunder" if lost.blunder else "bad luck"
    return f"Board {lost.board}: {lost.bot} lost ({how}), {lost.cleared_by} cleared"


def verdict_sentence(
    verdict: Verdict, new: BotStanding, old: BotStanding, difference: Difference, margin: float
) -> str:
    other = old.bot + ", which was retired for faults" * bool(old.retired_at)
    by = f"{100 * margin:g} point" + "s" * (margin != 0.01)
    if new.retired_at:
        claim = "was retired for faults"
    elif verdict is Verdict.FAIL:
        claim = f"is more than {by} worse than {other}" if margin else f"is worse than {other}"
    else:
        goal = f"no more than {by} worse than {other}" if margin else f"better than {other}"
        claim = f"is {goal}" if verdict is Verdict.PASS else f"may or may not be {goal}"
    low, high = difference.interval()
    return (
        f"{verdict.upper()}: {new.bot} {claim}; "
        f"the difference is {100 * difference.mean:+.2f} points "
        f"(95% interval {100 * low:+.2f} to {100 * high:+.2f}) after {difference.boards:,} boards."
    )
