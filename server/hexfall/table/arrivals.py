"""When each seat arrived at the table, and what it may read of the log from before then.

Whatever the GM set up before a seat arrived was never shown to it, even if it was not yet hidden.
So a seat reads those entries only as far as they are about what it can see now.
"""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexfall.table.journal import changes
from hexfall.table.state import AnyTable, JournalEntry
from hexfall_rules.board.board import Board
from hexfall_rules.board.features import display_name
from hexfall_rules.engine.events import HiddenEvents, KnockbackEvent, LogLine, Name
from hexfall_rules.engine.fight import EVERYONE
from hexfall_rules.engine.visibility.event_visibility import names_in
from hexfall_rules.engine.visibility.knowledge import Knowledge, ShownEvent

NEVER = math.inf


def arrival(table: AnyTable, seat: str) -> float:
    """The number of the first entry that the seat was there for."""
    first_used = table.arrivals.get(seat, 0)
    if seat not in table.seats or first_used is None:
        return NEVER
    return max(table.seats[seat].since, first_used)


def with_seats_awaited(table: AnyTable) -> AnyTable:
    """For a table that is made with its seats: nobody has opened their links yet."""
    return replace(table, arrivals=dict.fromkeys(table.seats))


def with_arrivals(
    table: AnyTable, entry: JournalEntry, present: Collection[str | None]
) -> tuple[AnyTable, JournalEntry]:
    """Adds to a new entry, and to the table after it, the awaited seats that are now present."""
    awaited = (seat for seat, seq in table.arrivals.items() if seq is None)
    if not (arrived := {seat: entry.seq for seat in awaited if seat in present}):
        return table, entry
    after = replace(table, arrivals=table.arrivals | arrived)
    return after, replace(entry, changes=(*entry.changes, *changes.diff(table, after)))


class Newcomer(NamedTuple):
    """What a seat may be told of in the entries from before it arrived."""

    arrived: float = 0
    names: Mapping[str, str] = {}
    """The tokens that it may read of, and under which name."""
    board: Board | None = None
    """The walls and objects that it may read of. Under fog there are none, and no places."""

    @classmethod
    def of(cls, table: AnyTable, knowledge: Knowledge) -> "Newcomer":
        if knowledge.seat is None or not (arrived := arrival(table, knowledge.seat)):
            return cls()
        fight = table.fight
        is_clear = fight.board.fog == "off"
        names = {
            key: token.name
            for key, token in fight.tokens.items()
            if knowledge.sees(key) and (is_clear or token.owner)
        }
        return cls(arrived, names, knowledge.board(fight.board) if is_clear else None)

    def events(self, entry: JournalEntry, knowledge: Knowledge) -> tuple[ShownEvent, ...]:
        if entry.changes_map:  # it names a map that the seat may never have seen
            return ()
        events = [event for event in entry.events if self._may_show(event)]
        names = [name for event in events for name in names_in(event)]
        unknown = {name.id for name in names if not self._knows(name)}
        hits = (
            hit for event in events if isinstance(event, KnockbackEvent) for hit in event.impacts
        )
        struck = {key for hit in hits for key in hit.obstacles if not self._called(key)}
        then = knowledge.with_past_fog(entry.hidden_events).hidden_parts
        hidden_parts: HiddenEvents = replace(
            then,
            unseen=(*then.unseen, *unknown, *struck),
            missed_all=then.missed_all
            or (bool(names) and all(name.id in unknown for name in names)),
        )
        return knowledge.with_past_fog({EVERYONE: hidden_parts}).events(events)

    def _may_show(self, event: object) -> bool:
        if isinstance(event, KnockbackEvent) and isinstance(event.who, str):
            return bool(self._called(event.who))
        return isinstance(event, LogLine) or self.board is not None

    def _knows(self, name: Name) -> bool:
        if name.is_thing:
            return name.text == f"the {self._called(name.id)}"
        return name.text == self.names.get(name.id)

    def _called(self, thing_id: str) -> str:
        """Empty for a wall or an object that the seat cannot see."""
        board = self.board
        thing = board and board.thing(thing_id)
        return display_name(thing) if thing else ""
