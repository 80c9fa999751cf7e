"""Scenes: a picture and a title in place of a map.

A scene is a blank map that the page covers with its picture. So it is prepared, brought to the
players and discarded as any map is, and the party's tokens are there for their sheets and rolls.
"""

from msgspec.structs import replace

from hexfall.table import change_map, maps
from hexfall.table.commands import AddMap, AddScene, SetScene
from hexfall.table.state import AnyTable, Scene
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Refusal


def add_scene(table: AnyTable, context: AnyContext, command: AddScene) -> AnyTable:
    map_id = maps.unused_id(table)
    table = change_map.add_map(table, context, AddMap(title=command.title))
    return replace(table, scenes=table.scenes | {map_id: Scene(command.picture)})


def set_scene(table: AnyTable, command: SetScene) -> AnyTable:
    maps.require_map(table, command.target)
    if command.target not in table.scenes:
        raise Refusal("That is a map, and not a scene.")
    return replace(table, scenes=table.scenes | {command.target: Scene(command.picture)})
