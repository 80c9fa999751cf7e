"""Tells the GM's setting-up from play, so that the log can fold it away and exports can omit it."""

from collections.abc import Sequence

from hexfall.table.commands import Deploy, Reveal, RosterCommand, SetFog
from hexfall.table.state import AnyTable
from hexfall_rules.engine import commands
from hexfall_rules.engine.commands import Command, Edit
from hexfall_rules.engine.editor import commands as editor_commands
from hexfall_rules.engine.events import Event, LogLine
from hexfall_rules.engine.visibility.knowledge import EVERYTHING

_ARRANGING = (
    commands.AddToken,
    commands.RemoveToken,
    commands.PlaceToken,
    commands.SetToken,
    commands.SetGround,
    commands.SetLight,
    commands.Repair,
    Deploy,
    RosterCommand,
    SetFog,
    Reveal,
)


def is_setup(table: AnyTable, command: Command, events: Sequence[Event]) -> bool:
    """Whether a GM's command only arranged things, outside combat, with nothing following."""
    is_building = isinstance(command, Edit) and type(command).__module__ == editor_commands.__name__
    return (
        (is_building or isinstance(command, _ARRANGING))
        and all(event.tone == "gm" for event in events if isinstance(event, LogLine))
        and not table.game.show_clock(table.fight, EVERYTHING)
    )
