"""Choose the order in which to sweep a component's boxes."""

from collections.abc import Iterator

from arena.analysis.frontier import Shape


def sweep_order(shape: Shape) -> Iterator[int]:
    """Yield the boxes in an order that keeps few numbers half-finished.

    It starts at the far end of the component. Of the numbers that it has started, it always
    finishes the one with the fewest boxes left, or the oldest on a tie.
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
