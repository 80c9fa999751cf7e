"""Undo and redo. Each is one more journal entry, with an earlier one's changes reversed."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table import maps
from hexfall.table.journal.apply_changes import has_path
from hexfall.table.journal.changes import Change, reverse_changes
from hexfall.table.maps import Journal
from hexfall.table.state import AnyTable, InactiveMap, JournalEntry, UndoHeads, apply_to_table
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Refusal

DRAWINGS = ("fight", "board", "drawings")

Reversed = tuple[AnyTable, tuple[int, ...]]
"""The table, and the entries that were reversed."""


def undo(table: AnyTable, context: AnyContext, journal: Journal, by_player: bool) -> Reversed:
    seat = context.knowledge.seat
    if by_player and (seat is None or table.may_take_back != seat):
        raise Refusal(
            "You can take back only your own last move, "
            "and only if nothing has happened since and it revealed nothing."
        )
    if table.history.done is None:
        raise Refusal("There is nothing to undo.")
    undone = [journal(table.history.done)]
    after = _reverse_entry(table, undone[0], journal)
    # An answer is undone together with the whole action that was waiting for it.
    while undone[0].answers and after.fight.agenda and (earlier := undone[-1].history.done):
        undone.append(journal(earlier))
        after = _reverse_entry(after, undone[-1], journal)
    context.log(
        f"{table.seats[seat].name} takes the move back." if seat else "The GM undoes a step.",
        tone="gm",
    )
    history = UndoHeads(done=undone[-1].history.done, undone=table.seq + 1)
    return replace(after, history=history), tuple(entry.seq for entry in undone)


def redo(table: AnyTable, context: AnyContext, journal: Journal) -> Reversed:
    if table.history.undone is None:
        raise Refusal("There is nothing to redo.")
    entry = journal(table.history.undone)
    context.log("The GM redoes a step.", tone="gm")
    history = UndoHeads(done=table.seq + 1, undone=entry.history.undone)
    return replace(_reverse_entry(table, entry, journal), history=history), (entry.seq,)


def _reverse_entry(table: AnyTable, entry: JournalEntry, journal: Journal) -> AnyTable:
    """Reverses an entry's changes to the fight and to which map is active.

    Chat, seats, settings and drawings are never reversed.
    """
    back, out_of_date = [], {}
    for change in reverse_changes(_fight_changes(entry)):
        match change.path:
            case ("fight", "tokens", key, "sheet", *_) if table.fight.tokens[key].revision:
                # This may restore a value from before a roster edit, so the roster is applied
                # afterwards.
                out_of_date[key] = Change(("fight", "tokens", key, "revision"), -1)
            case ("fight", "board", "drawings", *_) if entry.changes_map:
                continue
            case ("fight", "memories" | "board", *_) if not has_path(table, change.path[:-1]):
                continue  # forgotten outside undo
            case ("maps", key) if _has_conflict(table.maps.get(key), change):
                raise Refusal("That would lose work done since on another map.")
        back.append(change)
    after = apply_to_table(apply_to_table(table, back), out_of_date.values())
    maps.require_not_erased(after, after.map_id, *after.maps)
    return _with_maps_kept_apart(table, after, entry, journal) if entry.changes_map else after


def _with_maps_kept_apart(
    before: AnyTable, after: AnyTable, entry: JournalEntry, journal: Journal
) -> AnyTable:
    """When the players change maps, each map keeps its own drawings, name and token owners."""
    if (left := after.maps.get(before.map_id)) is not None:
        fight = maps.with_lasting_changes(left.fight, before.fight)
        left = replace(left, title=before.shown_title, fight=fight)
        after = replace(after, maps=after.maps | {before.map_id: left})
    if (entered := before.maps.get(after.map_id)) is not None:
        after = replace(after, fight=maps.with_lasting_changes(after.fight, entered.fight))
        is_renamed = entered.title != after.shown_title
        return replace(after, map_title=entered.title) if is_renamed else after
    # The entry discarded this map, so only the journal has its drawings.
    for seq in range(before.seq, entry.seq - 1, -1):
        drawn = [change for change in journal(seq).changes if change.path[:3] == DRAWINGS]
        after = apply_to_table(after, reverse_changes(drawn))
    return after


def _fight_changes(entry: JournalEntry) -> list[Change]:
    if entry.map:
        under = ("maps", entry.map, "fight")
        own = (change for change in entry.changes if change.path[:3] == under)
        return [replace(change, path=change.path[2:]) for change in own]
    return [
        change
        for change in entry.changes
        if change.path[0] in ("fight", "map_id", "map_title")
        or (change.path[0] == "maps" and len(change.path) == 2)
    ]


def _has_conflict(inactive: InactiveMap[Any] | None, change: Change) -> bool:
    """Whether an inactive map has changed since the entry, so that the entry cannot be reversed."""
    if inactive is None or change.old is msgspec.UNSET:
        return (inactive is None) != (change.old is msgspec.UNSET)
    left = msgspec.convert(msgspec.to_builtins(change.old)["history"], UndoHeads)
    return inactive.history.done != left.done
