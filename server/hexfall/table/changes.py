"""The difference between two immutable values, to store, to send and to take back.

A state shares whatever did not change, so comparing by identity skips nearly all of it.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from hexfall_rules.values import Value


class Change(Value, frozen=True):
    """One value at a path of JSON keys. A side is unset where the key is absent."""

    path: tuple[str, ...]
    new: Any = UNSET
    old: Any = UNSET

    def reversed(self) -> "Change":
        return Change(self.path, self.old, self.new)


def between(old: Any, new: Any) -> list[Change]:
    changes: list[Change] = []
    _compare(old, new, (), changes)
    return changes


def _compare(old: Any, new: Any, path: tuple[str, ...], changes: list[Change]) -> None:
    if isinstance(new, Struct) and type(old) is type(new):
        values = zip(msgspec.structs.astuple(old), msgspec.structs.astuple(new), strict=True)
        for key, (was, now) in zip(new.__struct_encode_fields__, values, strict=True):
            if was is not now:
                _compare(was, now, (*path, key), changes)
    elif isinstance(new, dict) and isinstance(old, dict):
        for key, now in new.items():
            if (was := old.get(key, UNSET)) is not now:
                _compare(was, now, (*path, key), changes)
        if not old.keys() <= new.keys():
            changes += (Change((*path, key), old=old[key]) for key in old if key not in new)
    elif old != new:
        changes.append(Change(path, new, old))


def apply(document: dict[str, Any], changes: Iterable[Change]) -> None:
    """Makes the changes to plain JSON data, in place."""
    for change in changes:
        *parents, key = change.path
        place = document
        for parent in parents:
            place = place.setdefault(parent, {})
        if change.new is UNSET:
            place.pop(key, None)
        else:
            place[key] = msgspec.to_builtins(change.new)
