"""The words and cells of a report, the same in a terminal, a notebook, Markdown and a picture."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from arena.game import counted, harmless, harmless_lines
from arena.players import NotStarted
from arena.tournament.plan import Memory, Score
from arena.tournament.summary import LATE, BotStanding, Comparison, FirstFault, Lesson, Summary

FEW_BOTS = 6  # With more, their pairs are too many to list.

_UNCHECKED = "so it could not be checked for memory from game to game, which would skew its score"
_MEMORY = {
    Memory.FOUND: (
        "carries memory from game to game, so its plain games are scored: under the expected "
        "score it would never see a loss"
    ),
    Memory.UNREPEATABLE: f"does not repeat its own moves, {_UNCHECKED}",
    Memory.UNTESTED: f"had too few losses or too many faults in the first boards, {_UNCHECKED}",
}

Rows = list[list[str]]
"""A table, with its header as the first row."""


class Rivals(NamedTuple):
    """Where the other bots stand beside one, in order of rank."""

    better: list[str]
    level: list[str]  # The bots whose gap to it is within noise.
    worse: list[str]


def title(summary: Summary) -> str:
    seed = summary.seed and f", seed {summary.seed}"
    return harmless(f"{counted(summary.boards, 'board')} of {summary.level}{seed}")


def standings(summary: Summary) -> Rows:
    """Return the table. Under the expected score, the counts are still those of the plain games."""
    expected = summary.score is Score.EXPECTED
    scores = ["Expected", "95% interval", "Cleared"] if expected else ["Cleared", "95% interval"]
    rows = [["#", "Bot", *scores, "Unlucky", "Blunders", "Faults", "ms/game"]]
    for row in summary.standings:
        low, high = row.score_interval
        cells = [str(row.rank), row.bot, f"{row.score:.1%}", f"{100 * low:.1f} to {100 * high:.1f}"]
        if expected:
            cells.append(f"{row.cleared / (row.played or 1):.1%}")
        cells += [f"{row.bad_luck:,}", f"{row.blunders:,}", f"{row.faults:,}"]
        rows.append([*cells, f"{1000 * row.seconds / (row.played or 1):.1f}"])
    return rows


def all_rivals(summary: Summary) -> defaultdict[str, Rivals]:
    """Return the rivals of each bot, by its name."""
    found: defaultdict[str, Rivals] = defaultdict(lambda: Rivals([], [], []))
    for pair in summary.pairs:
        # A bot that was stopped may rank above one that beat it on the boards that both played.
        ahead, behind = (pair.other, pair.bot) if pair.difference < 0 else (pair.bot, pair.other)
        (found[ahead].worse if pair.significant else found[ahead].level).append(behind)
        (found[behind].better if pair.significant else found[behind].level).append(ahead)
    return found


def head_to_head(summary: Summary) -> tuple[Rows, str] | None:
    """Return a table of which gaps are real, and its key. Many bots get rows, and not a grid."""
    names = [standing.bot for standing in summary.standings]
    if len(names) < 2 or not summary.pairs:
        return None
    if len(names) > FEW_BOTS:
        ranks = {standing.bot: standing.rank for standing in summary.standings}
        rows = [["Bot", "#", "Behind", "Ahead of", "Within noise of"]]
        rivals = all_rivals(summary)
        for name in names:
            better, level, worse = rivals[name]
            near = _spans(sorted({ranks[other] for other in level}))
            rows.append([name, str(ranks[name]), str(len(better)), str(len(worse)), near])
        return rows, "How many bots each is clearly behind and ahead of, and the ranks of the rest."
    gaps = {}
    for pair in summary.pairs:
        noise = "" if pair.significant else "~"
        gaps[pair.bot, pair.other] = f"{noise}{100 * pair.difference:+.1f}"
        gaps[pair.other, pair.bot] = f"{noise}{0 - 100 * pair.difference:+.1f}"
    rows = [[name, *(gaps.get((name, other), "") for other in names)] for name in names]
    return [["", *names], *rows], "Points by which the row beats the column; ~ is within noise."


def sameness(summary: Summary) -> str | None:
    """Return the warning that opens the report if a comparison's two bots are the same."""
    if not isinstance(summary, Comparison) or summary.differed or not summary.boards:
        return None
    return (
        f"The two bots never made a different move in {counted(summary.boards, 'board')}. After a "
        "pure refactoring that is right. Otherwise they may be one bot: the change is not saved, "
        "both read the same data file from the working directory, or both import the same "
        "installed package. Unlike a lone file, a project folder or git:REV has its own."
    )


