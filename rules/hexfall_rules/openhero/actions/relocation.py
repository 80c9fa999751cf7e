"""What follows in OpenHero when a character changes place."""

from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.engine.relocation import Relocation
from hexfall_rules.openhero.actions import grappling
from hexfall_rules.openhero.attacks import collisions
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character


def apply_consequences(character: Character, context: OpenContext, relocation: Relocation) -> None:
    if relocation.cause == "knockback":
        context.put(character.with_now(displacement=ORIGIN))
    if route := relocation.route:
        came_from = route.end.minus(route.last_step) if route.last_step else None
        grappling.drag_along(context, character, came_from)
        collisions.drop_on_the_way(context, character.id, route.drops)
