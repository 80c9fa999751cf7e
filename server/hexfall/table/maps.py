"""A table's maps: the active one, and the inactive ones that only the GM sees."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table.characters import roster
from hexfall.table.state import (
    AnyTable,
    DiscardedMap,
    InactiveMap,
    JournalEntry,
    UndoHeads,
    apply_to_table,
)
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import RemoveToken
from hexfall_rules.engine.events import Refusal

MAX_MAPS = 50

Journal = Callable[[int], JournalEntry]


def open_map(table: AnyTable, map_id: str | None) -> AnyTable:
    """Returns the table as if this map were active.

    An id of no inactive map means the active map.
    """
    if map_id is None or not (inactive := table.maps.get(map_id)):
        return table
    fight = inactive.fight
    if fight.options != table.fight.options:
        fight = replace(fight, options=table.fight.options)
    return replace(
        table, map_id=map_id, map_title=inactive.title, fight=fight, history=inactive.history
    )


def close_map(table: AnyTable, worked_on: AnyTable) -> AnyTable:
    """Stores the edits to a map from `open_map`, and leaves the active map as it was."""
    inactive = replace(
        table.maps[worked_on.map_id], fight=worked_on.fight, history=worked_on.history
    )
    autopilot = table.autopilot
    if worked_on.autopilot.orders is not autopilot.orders:
        autopilot = replace(autopilot, orders=worked_on.autopilot.orders)
    return replace(
        table,
        autopilot=autopilot,
        roster=worked_on.roster,
        docks=worked_on.docks,
        save_points=worked_on.save_points,
        prepared_saves=worked_on.prepared_saves,
        maps=table.maps | {worked_on.map_id: inactive},
    )


def is_being_prepared(table: AnyTable) -> bool:
    """Whether `open_map` made this table from an inactive map."""
    return table.map_id in table.maps


def titles(table: AnyTable) -> dict[str, str]:
    """Returns each map's title by id, with the active map first."""
    return {table.map_id: table.shown_title} | {key: each.title for key, each in table.maps.items()}


def require_map(table: AnyTable, map_id: str) -> None:
    if map_id not in titles(table):
        raise Refusal(f'This table has no map "{map_id}".')


def unused_id(table: AnyTable) -> str:
    """Returns a map id that was never used, since the journal still refers to discarded maps."""
    names = (f"map-{number}" for number in count(table.seq + 2))
    return next(name for name in names if name not in titles(table))


def replacement_id(table: AnyTable) -> str:
    """For a map that replaces the one in play: it shares the part before the dot."""
    return f"{slot_of(table.map_id)}.{table.seq + 1}"


def slot_of(map_id: str) -> str:
    """The same for a map and for any that replaced it."""
    return map_id.partition(".")[0]


def with_inactive_map(table: AnyTable, map_id: str, inactive: InactiveMap[Any]) -> AnyTable:
    if len(table.maps) >= MAX_MAPS:
        raise Refusal(f"A table keeps at most {MAX_MAPS} maps. Discard one first.")
    return replace(table, maps=table.maps | {map_id: inactive})


def rename_map(table: AnyTable, map_id: str, title: str) -> AnyTable:
    require_map(table, map_id)
    if map_id == table.map_id:
        return replace(table, map_title=title)
    return replace(table, maps=table.maps | {map_id: replace(table.maps[map_id], title=title)})


def without_inactive_map(table: AnyTable, map_id: str) -> AnyTable:
    return replace(table, maps={key: each for key, each in table.maps.items() if key != map_id})


def discard_map(table: AnyTable, map_id: str) -> AnyTable:
    require_map(table, map_id)
    if map_id == table.map_id:
        raise Refusal("The players are on that map. Bring them to another first.")
    record = DiscardedMap(table.maps[map_id].title, seq=table.seq + 1)
    return replace(
        without_inactive_map(table, map_id), discarded_maps=table.discarded_maps | {map_id: record}
    )


def restorable(table: AnyTable) -> dict[str, DiscardedMap]:
    """Returns the discarded maps that neither `restore_map` nor a rewind has brought back."""
    present = titles(table)
    return {key: each for key, each in table.discarded_maps.items() if key not in present}


def require_not_erased(table: AnyTable, *map_ids: str) -> None:
    if not table.erased_maps.keys().isdisjoint(map_ids):
        raise Refusal("That would bring back a map that has been erased for good.")


def restore_map(table: AnyTable, seq: int, journal: Journal) -> AnyTable:
    """Returns the table with the map that entry `seq` discarded put back."""
    entry = journal(seq) if seq <= table.seq else None
    lost = [each for each in entry.changes if each.path[0] == "maps"] if entry else []
    if len(lost) != 1 or len(lost[0].path) != 2 or lost[0].new is not msgspec.UNSET:
        raise Refusal("No map was discarded then.")
    if (map_id := lost[0].path[1]) in titles(table):
        raise Refusal("That map is already back.")
    require_not_erased(table, map_id)
    inactive = apply_to_table(table, [lost[0].reversed()]).maps[map_id]
    return with_inactive_map(table, map_id, inactive)


def store_active_map(table: AnyTable, context: AnyContext) -> AnyTable:
    """Adds the active map to the inactive ones, without the party but with their positions."""
    party = {key: token.at for key, token in table.fight.tokens.items() if token.owner}
    fight = without_tokens(table, context, party)
    altitudes = {key: up for key in party if (up := table.fight.tokens[key].altitude)}
    inactive = InactiveMap(table.shown_title, fight, UndoHeads(), party, altitudes=altitudes)
    return with_inactive_map(table, table.map_id, inactive)


def with_lasting_changes(then: Any, now: Any) -> Any:
    """Returns a map's earlier fight with its present drawings and players, which are
    never undone.
    """
    if then.board.drawings != now.board.drawings:
        then = replace(then, board=then.board.with_decor(drawings=now.board.drawings))
    handed_over = {
        key: replace(token, owner=now.tokens[key].owner, side=now.tokens[key].side)
        for key, token in then.tokens.items()
        if key in now.tokens and now.tokens[key].owner != token.owner
    }
    return replace(then, tokens=then.tokens | handed_over) if handed_over else then


def without_tokens(table: AnyTable, context: AnyContext, tokens: Iterable[str]) -> Any:
    """Returns the fight without these tokens, and without their holds on other tokens."""
    trial = context.trial()
    trial.fight = table.fight
    for key in tokens:
        table.game.handlers()[RemoveToken](trial, RemoveToken(key))
    return trial.fight


def sync_all_with_roster(table: AnyTable, context: AnyContext) -> AnyTable:
    """Updates the tokens of every map to match the roster."""
    table = roster.sync_with_roster(table, context.trial())
    for map_id in table.maps:
        was = open_map(table, map_id)
        if (now := roster.sync_with_roster(was, context.trial())).fight is not was.fight:
            table = close_map(table, now)
    return table
