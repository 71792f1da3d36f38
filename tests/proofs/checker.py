"""Check a proof the slow, obvious way, with none of the code that found it."""

from itertools import combinations


def layouts(view, numbers, known, *, total=False):
    """Yield each way to fill the cells that the numbers touch, or with `total`, every cell."""
    closed = set(view.closed())
    around = [(closed.intersection(view.neighbours(one)), view.number(one)) for one in numbers]
    cells = closed if total else set().union(*(near for near, _ in around))
    free = sorted(cells - known.keys())
    certain = {cell for cell in known if known[cell]}
    most = sum(shown for _, shown in around)
    for size in [view.mines - len(certain)] if total else range(most + 1):
        for chosen in combinations(free, size):
            mines = certain.union(chosen)
            if all(len(near & mines) == shown for near, shown in around):
                yield {cell: cell in mines for cell in free}


def consequences(view, numbers, known, *, total=False):
    first, *others = layouts(view, numbers, known, total=total)
    return {cell: mine for cell, mine in first.items() if all(o[cell] == mine for o in others)}


def facts_of(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)


def follows(view, step, known, numbers, total):
    return facts_of(step).items() <= consequences(view, numbers, known, total=total).items()


def holds(view, steps, cell, mine):
    known = {}
    for step in steps:
        if not follows(view, step, known, step.numbers, step.total):
            return False
        known |= facts_of(step)
    return known.get(cell) is mine


def check_steps(view, proof):
    """Assert that each step follows, needs all that it uses, and is needed."""
    assert holds(view, proof.steps, proof.cell, proof.mine)
    known = {}
    for place, step in enumerate(proof.steps):
        for spare in step.numbers:
            others = [number for number in step.numbers if number != spare]
            assert not follows(view, step, known, others, step.total)
        assert not (step.total and follows(view, step, known, step.numbers, False))
        without = proof.steps[:place] + proof.steps[place + 1 :]
        assert not holds(view, without, proof.cell, proof.mine)
        known |= facts_of(step)


def lowest_grades(view):
    """Return the lowest grade at which each provable cell can be proven."""
    numbers = [(x, y) for y in range(view.height) for x in range(view.width)]
    numbers = [cell for cell in numbers if view.number(cell) is not None]
    sets = {
        "single": list(combinations(numbers, 1)),
        "pair": [*combinations(numbers, 1), *combinations(numbers, 2)],
        "chain": [numbers],
        "count": [numbers],
    }
    known, grades = {}, {}
    for grade, choices in sets.items():
        before = None
        while before != len(known):
            before = len(known)
            for chosen in choices:
                known |= consequences(view, chosen, known, total=grade == "count")
        grades = dict.fromkeys(known, grade) | grades
    return grades
