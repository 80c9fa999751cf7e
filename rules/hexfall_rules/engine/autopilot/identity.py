"""A cache key for immutable values that cannot be hashed, such as sheets."""

from functools import lru_cache
from typing import Generic, TypeVar

V = TypeVar("V")


class ByIdentity(Generic[V]):
    """Equals only a key for the very same object, which it keeps alive."""

    __slots__ = ("value",)

    def __init__(self, value: V) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.value is self.value


@lru_cache(maxsize=64)
def sheets_key(sheets: tuple[ByIdentity[V], ...]) -> ByIdentity[tuple[ByIdentity[V], ...]]:
    """Returns one key for a side's sheets, which is quick to hash however many they are."""
    return ByIdentity(sheets)
