"""Django's cache in memory, bounded by bytes too: one map's picture weighs as much as a hundred fragments."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache


class BoundedCache(LocMemCache):
    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self._most_bytes = params["OPTIONS"]["MAX_BYTES"]

    def _set(self: Any, key: str, pickled: bytes, timeout: Any) -> None:
        """Django calls it under its lock, and keeps the least recently used entry last."""
        super()._set(key, pickled, timeout)  # type: ignore[misc]
        excess = sum(map(len, self._cache.values())) - self._most_bytes
        while excess > 0:
            oldest = next(reversed(self._cache))
            excess -= len(self._cache[oldest])
            self._delete(oldest)
