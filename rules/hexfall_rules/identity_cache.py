"""A small cache for results that are worked out from large immutable values."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class IdentityCache(Generic[V]):
    """Keeps the latest results. Inputs are compared by identity, so they need not be hashable."""

    def __init__(self, size: int) -> None:
        self._size = size
        # Each entry holds its inputs, so that no other object can take their ids.
        self._entries: dict[Hashable, tuple[V, tuple[object, ...]]] = {}

    def get(self, inputs: tuple[object, ...], make: Callable[[], V], key: Hashable = None) -> V:
        """Returns `make()`, or what it gave for these same inputs and an equal `key`."""
        whole_key = (key, *map(id, inputs))
        entry = self._entries.pop(whole_key, None) or (make(), inputs)
        self._entries[whole_key] = entry
        if len(self._entries) > self._size:
            del self._entries[next(iter(self._entries))]
        return entry[0]
