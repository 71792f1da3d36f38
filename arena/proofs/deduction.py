"""Draw every conclusion from one number or two, the ones with the shortest proofs first.

One rule covers both. If a number needs more mines than another, and has just that many cells
which the other does not touch, then those are mines and the other's own cells are safe. With
nothing in place of one of the two, that is the rule for a single number.
"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count

from arena.analysis import Need
from arena.game import Cell
from arena.proofs.clues import Clues, Facts, Inference, in_order

_NOTHING = Need(frozenset(), 0)


class Deduction:
    """What is known so far, and the inference behind each fact."""

    def __init__(self, clues: Clues, numbers: Iterable[Cell], *, pairs: bool) -> None:
        self.known: dict[Cell, bool] = {}
        self._clues = clues
        self._pairs = pairs
        self._made: list[Inference] = []
        self._support: dict[Cell, int] = {}  # A bit for each inference that a fact rests on.
        self._waiting: list[tuple[int, int, int, Inference, list[Cell]]] = []
        self._arrivals = count()
        self._examine(numbers)

    def reach(self, is_goal: Callable[[Cell, bool], bool]) -> Cell | None:
        """Go on until a fact is a goal, and return its cell, or None if nothing more follows."""
        while self._waiting:
            *_, inference, premises = heappop(self._waiting)
            if new := {c: mine for c, mine in inference.facts.items() if c not in self.known}:
                support = self._support_of(premises) | 1 << len(self._made)
                self._made.append(inference._replace(facts=new))
                self.known |= new
                self._support |= dict.fromkeys(new, support)
                self._examine(in_order(self._clues.numbers_by(new)))
                if reached := [cell for cell in new if is_goal(cell, new[cell])]:
                    return in_order(reached)[0]
        return None

    def offer(self, inference: Inference, premises: list[Cell] | None = None) -> None:
        """Queue an inference. By default it rests on every known cell that bears on it."""
        if premises is None:
            cells = self.known if inference.total else self._clues.cells_of(inference.numbers)
            premises = [cell for cell in cells if cell in self.known]
        rank = self._support_of(premises).bit_count(), len(inference.numbers), next(self._arrivals)
        heappush(self._waiting, (*rank, inference, premises))

    def steps_to(self, cell: Cell) -> list[Inference]:
        """Return the inferences that a known cell rests on, in order."""
        bits = reversed(format(self._support[cell], "b"))
        return [made for made, bit in zip(self._made, bits, strict=False) if bit == "1"]

    def _support_of(self, premises: list[Cell]) -> int:
        support = 0
        for cell in premises:
            support |= self._support[cell]
        return support

    def _examine(self, numbers: Iterable[Cell]) -> None:
        clues, examined = self._clues, set()
        for number in numbers:
            examined.add(number)
            own, (unknown, lacking) = clues.numbers[number], clues.need(number, self.known)
            if not unknown:
                continue
            if not lacking:
                self._compare((number,), _NOTHING, own)
            elif lacking == len(unknown):
                self._compare((number,), own, _NOTHING)
            elif self._pairs:
                for partner in in_order(clues.partners(number, self.known) - examined):
                    cells, mines = clues.need(partner, self.known)
                    if 0 < mines < len(cells):  # Otherwise it is easier to take on its own.
                        self._compare((number, partner), own, clues.numbers[partner])
                        self._compare((number, partner), clues.numbers[partner], own)

    def _compare(self, numbers: tuple[Cell, ...], more: Need, fewer: Need) -> None:
        full, empty = more.cells - fewer.cells, fewer.cells - more.cells
        safe = [cell for cell in full if self.known.get(cell) is False]
        mines = [cell for cell in empty if self.known.get(cell)]
        if more.mines - fewer.mines == len(full) - len(safe) - len(mines):
            facts: Facts = {cell: cell in full for cell in full | empty if cell not in self.known}
            if facts:
                self.offer(Inference(numbers, facts), safe + mines)
