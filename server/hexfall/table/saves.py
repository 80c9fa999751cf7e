"""Save points: one map as it was at a moment, kept in that moment's journal entry."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table import atlas, staging
from hexfall.table.atlas import Journal
from hexfall.table.state import AnyTable, Shelved, rebuilt
from hexfall_rules.play.events import GM_ONLY, Refusal, Secret
from hexfall_rules.play.scene import AnyScene

MOST_SAVE_POINTS = 100
SAVED = ("map_id", "map_title", "fight")


def save(table: AnyTable, scene: AnyScene, name: str) -> tuple[AnyTable, dict[str, Any]]:
    """Saves the map in play, or the one that is being prepared."""
    if len(table.save_points) >= MOST_SAVE_POINTS:
        raise Refusal(f"A table keeps at most {MOST_SAVE_POINTS} save points. Forget one first.")
    scene.result["seq"] = seq = table.seq + 1
    scene.tell("The GM makes a save point", Secret(GM_ONLY, f": {name}"), ".", tone="gm")
    marked = replace(table, save_points=table.save_points | {str(seq): name})
    if atlas.is_being_prepared(table):
        marked = replace(marked, prepared_saves=table.prepared_saves | {str(seq): table.map_id})
        return marked, {"shelved": table.maps[table.map_id]}
    return marked, {key: getattr(table, key) for key in SAVED}


def forgotten(table: AnyTable, seq: int) -> AnyTable:
    _require(table, seq)
    return replace(
        table,
        save_points={key: name for key, name in table.save_points.items() if key != str(seq)},
        prepared_saves={key: each for key, each in table.prepared_saves.items() if key != str(seq)},
    )


def rewound(table: AnyTable, scene: AnyScene, seq: int, journal: Journal) -> AnyTable:
    """Sheets, who plays whom, house rules, drawings and the map's name stay as they are now."""
    _require(table, seq)
    saved = msgspec.to_builtins(journal(seq).saved)
    if map_id := table.prepared_saves.get(str(seq)):
        _rewind_preparation(table, scene, map_id, saved["shelved"])
    else:
        then = rebuilt({"title": table.title, "ruleset": table.ruleset, **saved}, ())
        table = _rewind_play(table, scene, then)
    scene.tell("The GM rewinds to a save point.", tone="clock")
    return table


def _rewind_play(table: AnyTable, scene: AnyScene, then: AnyTable) -> AnyTable:
    """Takes the players back to the saved map. Another map in play goes on the shelf."""
    fight, title = replace(then.fight, options=table.fight.options), then.map_title
    if then.map_id in atlas.titles(table):
        now = atlas.opened(table, then.map_id)
        fight, title = atlas.with_lasting_changes(fight, now.fight), now.map_title
    scene.fight = fight
    for key, token in table.fight.tokens.items():
        if token.owner and key in fight.tokens and fight.tokens[key].owner != token.owner:
            scene.put(fight.tokens[key], owner=token.owner, side=token.side)
    if then.map_id in table.maps or atlas.slot_of(then.map_id) != atlas.slot_of(table.map_id):
        _require_no_combat(table, scene, "That save point is on another map.")
        table = atlas.put_away(atlas.without_shelved(table, then.map_id), scene)
    return replace(table, map_id=then.map_id, map_title=title)


def _rewind_preparation(
    table: AnyTable, scene: AnyScene, map_id: str, saved: dict[str, Any]
) -> None:
    """Never changes which map is in play. If it is this one by now, the party arrives again."""
    if map_id != table.map_id:
        raise Refusal("That save point's map has been discarded. Bring it back first, in Maps.")
    kind = Shelved.__class_getitem__(table.game.fight_type)  # type: ignore[attr-defined]
    then: Shelved[Any] = msgspec.convert(saved, kind)
    fight = atlas.with_lasting_changes(then.fight, table.fight)
    if atlas.is_being_prepared(table):
        scene.fight = replace(fight, options=table.fight.options)
        return
    _require_no_combat(table, scene, "That save point is from before the players came.")
    staging.bring(table, scene, staging.party_of(table, scene), replace(then, fight=fight))
    table.game.proceed(scene)


def _require_no_combat(table: AnyTable, scene: AnyScene, reason: str) -> None:
    if table.fight.agenda or table.game.show_clock(table.fight, scene.knowledge):
        raise Refusal(f"{reason} End this combat first.")


def _require(table: AnyTable, seq: int) -> None:
    if str(seq) not in table.save_points:
        raise Refusal("There is no such save point.")
