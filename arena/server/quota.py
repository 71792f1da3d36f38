"""Token buckets: an allowance that may be spent in a burst and refills at a steady rate."""

from collections.abc import Hashable


class Bucket:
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

    def is_full(self, now: float) -> bool:
        return self._full_at <= now


class Buckets:
    """A bucket of `size` for each key, which refills over `seconds`."""

    def __init__(self, size: float, seconds: float) -> None:
        self._size = size
        self._rate = size / seconds
        self._buckets: dict[Hashable, Bucket] = {}

    def has(self, key: Hashable, now: float) -> bool:
        return key not in self._buckets or self._buckets[key].has(1, now)

    def spend(self, key: Hashable, now: float) -> None:
        self._buckets.setdefault(key, Bucket(self._size, self._rate)).spend(1, now)

    def forget_full(self, now: float) -> None:
        self._buckets = {key: b for key, b in self._buckets.items() if not b.is_full(now)}
