"""Search for the smallest set of numbers that proves something, where no pair does."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations

from arena.analysis import TooLarge, Work
from arena.game import Cell
from arena.proofs.clues import Clues, Facts, Inference, in_order

_Sets = Iterable[tuple[Cell, ...]]


def smallest_chains(clues: Clues, known: Facts, provable: Facts, work: Work) -> list[Inference]:
    """Return the smallest inferences that prove any of `provable`, or none if work runs out."""

    def infer(numbers: tuple[Cell, ...]) -> Inference:
        asked = [cell for cell in clues.cells_of(numbers) if cell in provable]
        return Inference(numbers, clues.consequences(numbers, known, asked, work, total=False))

    return _first_to_prove(_linked_sets(clues, known, provable, work), infer)


def smallest_counts(clues: Clues, known: Facts, goals: Facts, work: Work) -> list[Inference]:
    """Return the smallest inferences that prove a goal with the total, or none if work runs out."""

    def infer(numbers: tuple[Cell, ...]) -> Inference:
        work.add(len(goals))
        return Inference(numbers, clues.consequences(numbers, known, goals, work, True), True)

    pending = pending_numbers(clues, known)
    return _first_to_prove((combinations(pending, size) for size in range(len(pending) + 1)), infer)


def pending_numbers(clues: Clues, known: Facts) -> list[Cell]:
    """Return the numbers that still touch an unknown cell. Of those that say the same, keep one."""
    by_need = {clues.need(number, known): number for number in clues.numbers}
    return in_order(number for need, number in by_need.items() if need.cells)


def _first_to_prove(
    sizes: Iterable[_Sets], infer: Callable[[tuple[Cell, ...]], Inference]
) -> list[Inference]:
    found: list[Inference] = []
    with suppress(TooLarge):
        for sets in sizes:
            for numbers in sets:
                if (inference := infer(numbers)).facts:
                    found.append(inference)
            if found:
                break
    return found


def _linked_sets(clues: Clues, known: Facts, cells: Facts, work: Work) -> Iterator[_Sets]:
    """Yield the linked sets of three numbers that touch one of `cells`, then of four, and so on."""
    sets = {frozenset([number]) for number in clues.numbers_by(cells)}
    size = 1
    while sets:
        if size >= 3:
            yield sorted(tuple(in_order(numbers)) for numbers in sets)
        partners = {number: clues.partners(number, known) for number in frozenset().union(*sets)}
        work.add(sum(size * len(partners[number]) for numbers in sets for number in numbers) // 4)
        sets = {
            numbers | {partner}
            for numbers in sets
            for number in numbers
            for partner in partners[number] - numbers
        }
        size += 1
