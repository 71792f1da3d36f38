"""What a review says. Its JSON form is the output of `arena review --json`."""

from collections.abc import Iterator

from msgspec import Struct

from arena.reports import (
    Bar,
    Block,
    Document,
    Intervals,
    Sentence,
    Shown,
    Table,
    Tone,
    boards_played,
    fault_card,
)
from arena.reviews.accounts import Kind
from arena.reviews.mistakes import Mistake
from arena.reviews.positions import GRADE_WORDS, WHEN, WORDS, position_sections
from arena.runs import FirstFault, Score

_COLUMNS = "Times", "Cost", "95% interval", "Verdict"
_KEY = (
    "Costs are points of clear rate on an average board, and the totals add up to the gap. "
    "Whether a row is within noise allows for how many such rows there are."
)


class Review(Shown, Struct):
    """Where a bot's points go, against a reference."""

    bot: str
    against: str
    level: str
    seed: str
    boards: int
    score: Score
    gap: float  # How much less the bot clears than the reference. The kinds' costs add up to it.
    interval: tuple[float, float]
    choices: list[Kind]
    kinds: list[Kind]  # Each choice in each phase.
    grades: list[Kind]  # The missed proofs, by the grade of each.
    positions: list[Mistake]
    limit: int  # The most positions that were asked for.
    remarks: list[str]
    first_faults: list[FirstFault]

    def document(self) -> Document:
        blocks: list[Block] = [Sentence(self._gap(), Tone.STRONG)]
        if self.choices:
            blocks += *self._what_to_fix(), self._chart(), self._table(), Sentence(_KEY, Tone.QUIET)
        if self.grades:
            blocks += self._by_grade()
        blocks += *map(Sentence, self.remarks), *map(fault_card, self.first_faults)
        blocks += position_sections(self.positions)
        if not self.limit:
            blocks.append(Sentence("Single moves were not checked."))
        elif not self.positions:
            blocks.append(
                Sentence(f"No single move of {self.bot}'s was confirmed to be a mistake.")
            )
        title = boards_played(self.boards, self.level)
        return Document(title, blocks, f"{self.bot} against {self.against}", self.seed)

    def _gap(self) -> str:
        if not self.kinds:
            return f"{self.bot} made the same decisions as {self.against} on every board."
        low, high = self.interval if self.gap >= 0 else sorted(-end for end in self.interval)
        size = f"{100 * abs(self.gap):.1f} points {'less' if self.gap >= 0 else 'more'}"
        noise = ", which is within noise" if low <= 0 else ""
        return (
            f"{self.bot} clears {size} than {self.against} "
            f"(95% interval {100 * low:.1f} to {100 * high:.1f}){noise}."
        )

    def _what_to_fix(self) -> Iterator[Sentence]:
        """Name the costliest choice that is real, or else the likeliest one if the gap is real."""
        first = next((kind for kind in self.choices if kind.is_real), self.choices[0])
        if first.is_real or self.interval[0] > 0:
            lead = (
                "Fix first" if first.is_real else "Likely to fix first (more boards would confirm)"
            )
            words = WORDS[first.choice]
            claim = f"{lead}: it {words.costly}, which costs {100 * first.cost:.1f} points."
            yield Sentence(f"{claim} {words.advice}")

    def _table(self) -> Table:
        rows, parts = [], set()
        for total in self.choices:
            phases = [kind for kind in self.kinds if kind.choice is total.choice]
            rows.append(_row(_words(total), total))
            for kind in phases:
                assert kind.phase
                parts.add(len(rows))
                rows.append(_row(WHEN[kind.phase], kind))
        links = {_words(total): self._link(total) for total in self.choices}
        return Table(["The bot", *_COLUMNS], rows, links=links, parts=parts)

    def _by_grade(self) -> Iterator[Block]:
        graded = [(GRADE_WORDS[kind.grade], kind) for kind in self.grades if kind.grade]
        rows = [_row(words.needs, kind) for words, kind in graded]
        yield Table(["The missed proof needed", *_COLUMNS], rows)
        costliest, _ = graded[0]
        yield Sentence(f"The costliest of these needed {costliest.needs}. {costliest.advice}")

    def _chart(self) -> Intervals:
        bars = [Bar(WORDS[k.choice].label, k.cost, k.interval, self._link(k)) for k in self.choices]
        return Intervals(bars, unit="")

    def _link(self, kind: Kind) -> str:
        return f"#{kind.choice}" if any(one.choice is kind.choice for one in self.positions) else ""


def _words(kind: Kind) -> str:
    return WORDS[kind.choice].of(kind.is_real)


def _row(name: str, kind: Kind) -> list[str]:
    low, high = (f"{100 * end:.2f}" for end in kind.interval)
    verdict = "real" if kind.is_real else "the bot gains" if kind.significant else "within noise"
    return [name, f"{kind.decisions:,}", f"{100 * kind.cost:.2f}", f"{low} to {high}", verdict]
