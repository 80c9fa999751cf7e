"""Applies changes to a value: a table in memory, or plain JSON data.

The result reuses whatever did not change, so that cached views and the map's indexes stay valid.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import FieldInfo, fields, replace

from hexfall.table.journal.changes import Change
from hexfall.table.journal.compact_changes import with_cells_changed

V = TypeVar("V")


def apply_changes(value: V, changes: Iterable[Change], kind: Any = Any) -> V:
    """Returns a value with one set of differences applied. New parts are converted to `kind`."""
    if not (changes := list(changes)):
        return value
    later: V = _changed(value, kind, changes, 0)
    return later


def has_path(value: Any, path: tuple[str, ...]) -> bool:
    """Whether a value has anything at this path."""
    for key in path:
        if isinstance(value, Struct):
            value = getattr(value, _fields(type(value))[key].name)
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            return False
    return value is not None


def _changed(value: Any, kind: Any, changes: list[Change], depth: int) -> Any:
    """Returns `value`, of type `kind`, with the changes applied.

    It is `depth` keys along their paths.
    """
    if len(changes[0].path) == depth:
        return _replaced(value, kind, changes[0])
    by_key: dict[str, list[Change]] = {}
    for change in changes:
        by_key.setdefault(change.path[depth], []).append(change)
    if isinstance(value, Struct):
        known = _fields(_among(kind, type(value)))
        parts = {}
        for key, its_own in by_key.items():
            name = known[key].name
            parts[name] = _changed(getattr(value, name), known[key].type, its_own, depth + 1)
        return replace(value, **parts)
    item_kind = (get_args(_among(kind, dict)) or [Any])[-1]
    items, placed = dict(value), []
    for key, its_own in by_key.items():
        first = its_own[0]
        if len(first.path) == depth + 1 and first.new is UNSET:
            items.pop(key, None)
        elif key in items:
            items[key] = _changed(items[key], item_kind, its_own, depth + 1)
        else:
            # Stored JSON may lack a field that was added since, with an empty default.
            placed.append((first.index, key, _changed({}, item_kind, its_own, depth + 1)))
    if not placed:
        return items
    in_order = list(items.items())
    for index, key, item in placed:
        in_order.insert(len(in_order) if index is UNSET else index, (key, item))
    return dict(in_order)


def _replaced(value: Any, kind: Any, change: Change) -> Any:
    if change.form == "cells":
        return with_cells_changed(value, change, as_json=kind is Any)
    if change.form == "tail":
        return _with_tail(value, kind, change)
    return msgspec.convert(change.new, kind)


def _with_tail(value: Any, kind: Any, change: Change) -> Any:
    """Undo may find that a list has changed since, so items are matched by value."""
    if kind is Any:
        new, old = ([list(item) for item in items] for items in (change.new, change.old))
    else:
        new, old = (
            list(msgspec.convert(items, kind)) if items else []
            for items in (change.new, change.old)
        )
    if (kept := len(value) - len(old)) == change.index and list(value[kept:]) == old:
        return type(value)((*value[:kept], *new))
    return type(value)((*(item for item in value if item not in old and item not in new), *new))


@cache
def _fields(kind: Any) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(kind)}


def _among(kind: Any, wanted: type) -> Any:
    """Finds the type `wanted`, with its type arguments, inside a union or an annotation."""
    options = [kind]
    for option in options:
        if get_origin(option) is wanted:
            return option
        options += get_args(option)
    return wanted
