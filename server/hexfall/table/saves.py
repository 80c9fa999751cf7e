"""Save points: the map in play as it was at a moment, kept in that moment's journal entry."""

from typing import Any

import msgspec
from msgspec.structs import replace

from hexfall.table import atlas
from hexfall.table.atlas import Journal
from hexfall.table.state import AnyTable, rebuilt
from hexfall_rules.play.events import GM_ONLY, Refusal, Secret
from hexfall_rules.play.scene import AnyScene

MOST_SAVE_POINTS = 100
SAVED = ("map_id", "map_title", "fight")


def save(table: AnyTable, scene: AnyScene, name: str) -> tuple[AnyTable, dict[str, Any]]:
    if len(table.save_points) >= MOST_SAVE_POINTS:
        raise Refusal(f"A table keeps at most {MOST_SAVE_POINTS} save points. Forget one first.")
    scene.result["seq"] = table.seq + 1
    scene.tell("The GM makes a save point", Secret(GM_ONLY, f": {name}"), ".", tone="gm")
    marked = replace(table, save_points=table.save_points | {str(table.seq + 1): name})
    return marked, {key: getattr(table, key) for key in SAVED}


def forgotten(table: AnyTable, seq: int) -> AnyTable:
    _require(table, seq)
    kept = {key: name for key, name in table.save_points.items() if key != str(seq)}
    return replace(table, save_points=kept)


def rewound(table: AnyTable, scene: AnyScene, seq: int, journal: Journal) -> AnyTable:
    """Sheets, and who plays whom, stay as they are now. Another map in play goes on the shelf."""
    _require(table, seq)
    saved = msgspec.to_builtins(journal(seq).saved)
    then = rebuilt({"title": table.title, "ruleset": table.ruleset, **saved}, ())
    now = table.fight.tokens
    if then.map_id != table.map_id:
        if table.fight.agenda or table.game.show_clock(table.fight, scene.knowledge):
            raise Refusal("That save point is on another map. End this combat first.")
        shelf = {key: each for key, each in table.maps.items() if key != then.map_id}
        table = atlas.put_away(replace(table, maps=shelf), scene)
    scene.fight = then.fight
    for key, token in then.fight.tokens.items():
        if key in now and now[key].owner != token.owner:
            scene.put(token, owner=now[key].owner)
    scene.tell("The GM rewinds to a save point.", tone="clock")
    return replace(table, map_id=then.map_id, map_title=then.map_title)


def _require(table: AnyTable, seq: int) -> None:
    if str(seq) not in table.save_points:
        raise Refusal("There is no such save point.")
