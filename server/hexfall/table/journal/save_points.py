"""Save points: copies of one map, each stored in the journal entry that made it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table import change_map, maps
from hexfall.table.maps import Journal
from hexfall.table.state import AnyTable, InactiveMap, rebuild_table
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import GM_ONLY, Refusal, Secret

MAX_SAVE_POINTS = 100
SAVED = ("map_id", "map_title", "fight")


def save(table: AnyTable, context: AnyContext, name: str) -> tuple[AnyTable, dict[str, Any]]:
    """Saves the map in play, or the one that is being prepared."""
    if len(table.save_points) >= MAX_SAVE_POINTS:
        raise Refusal(f"A table keeps at most {MAX_SAVE_POINTS} save points. Forget one first.")
    context.result["seq"] = seq = table.seq + 1
    context.log("The GM makes a save point", Secret(GM_ONLY, f": {name}"), ".", tone="gm")
    marked = replace(table, save_points=table.save_points | {str(seq): name})
    if maps.is_being_prepared(table):
        marked = replace(marked, prepared_saves=table.prepared_saves | {str(seq): table.map_id})
        return marked, {"shelved": table.maps[table.map_id]}
    return marked, {key: getattr(table, key) for key in SAVED}


def forget(table: AnyTable, seq: int) -> AnyTable:
    _require(table, seq)
    return replace(
        table,
        save_points={key: name for key, name in table.save_points.items() if key != str(seq)},
        prepared_saves={key: each for key, each in table.prepared_saves.items() if key != str(seq)},
    )


def rewind(table: AnyTable, context: AnyContext, seq: int, journal: Journal) -> AnyTable:
    """Restores a save point, keeping the current sheets, owners, house rules, drawings and map
    name.
    """
    _require(table, seq)
    saved = msgspec.to_builtins(journal(seq).saved)
    if map_id := table.prepared_saves.get(str(seq)):
        _rewind_preparation(table, context, map_id, saved["shelved"])
    else:
        then = rebuild_table({"title": table.title, "ruleset": table.ruleset, **saved})
        table = _rewind_play(table, context, then)
    context.log("The GM rewinds to a save point.", tone="clock")
    return table


def _rewind_play(table: AnyTable, context: AnyContext, then: AnyTable) -> AnyTable:
    """Takes the players back to the saved map. If another map is active, it becomes inactive."""
    fight, title = replace(then.fight, options=table.fight.options), then.map_title
    if then.map_id in maps.titles(table):
        now = maps.open_map(table, then.map_id)
        fight, title = maps.with_lasting_changes(fight, now.fight), now.map_title
    context.fight = fight
    for key, token in table.fight.tokens.items():
        if token.owner and key in fight.tokens and fight.tokens[key].owner != token.owner:
            context.put(fight.tokens[key], owner=token.owner, side=token.side)
    if then.map_id in table.maps or maps.slot_of(then.map_id) != maps.slot_of(table.map_id):
        _require_no_combat(table, context, "That save point is on another map.")
        table = maps.store_active_map(maps.without_inactive_map(table, then.map_id), context)
    return replace(table, map_id=then.map_id, map_title=title)


def _rewind_preparation(
    table: AnyTable, context: AnyContext, map_id: str, saved: dict[str, Any]
) -> None:
    """Never changes which map is in play. If it is this one by now, the party arrives again."""
    if map_id != table.map_id:
        raise Refusal("That save point's map has been discarded. Bring it back first, in Maps.")
    kind = InactiveMap.__class_getitem__(table.game.fight_type)  # type: ignore[attr-defined]
    then: InactiveMap[Any] = msgspec.convert(saved, kind)
    fight = maps.with_lasting_changes(then.fight, table.fight)
    if maps.is_being_prepared(table):
        context.fight = replace(fight, options=table.fight.options)
        return
    _require_no_combat(table, context, "That save point is from before the players came.")
    change_map.bring(
        table, context, change_map.party_of(table, context), replace(then, fight=fight)
    )
    table.game.proceed(context)


def _require_no_combat(table: AnyTable, context: AnyContext, reason: str) -> None:
    if table.fight.agenda or table.game.show_clock(table.fight, context.knowledge):
        raise Refusal(f"{reason} End this combat first.")


def _require(table: AnyTable, seq: int) -> None:
    if str(seq) not in table.save_points:
        raise Refusal("There is no such save point.")