def findings(summary: Summary) -> Iterator[str]:
    yield from _gaps(summary)
    yield from remarks(summary)
    if isinstance(summary, Comparison):
        if summary.repeats:
            yield f"Left out {counted(summary.repeats, 'repeated board')}: each counts only once."
        if summary.differed:
            yield f"The bots' moves differed on {summary.differed:,} of {summary.boards:,} boards."


def remarks(summary: Summary) -> Iterator[str]:
    """Yield what should be known of each bot in order to read its figures rightly."""
    for row in summary.standings:
        if row.commit:
            yield f"{row.bot} is the commit {row.commit[:12]}."
        if row.memory and row.retired_at is None:
            yield f"{row.bot} {_MEMORY[row.memory]}."
        if row.resigned:
            yield f"{row.bot} resigned {row.resigned:,} of its games."
        if row.late_faults:
            yield f"{row.bot} had {counted(row.late_faults, 'fault')} {LATE}; each scores 0."
        if row.retired_at is not None:
            yield f"{row.bot} {stopped(row)}."


def stopped(row: BotStanding) -> str:
    faults = "all of them faults" if row.faults == row.played else "for its faults"
    return f"was stopped after {counted(row.played, 'game')}, {faults}, and only those count"


def broken_baseline(report: Comparison) -> str | None:
    """Return why there is no verdict, if the old bot is too broken to compare with."""
    old = next(row for row in report.standings if row.bot == report.old)
    if not old.is_broken:
        return None
    first = next(first for first in report.first_faults if first.bot == report.old)
    said = [f"  | {line}" for line in harmless_lines(first.stderr).splitlines()[-6:]]
    claim = (
        f"the baseline {old.bot} had a fault in {old.faults:,} of its "
        f"{counted(old.played, 'game')}, so there is no verdict."
    )
    return "\n".join([claim, fault(first), *said, f"  {first.command}"])


def site_written(folder: Path) -> str:
    return f"The site starts at {folder / 'index.html'}"


def fault(first: FirstFault) -> str:
    how = f"{first.outcome}, {first.reason}" if first.reason else first.outcome
    return f"First fault of {first.bot}, on board {first.board}: {how}"


def reason_lines(entry: NotStarted) -> list[str]:
    """Shorten why an entry did not start to the first line and the last few, with the cause."""
    first, *rest = harmless_lines(entry.reason).splitlines()
    return [first, *rest[-6:]]


def not_started(entry: NotStarted) -> str:
    return f"{entry.bot} did not play: {' '.join(' '.join(reason_lines(entry)).split())}"


def lesson(lost: Lesson) -> str:
    how = lost.outcome
    if how == "exploded":
        how = "a blunder" if lost.blunder else "bad luck"
    return f"Board {lost.board}: {lost.bot} lost ({how}), {lost.cleared_by} cleared"


def _gaps(summary: Summary) -> Iterator[str]:
    close = [pair for pair in summary.pairs if not pair.significant]
    test = "exact McNemar" if summary.score is Score.CLEARED else "paired z-test"
    if len(summary.standings) == 1:  # One entrant's feedback.
        where = "Clearly behind", "Within noise of", "Clearly ahead of"
        rivals = all_rivals(summary)[summary.standings[0].bot]
        for words, others in zip(where, rivals, strict=True):
            if others:
                yield f"{words}: {', '.join(others)}."
    elif close and len(summary.standings) <= FEW_BOTS:
        for pair in close:
            yield f"The gap between {pair.bot} and {pair.other} is within noise (p = {pair.p:.2f})."
    elif summary.pairs:
        real = len(summary.pairs) - len(close)
        which = f"{real} of the {len(summary.pairs)} gaps are" if close else "Every gap is"
        yield f"{which} beyond noise ({test}, Holm-corrected, p < 0.05)."


def _spans(numbers: list[int]) -> str:
    """Format numbers as ranges: 2, 3, 4 and 7 become `2-4, 7`."""
    runs = groupby(enumerate(numbers), key=lambda item: item[1] - item[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
