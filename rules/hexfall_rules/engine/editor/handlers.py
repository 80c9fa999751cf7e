"""Maps each editor command that is the same in every game to its handler."""

from collections.abc import Callable
from typing import Any

from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.editor import commands, table_tools, terrain, transform, walls

EDITOR_HANDLERS: dict[type[Command], Callable[[Any, Any], None]] = {
    commands.Build: walls.build,
    commands.Alter: transform.alter,
    commands.MoveSelection: transform.move_selection,
    commands.DeleteSelection: transform.delete_selection,
    commands.MoveEnd: transform.move_end,
    commands.Resize: terrain.resize,
    commands.SetGroundLook: terrain.set_ground_look,
    commands.Draw: table_tools.draw,
    commands.Erase: table_tools.erase,
}
