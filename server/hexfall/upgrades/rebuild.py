"""Upgrades a stored table: rebuilds each state, upgrades it, and finds the differences again.

States share their unchanged parts, so the time taken is linear in the journal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from hexfall.table.journal import changes
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.journal.changes import Change
from hexfall.table.journal.compact_changes import compacted

Json = dict[str, Any]
ReadEntry = Callable[[int], Json]
"""Returns the journal entry that has this number."""

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What an upgrade raises on data that no Hexfall wrote."""


class Step(ABC):
    """One change of format, for one table. Only `survey` may have effects."""

    @abstractmethod
    def survey(self, entry: Json) -> None:
        """Reads each old entry, oldest first, before anything is upgraded."""

    @abstractmethod
    def state(self, old: Json) -> Json:
        """Returns a state in the new shape. It shares with `old` whatever did not change."""

    @abstractmethod
    def entry(self, old: Json, before: Json, after: Json) -> Json:
        """Returns an entry in the new shape, but for its `changes`. Both states are old ones."""

    @abstractmethod
    def latest(self, new: Json) -> Json:
        """Returns the last state, already upgraded, with additions that need no history."""


def upgrade_table(
    step: Step, snapshot: Json, last_seq: int, read: ReadEntry
) -> tuple[Json, Iterator[Json]]:
    """Returns the upgraded state after entry `last_seq`, and the upgraded entries, newest first.

    Damage to an entry from before the snapshot is raised only when the iterator reaches it.
    """
    for seq in range(1, snapshot["seq"] + 1):
        with suppress(*DAMAGE):
            step.survey(read(seq))
    state = snapshot
    for seq in range(snapshot["seq"] + 1, last_seq + 1):
        step.survey(entry := read(seq))
        state = apply_changes(state, _changes(entry["changes"]))
    upgraded = step.state(state)
    return step.latest(upgraded), _entries(step, state, upgraded, read)


def _entries(step: Step, after: Json, new_after: Json, read: ReadEntry) -> Iterator[Json]:
    for seq in range(after["seq"], 0, -1):
        entry = read(seq)
        before = undone(after, entry["changes"])
        if entry["seq"] != seq or before["seq"] != seq - 1:
            raise ValueError("it is out of place")
        new_before = step.state(before)
        yield step.entry(entry, before, after) | {"changes": differences(new_before, new_after)}
        after, new_after = before, new_before


def undone(after: Json, stored_changes: list[Json]) -> Json:
    """Returns a document as it was before these changes."""
    return apply_changes(after, changes.reverse_changes(_changes(stored_changes)))


def differences(before: Json, after: Json) -> list[Json]:
    stored: list[Json] = msgspec.to_builtins(list(compacted(changes.diff(before, after))))
    return stored


def _changes(stored: list[Json]) -> list[Change]:
    return msgspec.convert(stored, list[Change])


def renamed(old: Json, names: dict[str, str]) -> Json:
    """Returns an object with these keys renamed, in the same order."""
    return {names.get(key, key): value for key, value in old.items()}


class Reuser:
    """Upgrades the items of one state's collections, reusing the results for the last state's."""

    def __init__(self) -> None:
        # The item is kept with its result, so that no other object can get its `id`.
        self._last: dict[int, tuple[Json, Json]] = {}
        self._this: dict[int, tuple[Json, Json]] = {}

    def next_state(self) -> None:
        self._last, self._this = self._this, {}

    def each(self, items: dict[str, Json], upgrade: Callable[[Json], Json]) -> dict[str, Json]:
        for item in items.values():
            self._this[id(item)] = self._last.get(id(item)) or (item, upgrade(item))
        return {key: self._this[id(item)][1] for key, item in items.items()}
