"""The phrases from which a proof's sentences are built."""

from collections.abc import Iterable, Sequence

from arena.game import Cell
from arena.proofs.clues import Clues, Facts, in_order

MOST_NAMED = 8
_WORDS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


def spelled(number: int) -> str:
    """Write a small amount as a word, so that it is not taken for a number on the board."""
    return _WORDS[number] if number < len(_WORDS) else f"{number:,}"


def amount(number: int, noun: str) -> str:
    return f"{spelled(number)} {noun}{'' if number == 1 else 's'}"


def capital(words: str) -> str:
    return words[0].upper() + words[1:]


def joined(parts: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else parts[0]


def places(cells: Iterable[Cell], word: str = "and", first: Cell | None = None) -> str:
    """Name the cells, as in `5,1 and 5,2`. A long list is cut short, but never loses `first`."""
    ordered = in_order(cells)
    if len(ordered) <= MOST_NAMED:
        return joined([f"{x},{y}" for x, y in ordered], word)
    x, y = first if first in ordered and first else ordered[0]
    return f"{x},{y} and {len(ordered) - 1:,} other cells"


def named(clues: Clues, numbers: Iterable[Cell]) -> str:
    """Name the numbers, as in `the 1 at 4,2 and the 2 at 4,3`."""
    names = [f"the {clues.numbers[x, y].mines} at {x},{y}" for x, y in in_order(numbers)]
    if len(names) > MOST_NAMED:
        return f"the {len(names):,} numbers from {names[0]} to {names[-1]}"
    return joined(names)


def verdicts(facts: Facts, first: Cell | None = None, *, supposed: bool = False) -> str:
    """State the facts, as in `5,4 is a mine, and 5,1 and 5,2 are safe`."""
    clauses = []
    for kind, one, many in (True, "a mine", "mines"), (False, "safe", "safe"):
        if cells := [cell for cell in facts if facts[cell] is kind]:
            verb = "would be" if supposed else "is" if len(cells) == 1 else "are"
            clauses.append(f"{places(cells, first=first)} {verb} {many if cells[1:] else one}")
    return ", and ".join(clauses)
