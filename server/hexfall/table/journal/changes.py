"""Finds the differences between two immutable values, for storing, sending and undoing.

A state shares its unchanged parts with the last, so comparing by identity skips nearly all of it.
"""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import is_not
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from hexfall_rules.values import Value


class Change(Value, frozen=True):
    """A change to the value at a path of JSON keys.

    `old` or `new` is unset if the key is absent.
    """

    path: tuple[str, ...]
    new: Any = UNSET
    old: Any = UNSET
    index: int | UnsetType = UNSET
    """The position of an added or removed key. Order matters, since tokens roll in it."""
    form: Literal["cells", "tail"] | UnsetType = UNSET
    """Set if `new` and `old` are only parts: a mask's cells, or a list's items from `index` on."""

    def reversed(self) -> "Change":
        return Change(self.path, self.old, self.new, self.index, self.form)


def diff(old: Any, new: Any) -> list[Change]:
    changes: list[Change] = []
    _compare(old, new, (), changes)
    return changes


def reverse_changes(changes: Iterable[Change]) -> list[Change]:
    """Returns the changes that undo these. Removals go first, so that the indexes stay right."""
    return sorted((each.reversed() for each in changes), key=lambda each: each.new is not UNSET)


def _compare(old: Any, new: Any, path: tuple[str, ...], changes: list[Change]) -> None:
    if isinstance(new, Struct) and type(old) is type(new):
        keys, were, are = new.__struct_encode_fields__, astuple(old), astuple(new)
        for index in _differing(were, are):
            _compare(were[index], are[index], (*path, keys[index]), changes)
    elif isinstance(new, dict) and isinstance(old, dict) and (old or new):
        if (names := list(new))[: len(old)] == list(old):
            # No key was removed, and any new keys are last.
            for key in (names[index] for index in _differing(old.values(), new.values())):
                _compare(old[key], new[key], (*path, key), changes)
            added = enumerate(names[len(old) :], len(old))
            changes += (Change((*path, key), new[key], index=index) for index, key in added)
            return
        if [key for key in names if key in old] != [key for key in old if key in new]:
            # The keys were reordered, and their order matters.
            changes.append(Change(path, new, old))
            return
        gone = ((index, key) for index, key in enumerate(old) if key not in new)
        changes += (Change((*path, key), old=old[key], index=index) for index, key in gone)
        for index, (key, now) in enumerate(new.items()):
            if (was := old.get(key, UNSET)) is UNSET:
                changes.append(Change((*path, key), now, index=index))
            elif was is not now:
                _compare(was, now, (*path, key), changes)
    elif old != new:
        changes.append(Change(path, new, old))


def _differing(old: Iterable[Any], new: Iterable[Any]) -> Iterator[int]:
    """Yields the indexes at which items differ.

    It avoids a Python loop, which is slow on 2,000 walls.
    """
    return compress(count(), map(is_not, old, new))
