"""The report of a tournament or a comparison, as a document."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple, Self

from msgspec import structs

from arena.game import counted, excerpt
from arena.players import Outcome
from arena.reports import (
    Bar,
    Block,
    Card,
    Document,
    Heading,
    Intervals,
    Names,
    Output,
    Sentence,
    ShellCommand,
    Shown,
    Table,
    Tone,
    boards_played,
    fault_card,
    remarks,
)
from arena.runs import Row, Score
from arena.stats import Verdict
from arena.tournament.summary import Comparison, Summary

FEW_BOTS = 6  # With more, their pairs are too many to list.
_TONES = {Verdict.PASS: Tone.GOOD, Verdict.FAIL: Tone.BAD, Verdict.UNDECIDED: Tone.WARNING}

Link = Callable[[str], str]
"""Gives the address of a bot's page, by its name."""


class Rivals(NamedTuple):
    """Where the other bots stand beside one, in order of rank."""

    better: list[str]
    level: list[str]  # The bots whose gap to it is within noise.
    worse: list[str]


class _WithGames(Shown):
    """A summary for the Python API."""

    __slots__ = ()

    @property
    def games(self) -> list[Row]:
        """A row for each game, with the CSV's columns. It is no field, so JSON leaves it out."""
        rows: list[Row] = vars(self).get("rows", [])
        return rows

    def document(self) -> Document:
        assert isinstance(self, Summary)
        return standings_document(self)

    @classmethod
    def of(cls, summary: Summary, rows: list[Row]) -> Self:
        report = cls(**structs.asdict(summary))
        vars(report)["rows"] = rows
        return report


class TournamentReport(_WithGames, Summary, dict=True):
    """What `run_tournament` returns."""


class ComparisonReport(_WithGames, Comparison, dict=True):
    """What `compare` returns."""


def standings_document(
    summary: Summary, *, lessons: bool = False, link: Link = lambda name: ""
) -> Document:
    """With `lessons`, it ends with the boards that one bot lost and another cleared."""
    blocks: list[Block] = []
    if summary.standings:  # The report on an entry that did not play has none.
        bars = [Bar(r.bot, r.score, r.score_interval, link(r.bot)) for r in summary.standings]
        blocks += Intervals(bars), *_standings(summary), *_head_to_head(summary), *_gaps(summary)
    blocks += map(Sentence, remarks(summary.standings))
    subject = ""
    if isinstance(summary, Comparison):
        subject = f"{summary.new} against {summary.old}"
        verdict = Sentence(summary.sentence, _TONES[summary.verdict])
        blocks = [verdict, *_comparison_remarks(summary), *blocks]
    for entry in summary.not_started:
        blocks.append(Card(f"{entry.bot} did not play:", [Output(excerpt(entry.reason))], Tone.BAD))
    blocks += map(fault_card, summary.first_faults)
    blocks += _lessons(summary) if lessons else ()
    return Document(boards_played(summary.boards, summary.level), blocks, subject, summary.seed)


def all_rivals(summary: Summary) -> defaultdict[str, Rivals]:
    """Return the rivals of each bot, by its name."""
    found: defaultdict[str, Rivals] = defaultdict(lambda: Rivals([], [], []))
    for pair in summary.pairs:
        # A bot that was stopped may rank above one that beat it on the boards that both played.
        ahead, behind = (pair.other, pair.bot) if pair.difference < 0 else (pair.bot, pair.other)
        (found[ahead].worse if pair.significant else found[ahead].level).append(behind)
        (found[behind].better if pair.significant else found[behind].level).append(ahead)
    return found


def rival_names(rivals: Rivals, link: Link = lambda name: "") -> Iterator[Names]:
    where = "Clearly behind", "Within noise of", "Clearly ahead of"
    for words, names in zip(where, rivals, strict=True):
        if names:
            yield Names(words, {name: link(name) for name in names})


def _comparison_remarks(summary: Comparison) -> Iterator[Sentence]:
    if summary.repeats:
        repeats = counted(summary.repeats, "repeated board")
        yield Sentence(f"Left out {repeats}: each counts only once.")
    boards = counted(summary.boards, "board")
    if summary.differed:
        yield Sentence(f"The bots' moves differed on {summary.differed:,} of {boards}.")
    elif summary.boards:
        yield Sentence(
            f"The two bots never made a different move in {boards}. After a pure refactoring that "
            "is right. Otherwise they may be one bot: the change is not saved, both read the same "
            "data file from the working directory, or both import the same installed package. "
            "Unlike a lone file, a project folder or git:REV has its own.",
            Tone.WARNING,
        )


