"""A table's earlier states, rebuilt by reversing its journal. Nothing here changes the table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexfall.table.advance import advanced
from hexfall.table.changes import backwards
from hexfall.table.state import AnyTable, Entry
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
        earlier = advanced(table, backwards(entry.changes))
        if entry.seq not in undone:
            undone.update(entry.reverses)
            if not entry.reverses:
                yield Deed(earlier, entry, table)
        table = earlier


def _in_combat(table: AnyTable) -> bool:
    return table.game.show_clock(table.fight, EVERYTHING) is not None
