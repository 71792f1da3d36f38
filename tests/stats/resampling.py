"""Run the sequential test on differences that are given, as `compare` runs it on games."""

from arena.stats.sequential import Difference, Verdict


def sequential_verdict(differences, margin):
    """Look after every board. The verdict, and the boards that it took."""
    found = Difference(margin)
    for difference in differences:
        found.add(difference)
        if found.verdict is not Verdict.UNDECIDED:
            break
    return found.verdict, found.boards
