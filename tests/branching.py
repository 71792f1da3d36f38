"""Run random code down every one of its branches, to get its exact distribution."""

from fractions import Fraction
from itertools import combinations
from unittest.mock import patch

from arena.analysis import sampling


class Script:
    """Stands in for a `Random`: it makes the given choices, and then always the first."""

    def __init__(self, choices):
        self.choices, self.made, self.others, self.chance = choices, [], [], Fraction(1)

    def choose(self, weights):
        possible = [index for index, weight in enumerate(weights) if weight]
        if len(self.made) < len(self.choices):
            chosen = self.choices[len(self.made)]
        else:
            chosen = possible[0]
            self.others += [[*self.made, index] for index in possible[1:]]
        self.made.append(chosen)
        self.chance *= Fraction(weights[chosen], sum(weights))
        return chosen

    def sample(self, population, count):
        subsets = list(combinations(population, count))
        return list(subsets[self.choose([1] * len(subsets))])


def every_outcome(run):
    """Each `(chance, run(rng))`. A weighted choice is one branch, and not one for each integer."""
    outcomes, waiting = [], [[]]
    with patch.object(sampling, "choose", lambda weights, script: script.choose(weights)):
        while waiting:
            script = Script(waiting.pop())
            result = run(script)
            outcomes.append((script.chance, result))
            waiting += script.others
    return outcomes
