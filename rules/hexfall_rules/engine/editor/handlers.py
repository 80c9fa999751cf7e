"""Maps each editor command that is the same in every game to its handler."""

from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.editor import (
    commands,
    floors,
    stairs,
    storeys,
    table_tools,
    terrain,
    transform,
    walls,
)
from hexfall_rules.engine.handlers import Handler, handler, handler_table

EDITOR_HANDLERS: dict[type[Command], Handler] = handler_table(
    handler(commands.Build, walls.build),
    handler(commands.ReshapeFloor, floors.reshape_floor),
    handler(commands.LayFloor, floors.lay_and_join),
    handler(commands.EraseFloor, floors.erase_floor),
    handler(commands.LayStairs, stairs.lay_stairs),
    handler(commands.LayLadder, stairs.lay_ladder),
    handler(commands.AddStorey, storeys.add_storey),
    handler(commands.Alter, transform.alter),
    handler(commands.MoveSelection, transform.move_selection),
    handler(commands.DeleteSelection, transform.delete_selection),
    handler(commands.MoveEnd, transform.move_end),
    handler(commands.Resize, terrain.resize),
    handler(commands.SetGroundLook, terrain.set_ground_look),
    handler(commands.Draw, table_tools.draw),
    handler(commands.Erase, table_tools.erase),
)
