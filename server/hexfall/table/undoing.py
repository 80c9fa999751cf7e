"""Undo and redo. Each is one more journal entry, with an earlier one's changes reversed."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table.advance import advanced, reaches
from hexfall.table.atlas import Journal
from hexfall.table.changes import Change, backwards
from hexfall.table.state import AnyTable, Entry, History, Shelved
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.scene import AnyScene

Reversed = tuple[AnyTable, tuple[int, ...]]
"""The table, and the entries that were reversed."""


def undo(table: AnyTable, scene: AnyScene, journal: Journal, by_player: bool) -> Reversed:
    seat = scene.knowledge.seat
    if by_player and (seat is None or table.may_take_back != seat):
        raise Refusal(
            "You can take back only your own last move, "
            "and only if nothing has happened since and it revealed nothing."
        )
    if table.history.done is None:
        raise Refusal("There is nothing to undo.")
    undone = [journal(table.history.done)]
    after = _reversing(table, undone[0])
    # An answer goes back with the whole action that was waiting for it.
    while undone[0].answers and after.fight.agenda and (earlier := undone[-1].history.done):
        undone.append(journal(earlier))
        after = _reversing(after, undone[-1])
    scene.tell(
        f"{table.seats[seat].name} takes the move back." if seat else "The GM undoes a step.",
        tone="gm",
    )
    history = History(done=undone[-1].history.done, undone=table.seq + 1)
    return replace(after, history=history), tuple(entry.seq for entry in undone)


def redo(table: AnyTable, scene: AnyScene, journal: Journal) -> Reversed:
    if table.history.undone is None:
        raise Refusal("There is nothing to redo.")
    entry = journal(table.history.undone)
    scene.tell("The GM redoes a step.", tone="gm")
    history = History(done=table.seq + 1, undone=entry.history.undone)
    return replace(_reversing(table, entry), history=history), (entry.seq,)


def _reversing(table: AnyTable, entry: Entry) -> AnyTable:
    """Only the fight goes back, and which map it is on: never chat, seats or settings."""
    back, redressed = [], {}
    for change in backwards(_of_the_fight(entry)):
        match change.path:
            case ("fight", "tokens", key, "sheet", *_) if table.fight.tokens[key].revision:
                # This may bring back a value from before an edit, so the roster has the last word.
                redressed[key] = Change(("fight", "tokens", key, "revision"), -1)
            case ("fight", "memories" | "board", *_) if not reaches(table, change.path[:-1]):
                continue  # a drawing rubbed out, or a thing forgotten, outside undo
            case ("maps", key) if _is_in_the_way(table.maps.get(key), change):
                raise Refusal("That would lose work done since on another map.")
        back.append(change)
    return advanced(advanced(table, back), redressed.values())


def _of_the_fight(entry: Entry) -> list[Change]:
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


def _is_in_the_way(shelved: Shelved[Any] | None, change: Change) -> bool:
    """Whether a map on the shelf is no longer as the entry left it."""
    if shelved is None or change.old is msgspec.UNSET:
        return (shelved is None) != (change.old is msgspec.UNSET)
    left = msgspec.convert(msgspec.to_builtins(change.old)["history"], History)
    return shelved.history.done != left.done
