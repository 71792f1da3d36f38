"""A limit on thinking. It counts work and not seconds, so every machine makes the same moves."""


class BudgetSpent(Exception):
    """A search has used all its steps."""


class Budget:
    """The steps that a search has left."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left <= 0:
            raise BudgetSpent
