"""Choose the order in which to sweep a component's boxes."""

from collections.abc import Iterator

from arena.analysis.frontier import Shape


def sweep_order(shape: Shape) -> Iterator[int]:
    """The boxes, in an order that keeps few numbers half-finished.

    It starts at the far end of the component, and always finishes next the started number that
    has the fewest boxes left (the oldest on a tie).
    """
    waiting: list[list[int]] = [[] for _ in shape.needs]
    for box, numbers in enumerate(shape.touches):
        for number in numbers:
            waiting[number].append(box)

    started = {len(shape.needs) - 1: len(waiting[-1])}
    while started:
        for box in tuple(waiting[min(started, key=started.__getitem__)]):
            yield box
            for number in shape.touches[box]:
                waiting[number].remove(box)
                if waiting[number]:
                    started[number] = len(waiting[number])
                else:
                    started.pop(number, None)
