"""The rule of each command here that needs nothing of the game."""

from collections.abc import Callable
from typing import Any

from hexfall_rules.play.building import alterations, commands, land, masonry, tools
from hexfall_rules.play.commands import Command

RULES: dict[type[Command], Callable[[Any, Any], None]] = {
    commands.Build: masonry.build,
    commands.Alter: alterations.alter,
    commands.Slide: alterations.slide,
    commands.Demolish: alterations.demolish,
    commands.MoveEnd: alterations.move_end,
    commands.Resize: land.resize,
    commands.Pave: land.pave,
    commands.Draw: tools.draw,
    commands.Erase: tools.erase,
}
