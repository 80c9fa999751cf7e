"""Erases a discarded map for good, so that its pictures can be removed."""

from msgspec.structs import replace

from hexfall.table import maps
from hexfall.table.decide import Outcome, record
from hexfall.table.journal import save_points
from hexfall.table.maps import Journal
from hexfall.table.state import AnyTable
from hexfall_rules.engine.events import Refusal


def erase(table: AnyTable, map_id: str, journal: Journal) -> Outcome:
    """Forgets the map and its save points. Erasing it again does nothing."""
    if map_id in table.erased_maps:
        return Outcome(table, None, None)
    if not (discarded := maps.restorable(table).get(map_id)):
        raise Refusal("Only a discarded map can be erased.")
    after = replace(
        table,
        discarded_maps={key: each for key, each in table.discarded_maps.items() if key != map_id},
        scenes={key: each for key, each in table.scenes.items() if key != map_id},
        erased_maps=table.erased_maps | {map_id: discarded.seq},
    )
    for seq in table.save_points:
        saved = journal(int(seq)).saved or {}
        if map_id in (table.prepared_saves.get(seq), saved.get("map_id")):
            after = save_points.forget(after, int(seq))
    return Outcome(*record(table, after, None, events=(), audience=()), None)
