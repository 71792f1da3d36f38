"""A token bucket: an allowance that may be spent in a burst and refills at a steady rate."""


class Bucket:
    """Holds up to `size`, and gains `rate` each second."""

    __slots__ = ("_full_at", "_rate", "_size")

    def __init__(self, size: float, rate: float) -> None:
        self._size = size
        self._rate = rate
        self._full_at = float("-inf")

    def spend(self, amount: float, now: float) -> float:
        """Spend `amount` even into debt, and return the seconds until the debt is paid."""
        self._full_at = max(self._full_at, now) + amount / self._rate
        return self._full_at - now - self._size / self._rate

    def has(self, amount: float, now: float) -> bool:
        return max(self._full_at - now, 0) * self._rate + amount <= self._size + 1e-6

    def has_at(self, amount: float) -> float:
        """Return when the bucket will hold `amount`, which must be no more than its size."""
        return self._full_at - (self._size - amount) / self._rate

    def is_full(self, now: float) -> bool:
        return self._full_at <= now
