"""Keeps how each seat has arranged the dock for each character. Undo leaves it alone."""

from msgspec.structs import replace

from hexfall.table.characters.roster import character_of
from hexfall.table.commands import ArrangeDock
from hexfall.table.state import AnyTable, DockLayout
from hexfall_rules.engine.action_context import AnyContext

GM = ""


def arrange(table: AnyTable, context: AnyContext, command: ArrangeDock) -> AnyTable:
    seat, character = context.knowledge.seat or GM, character_of(context.controlled(command.by))
    layout, own = DockLayout(command.pinned, command.unpinned), table.docks.get(seat, {})
    if layout == own.get(character, DockLayout()):
        return table
    return replace(table, docks=table.docks | {seat: own | {character: layout}})


def layouts_for(table: AnyTable, seat: str | None) -> dict[str, DockLayout]:
    """Returns a seat's own layouts, by the id of each token that it plays."""
    own = table.docks.get(seat or GM, {})
    return {
        token.id: own[character_of(token)]
        for token in table.fight.tokens.values()
        if character_of(token) in own and seat in (None, token.owner)
    }
