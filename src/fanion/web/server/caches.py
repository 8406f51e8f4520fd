"""Django's cache in memory, bounded by bytes too: one map's picture weighs as much as a hundred fragments."""

import threading
from collections import OrderedDict, defaultdict
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache

_SIZES: dict[str, OrderedDict[tuple[str, int | None], int]] = defaultdict(OrderedDict)
"""The size of each entry of each cache, the least recently used first. It is shared by the threads' backends."""
_LOCK = threading.Lock()


class BoundedCache(LocMemCache):
    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self._most_bytes = params["OPTIONS"]["MAX_BYTES"]
        self._most_entries = params["OPTIONS"]["MAX_ENTRIES"]
        self._sizes = _SIZES[name]

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        with _LOCK:
            if (key, version) in self._sizes:
                self._sizes.move_to_end((key, version))
        return super().get(key, default, version)

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        super().set(key, value, timeout, version)
        self._make_room(key, version)

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        if added := super().add(key, value, timeout, version):
            self._make_room(key, version)
        return added

    def _make_room(self, key: str, version: int | None) -> None:
        """Counts the new entry, and deletes the least recently used until the rest fit."""
        size = len(self._cache.get(self.make_key(key, version), b""))  # type: ignore[attr-defined]
        with _LOCK:
            self._sizes.pop((key, version), None)
            self._sizes[key, version] = size
            total = sum(self._sizes.values())
            while total > self._most_bytes or len(self._sizes) > self._most_entries:
                oldest, freed = self._sizes.popitem(last=False)
                self.delete(*oldest)
                total -= freed
