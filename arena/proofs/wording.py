"""Put one step of a proof into words, by the simplest argument that fits it."""

from collections.abc import Sequence
from itertools import combinations

from arena.analysis import Need
from arena.game import Cell
from arena.proofs.clues import Clues, Facts, Inference, in_order
from arena.proofs.phrases import (
    MOST_NAMED,
    amount,
    capital,
    joined,
    named,
    places,
    spelled,
    verdicts,
)

_LONGEST_ARGUMENT = 6  # In numbers.


def describe(clues: Clues, step: Inference, known: Facts, cell: Cell, *, before_count: bool) -> str:
    """Word a step in the proof of `cell`. `known` is what the earlier steps have shown."""
    words = _Wording(clues, step, known, cell)
    if step.total:
        return words.count()
    if len(step.numbers) == 1:
        return words.single()
    if before_count:
        return words.summary()
    return words.comparison() or words.supposition() or words.no_other_way()


def _among(cells: frozenset[Cell], mines: int) -> str:
    return f"at {places(cells, 'or')}" if mines == 1 else f"among {places(cells)}"


class _Wording:
    def __init__(self, clues: Clues, step: Inference, known: Facts, cell: Cell) -> None:
        self._clues, self._known, self._facts = clues, known, step.facts
        self._numbers = in_order(step.numbers)
        self._needs = {number: clues.need(number, known) for number in step.numbers}
        self._verdicts = verdicts(step.facts, cell)

    def single(self) -> str:
        (number,) = self._numbers
        name, (cells, shown) = self._name([number]), self._clues.numbers[number]
        if not shown:
            return f"{capital(name)} touches no mine, so {self._verdicts}."
        if not self._needs[number].mines:
            mines = "its mine" if shown == 1 else f"its {spelled(shown)} mines"
            found = places(self._beside(number, mine=True))
            return f"{capital(name)} already has {mines}, at {found}, so {self._verdicts}."
        if safe := self._beside(number, mine=False):
            left = amount(shown, "cell")
            return f"With {places(safe)} safe, {name} has only {left} left, so {self._verdicts}."
        closed = amount(len(cells), "closed cell")
        if len(self._facts) < len(cells):
            return f"{capital(name)} touches only {closed}, all mines. So {self._verdicts}."
        return f"{capital(name)} touches only {closed}, so {self._verdicts}."

    def summary(self) -> str:
        """Word the one step that stands for all the easy ones before a count."""
        mines = sum(self._facts.values())
        safe = len(self._facts) - mines
        if len(self._facts) <= MOST_NAMED:
            return f"First see what the numbers settle: {self._verdicts}."
        found = [amount(mines, "mine")] * bool(mines) + [amount(safe, "safe cell")] * bool(safe)
        return f"First mark the {joined(found)} that the numbers already settle."

    def comparison(self) -> str | None:
        """Word the step as some numbers that need more mines than the others can share."""
        if len(self._numbers) > _LONGEST_ARGUMENT:
            return None
        for size in range(1, len(self._numbers)):
            for more in combinations(self._numbers, size):
                fewer = [number for number in self._numbers if number not in more]
                big, small = self._together(more), self._together(fewer)
                if big and small and self._is_tight(big, small):
                    if big.cells <= small.cells:
                        return self._all_inside(more, fewer, len(big.cells))
                    if small.cells <= big.cells and len(fewer) == len(more) == 1:
                        return self._rest_are_mines(fewer, more, big.cells - small.cells)
                    return self._overlap(more, fewer, big, small)
        return None

    def supposition(self) -> str | None:
        """Word the step by supposing the opposite, if single numbers then lead to a clash."""
        if len(self._facts) > 1 or len(self._numbers) > _LONGEST_ARGUMENT:
            return None
        ((cell, mine),) = self._facts.items()
        supposed = {cell: not mine}
        sentences = [f"Suppose that {places([cell])} were {'safe' if mine else 'a mine'}."]
        waiting = list(self._numbers)
        while waiting:
            needs = {one: self._clues.need(one, {**self._known, **supposed}) for one in waiting}
            for number, (cells, mines) in needs.items():
                if not 0 <= mines <= len(cells):
                    clash = "too many mines" if mines < 0 else "too few cells left for its mines"
                    ending = f"But then {self._name([number])} would have {clash}."
                    return " ".join([*sentences, ending, f"So {self._verdicts}."])
            ready = [one for one, (cells, mines) in needs.items() if mines in (0, len(cells))]
            if not ready:
                break
            cells, mines = needs[ready[0]]
            waiting.remove(ready[0])
            new = dict.fromkeys(cells, bool(mines))
            supposed |= new
            if used := {one: new[one] for one in cells & self._clues.cells_of(waiting)}:
                by = self._name(ready[:1])
                sentences.append(f"By {by}, {verdicts(used, supposed=True)}.")
        return None

    def no_other_way(self) -> str:
        ways = f"Try each way of placing mines that fits {self._name(self._numbers)}"
        return f"{ways}. In all of them, {self._verdicts}."

    def count(self) -> str:
        found, total = sum(self._known.values()), self._clues.mines
        left = Need(frozenset(self._clues.closed).difference(self._known), total - found)
        start = f"The board has {amount(total, 'mine')}"
        if found and not left.mines:
            return f"{start}, and no more are left to find. So {self._verdicts}."
        if found:
            start += f", which leaves {spelled(left.mines)} to find"
        if not self._numbers:
            room = f", and only {amount(len(left.cells), 'cell')} to hold them" * bool(left.mines)
            return f"{start}{room}. So {self._verdicts}."
        if taken := self._together(self._numbers):
            needs = capital(self._need(self._numbers))
            if self._is_tight(taken, left):
                return f"{start}. {needs}. That leaves none for other cells, so {self._verdicts}."
            if self._is_tight(left, taken):
                rest = left.mines - taken.mines
                cells = "only other cell" if rest == 1 else amount(rest, "other cell")
                others = f"{spelled(rest)} for the {cells}"
                return f"{start}. {needs}. That leaves {others}, so {self._verdicts}."
        name = self._name(self._numbers)
        ways = f"Try each way of placing just that many that fits {name}"
        return f"{start}. {ways}. In all of them, {self._verdicts}."

    def _all_inside(self, inner: Sequence[Cell], outer: Sequence[Cell], cells: int) -> str:
        start = capital(self._need(inner)) if inner[1:] else self._where(inner[0])
        those = {1: "that cell", 2: "both of those cells"}.get(cells, "all of those cells")
        those = "all of their cells" if inner[1:] else those
        if outer[1:]:
            rest = f"{self._need(outer)}. Together they touch {those} and need no more"
        else:
            rest = f"{self._subject(outer)} touches {those} and needs no more than that"
        return f"{start}. {capital(rest)}, so {self._verdicts}."

    def _rest_are_mines(
        self, inner: Sequence[Cell], outer: Sequence[Cell], rest: frozenset[Cell]
    ) -> str:
        left = f"only {places(rest)} {'is' if len(rest) == 1 else 'are'} left"
        verdict = "it is a mine" if len(rest) == 1 else "they are mines"
        return (
            f"{self._where(inner[0])}. So {self._subject(outer)} needs "
            f"{spelled(len(rest))} more, and {left}: {verdict}."
        )

    def _overlap(self, more: Sequence[Cell], fewer: Sequence[Cell], big: Need, small: Need) -> str:
        own, shared = big.cells - small.cells, big.cells & small.cells
        start, most = capital(self._need(more)), spelled(small.mines)
        if not any(self._facts.values()):
            fit = f"Only {spelled(len(own))} can be at {places(own)}"
            enough = f"all that {self._subject(fewer)} {'need' if fewer[1:] else 'needs'}"
            return (
                f"{start}. {fit}, so at least {most} must be {_among(shared, small.mines)}. "
                f"That is {enough}, so {self._verdicts}."
            )
        left = f"{places(own)} {'is' if len(own) == 1 else 'are'} left"
        mines = "it is a mine" if len(own) == 1 else "they are mines"
        text = (
            f"{start}, but {self._subject(fewer)} {'allow' if fewer[1:] else 'allows'} only {most} "
            f"{_among(shared, small.mines)}. Just {left} for the rest, so {mines}."
        )
        if safe := {cell: mine for cell, mine in self._facts.items() if not mine}:
            text += f" The shared cells then satisfy {self._name(fewer)}, so {verdicts(safe)}."
        return text

    def _where(self, number: Cell) -> str:
        """Say where a number's missing mines are."""
        cells, mines = self._needs[number]
        last = "last " if self._beside(number, mine=True) else ""
        missing = "mine" if mines == 1 else amount(mines, "mine")
        return f"{capital(self._subject([number]))} has its {last}{missing} {_among(cells, mines)}"

    def _subject(self, numbers: Sequence[Cell]) -> str:
        """Name the numbers. For just one, recall the mines that it has, as an aside."""
        name, mines = self._name(numbers), self._beside(numbers[0], mine=True)
        if numbers[1:] or not mines:
            return name
        return f"{name}, with {'mines' if mines[1:] else 'a mine'} at {places(mines)},"

    def _need(self, numbers: Sequence[Cell]) -> str:
        """Say how many mines are missing from some numbers that share no cell."""
        mines = sum(self._needs[number].mines for number in numbers)
        has_some = any(self._beside(number, mine=True) for number in numbers)
        if len(numbers) == 1:
            lack = amount(mines, "more mine" if has_some else "mine")
            return f"{self._subject(numbers)} needs {lack}"
        lack = f"{'still ' * has_some}need {amount(mines, 'mine')}"
        return f"{self._name(numbers)} share no undecided cell, and {lack} in all"

    def _together(self, numbers: Sequence[Cell]) -> Need | None:
        """Return what the numbers need in all, or None if two of them share a cell."""
        needs = [self._needs[number] for number in numbers]
        cells = [cell for need in needs for cell in need.cells]
        if len(set(cells)) < len(cells):
            return None
        return Need(frozenset(cells), sum(need.mines for need in needs))

    def _is_tight(self, more: Need, fewer: Need) -> bool:
        """Return whether the step follows because `more` must fill its own cells to keep ahead."""
        full, empty = more.cells - fewer.cells, fewer.cells - more.cells
        return more.mines - fewer.mines == len(full) and all(
            cell in (full if mine else empty) for cell, mine in self._facts.items()
        )

    def _beside(self, number: Cell, *, mine: bool) -> list[Cell]:
        return [cell for cell in self._clues.numbers[number].cells if self._known.get(cell) is mine]

    def _name(self, numbers: Sequence[Cell]) -> str:
        return named(self._clues, numbers)
