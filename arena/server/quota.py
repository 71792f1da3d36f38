"""Allowances that are kept apart by a key, such as an address."""

from collections.abc import Hashable

from arena.referee import Bucket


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
