"""Rebuilds a table's earlier states by reversing its journal, without changing the table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexfall.table.journal.changes import reverse_changes
from hexfall.table.state import AnyTable, JournalEntry, apply_to_table
from hexfall_rules.engine.visibility.knowledge import EVERYTHING


class HistoryStep(NamedTuple):
    """A journal entry that has not been undone, with the table before and after it."""

    before: AnyTable
    entry: JournalEntry
    after: AnyTable
    starts_combat: bool
    """Nothing earlier belongs to the combat that follows it."""

    @property
    def changes_the_fight(self) -> bool:
        return self.before.fight is not self.after.fight


def walk_back(table: AnyTable, journal: Iterable[JournalEntry]) -> Iterator[HistoryStep]:
    """Yields steps from a newest-first journal, skipping undos and what they undid."""
    undone: set[int] = set()
    rewound_to = table.seq
    for entry in journal:
        earlier = apply_to_table(table, reverse_changes(entry.changes))
        if entry.seq not in undone:
            undone.update(entry.reverses)
            if not entry.reverses:
                if entry.rewinds_to and _in_combat(table):
                    # The combat that it brings back began before the save point.
                    rewound_to = min(rewound_to, entry.rewinds_to)
                may_start = entry.seq <= rewound_to and not entry.rewinds_to
                starts = may_start and _in_combat(table) and not _in_combat(earlier)
                yield HistoryStep(earlier, entry, table, starts)
        table = earlier


def _in_combat(table: AnyTable) -> bool:
    return table.game.show_clock(table.fight, EVERYTHING) is not None
