"""The work limit. It counts steps and not seconds, so every machine gives the same answer."""

WORK_LIMIT = 3_000_000


class Work:
    def __init__(self) -> None:
        self.done = 0

    def add(self, steps: int, bits: int = 0) -> None:
        """Charge for `steps` operations on integers of about `bits` bits."""
        self.done += steps * (1 + bits // 1024)

    @property
    def exhausted(self) -> bool:
        return self.done > WORK_LIMIT