def _standings(summary: Summary) -> Iterator[Block]:
    """Under the expected score, the counts are still those of the plain games."""
    expected, rows = summary.score is Score.EXPECTED, []
    scores = ["Expected", "95% interval", "Cleared"] if expected else ["Cleared", "95% interval"]
    for row in summary.standings:
        (low, high), games = row.score_interval, row.played or 1
        cells = [str(row.rank), row.bot, f"{row.score:.1%}", f"{100 * low:.1f} to {100 * high:.1f}"]
        if expected:
            cells.append(f"{row.cleared / games:.1%}")
        cells += [f"{row.bad_luck:,}", f"{row.blunders:,}", f"{row.faults:,}"]
        rows.append([*cells, f"{1000 * row.seconds / games:.1f}"])
    yield Table(["#", "Bot", *scores, "Guesses", "Blunders", "Faults", "ms/game"], rows, names=1)
    yield Sentence("Guesses, blunders and faults count the games lost to each.", Tone.QUIET)


def _head_to_head(summary: Summary) -> Iterator[Block]:
    """Yield a table of which gaps are real, and its key. Many bots get rows, and not a grid."""
    names = [standing.bot for standing in summary.standings]
    if len(names) > FEW_BOTS:
        ranks = {standing.bot: standing.rank for standing in summary.standings}
        rows, rivals = [], all_rivals(summary)
        for name in names:
            better, level, worse = rivals[name]
            near = _spans(sorted({ranks[other] for other in level}))
            rows.append([name, str(ranks[name]), str(len(better)), str(len(worse)), near])
        yield Table(["Bot", "#", "Behind", "Ahead of", "Within noise of"], rows)
        key = "How many bots each is clearly behind and ahead of, and the ranks of the rest."
        yield Sentence(key, Tone.QUIET)
    elif names[1:] and summary.pairs:
        gaps = {}
        for pair in summary.pairs:
            noise = "" if pair.significant else "~"
            gaps[pair.bot, pair.other] = f"{noise}{100 * pair.difference:+.1f}"
            gaps[pair.other, pair.bot] = f"{noise}{0 - 100 * pair.difference:+.1f}"
        rows = [[name, *(gaps.get((name, other), "") for other in names)] for name in names]
        yield Table(["", *names], rows)
        yield Sentence("Points by which the row beats the column; ~ is within noise.", Tone.QUIET)


def _gaps(summary: Summary) -> Iterator[Block]:
    close = [pair for pair in summary.pairs if not pair.significant]
    test = "exact McNemar" if summary.score is Score.CLEARED else "paired z-test"
    if len(summary.standings) == 1:  # The report on one bot.
        yield from rival_names(all_rivals(summary)[summary.standings[0].bot])
    elif close and len(summary.standings) <= FEW_BOTS:
        for pair in close:
            gap = f"The gap between {pair.bot} and {pair.other}"
            yield Sentence(f"{gap} is within noise (p = {pair.p:.2f}).")
    elif summary.pairs:
        real = len(summary.pairs) - len(close)
        which = f"{real} of the {len(summary.pairs)} gaps are" if close else "Every gap is"
        yield Sentence(f"{which} beyond noise ({test}, Holm-corrected, p < 0.05).")


def _lessons(summary: Summary) -> Iterator[Block]:
    if summary.lessons:
        yield Heading("Boards that one bot lost and another cleared")
    if summary.lessons and len(summary.standings) > FEW_BOTS:
        yield Sentence("For one bot's rivals and lost boards, use arena report with --bot NAME.")
        return
    for lost in summary.lessons:
        mine = "a blunder" if lost.blunder else "a guess"
        how = mine if lost.outcome == Outcome.EXPLODED else lost.outcome
        yield Sentence(f"Board {lost.board}: {lost.bot} lost ({how}), {lost.cleared_by} cleared")
        if lost.command:
            yield ShellCommand(lost.command)


def _spans(numbers: list[int]) -> str:
    """Format numbers as ranges: 2, 3, 4 and 7 become `2-4, 7`."""
    runs = groupby(enumerate(numbers), key=lambda item: item[1] - item[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
