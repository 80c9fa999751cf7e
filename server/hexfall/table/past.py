"""A table's earlier states, rebuilt by reversing its journal. Nothing here changes the table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from hexfall.table import changes
from hexfall.table.state import AnyTable, Entry, rebuilt
from hexfall_rules.play.knowledge import EVERYTHING


class Deed(NamedTuple):
    """An entry that still stands, with the table on either side of it."""

    before: AnyTable
    entry: Entry
    after: AnyTable

    @property
    def changes_the_fight(self) -> bool:
        return self.before.fight is not self.after.fight

    @property
    def starts_combat(self) -> bool:
        return _in_combat(self.after) and not _in_combat(self.before)


def deeds(table: AnyTable, journal: Iterable[Entry]) -> Iterator[Deed]:
    """Newest first, as the journal must be. What was undone is left out, and so is the undoing."""
    undone: set[int] = set()
    for entry in journal:
        earlier = before(table, entry)
        if entry.seq not in undone:
            undone.update(entry.reverses)
            if not entry.reverses:
                yield Deed(earlier, entry, table)
        table = earlier


def before(table: AnyTable, entry: Entry) -> AnyTable:
    """The table as its latest entry found it. What that left alone is shared, not rebuilt."""
    back = changes.backwards(entry.changes)
    return rebuilt(_opened(table, [change.path for change in back]), back)


def _opened(node: Any, paths: list[tuple[str, ...]]) -> dict[str, Any]:
    """A copy that is plain dicts along these paths. msgspec takes the rest back as it is."""
    if isinstance(node, Struct):
        place = dict(zip(node.__struct_encode_fields__, astuple(node), strict=True))
        if tag_field := node.__struct_config__.tag_field:
            place[tag_field] = node.__struct_config__.tag
    else:
        place = dict(node)
    deeper = defaultdict(list)
    for path in paths:
        if len(path) > 1:
            deeper[path[0]].append(path[1:])
    return place | {key: _opened(place[key], rest) for key, rest in deeper.items()}


def _in_combat(table: AnyTable) -> bool:
    return table.game.show_clock(table.fight, EVERYTHING) is not None
