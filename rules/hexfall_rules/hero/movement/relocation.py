"""What follows in HERO when a character changes place."""

from typing import Any

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.carrying import Carrier
from hexfall_rules.engine.movement import Route
from hexfall_rules.engine.relocation import Relocation
from hexfall_rules.hero import health
from hexfall_rules.hero.attacks.ongoing import trigger_hexes
from hexfall_rules.hero.combat_state import Haymaker
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.knockback import collisions
from hexfall_rules.hero.lifting import pulls_loose
from hexfall_rules.hero.movement.storey_modes import StoreyTunneler
from hexfall_rules.hero.movement.terrain_modes import Tunneler
from hexfall_rules.hero.state import Character


def apply_consequences(character: Character, context: HeroContext, relocation: Relocation) -> None:
    cause, route = relocation
    if cause == "placed":
        return
    context.put(character.after_forced_move())
    trigger_hexes.on_arrival(context, character)
    if cause in ("knockback", "fall"):
        health.spoil_haymaker(context, character.id)
    if not route:
        return
    if isinstance(route.mover, Tunneler | StoreyTunneler):
        context.update(board=route.mover.dug(context.board, route.path))
    if cause == "move" and route.mode != "teleportation":
        _carry(context, character, route)
    if route.cost:
        _evade_haymakers(context, character)
    collisions.drop_on_the_way(context, character.id, route.drops)


def _carry(context: HeroContext, character: Character, route: Route[Any]) -> None:
    """Moves the held character along, behind the carrier if there is room."""
    held = context.fight.held_by(character.id) if character.has("grabbing") else None
    if not (held and held.now.grip and pulls_loose(held.now.grip.strength, held)):
        return

    behind = held.at
    if step := route.last_step:
        steps = character.size // 2 + held.size // 2 + 1
        behind = character.at.minus(Hex(step.q * steps, step.r * steps))
    carrier = Carrier(context, character, route.flies)
    if to := carrier.free_hex_near(held, behind):
        carrier.carry(held, to)


def _evade_haymakers(context: HeroContext, mover: Character) -> None:
    """Makes Haymakers at the mover miss. Any move counts, even one that ends where it began."""
    for other in context.tokens.values():
        haymaker = other.now.haymaker
        if haymaker and haymaker.attack.target == mover.id:
            context.put(other.with_now(haymaker=Haymaker(haymaker.attack, haymaker.lands_at, None)))
