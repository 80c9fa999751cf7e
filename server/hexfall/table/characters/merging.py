"""Three-way merge of JSON data. It knows no game, only keys that every game's sheets share."""

import json
from collections import Counter
from typing import Any, NamedTuple

from msgspec import UNSET

# A list item is the same item on both sides if the first of these that it has is the same.
IDENTITY_KEYS = ("id", "name")
# Free text, which is merged by lines so that neither side's words are lost.
PROSE_KEYS = ("notes", "text")

Path = tuple[str | int, ...]
_ItemKey = tuple[str, int]


class Conflict(NamedTuple):
    path: Path
    mine: Any
    theirs: Any
    """Either is unset where that side left the value out."""


class Merged(NamedTuple):
    value: Any
    kept: list[Path]
    """Where a change of mine makes it differ from theirs. Paths count the items of `mine`."""
    conflicts: list[Conflict]


def merge(base: Any, mine: Any, theirs: Any, *, mine_wins: bool) -> Merged:
    """Both sides' changes to `base`. An item that one side removed and the other changed stays.

    >>> merge({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, mine_wins=True).value
    {'a': 2, 'b': 3}
    """
    merger = _Merger(mine_wins)
    return Merged(merger.value(base, mine, theirs, ()), merger.kept, merger.conflicts)


class _Merger:
    def __init__(self, mine_wins: bool) -> None:
        self.mine_wins = mine_wins
        self.kept: list[Path] = []
        self.conflicts: list[Conflict] = []

    def value(self, base: Any, mine: Any, theirs: Any, path: Path) -> Any:
        if mine in (base, theirs):
            return theirs
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return self._mapping(base if isinstance(base, dict) else {}, mine, theirs, path)
        if isinstance(mine, list) and isinstance(theirs, list):
            return self._list(base if isinstance(base, list) else [], mine, theirs, path)
        if theirs == base:
            self.kept.append(path)
            return mine
        if path and path[-1] in PROSE_KEYS and isinstance(mine, str) and isinstance(theirs, str):
            self.kept.append(path)
            lines = (_lines(each) for each in (base, mine, theirs))
            return "\n".join(merge(*lines, mine_wins=True).value)
        self.conflicts.append(Conflict(path, mine, theirs))
        return mine if self.mine_wins else theirs

    def _mapping(
        self, base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any], path: Path
    ) -> dict[str, Any]:
        merged = {}
        for key in theirs | mine:
            was, my, their = (side.get(key, UNSET) for side in (base, mine, theirs))
            merged[key] = self.value(was, my, their, (*path, key))
        return {key: value for key, value in merged.items() if value is not UNSET}

    def _list(self, base: list[Any], mine: list[Any], theirs: list[Any], path: Path) -> list[Any]:
        were, my_items, their_items = map(_by_identity, (base, mine, theirs))
        my_places = {key: index for index, key in enumerate(my_items)}
        merged = []
        for key in _interleaved(list(my_items), list(their_items)):
            was, my, their = (side.get(key, UNSET) for side in (were, my_items, their_items))
            place = (*path, my_places[key]) if key in my_places else path
            if my is UNSET and was != their:
                merged.append(their)
            elif their is UNSET and was != my:
                self.kept.append(place)
                merged.append(my)
            elif (item := self.value(was, my, their, place)) is not UNSET:
                merged.append(item)
        return merged


def _lines(text: Any) -> list[str]:
    return text.split("\n") if isinstance(text, str) and text else []


def _by_identity(items: list[Any]) -> dict[_ItemKey, Any]:
    seen: Counter[str] = Counter()
    keyed = {}
    for item in items:
        seen[identity := _identity(item)] += 1
        keyed[identity, seen[identity]] = item
    return keyed


def _identity(item: Any) -> str:
    """An item with no id or name goes by its texts, so that a changed number is only a change."""
    if isinstance(item, dict):
        named = next(({key: item[key]} for key in IDENTITY_KEYS if item.get(key)), None)
        item = named or {key: value for key, value in item.items() if isinstance(value, str)}
    return json.dumps(item, sort_keys=True)


def _interleaved(mine: list[_ItemKey], theirs: list[_ItemKey]) -> list[_ItemKey]:
    """Returns the keys in their order.

    A key that only `mine` has stays before the shared key that follows it.
    """
    shared, before, run = set(theirs), {}, list[_ItemKey]()
    for key in mine:
        if key in shared:
            before[key], run = run, []
        else:
            run.append(key)
    return [each for key in theirs for each in (*before.get(key, ()), key)] + run
