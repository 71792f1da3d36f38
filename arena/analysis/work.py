"""The work limit. It counts steps and not seconds, so every machine gives the same answer."""

WORK_LIMIT = 8_000_000


class TooLarge(Exception):
    """The next piece of work would pass the limit."""


class Work:
    """A count of steps. One step is about one dictionary update on small integers."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.done = 0

    def add(self, steps: int, bits: int = 0) -> None:
        """Charge in advance for `steps` sums or shifts of integers that are `bits` bits long."""
        self.done += steps + steps * bits // 512
        if self.done > self.limit:
            raise TooLarge

    def multiply(self, products: int, bits: int, other_bits: int) -> None:
        """Charge for products, which cost far more than sums when both factors are long."""
        self.add(products, bits * other_bits // 1024)
