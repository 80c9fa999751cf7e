"""Shove and Trip, which move or fell their target and do no damage."""

from dataclasses import replace

from hexfall_rules.board.heights import storey_heights
from hexfall_rules.board.trajectory import Launch
from hexfall_rules.engine.events import WalkEvent
from hexfall_rules.engine.knockback import knockback_direction
from hexfall_rules.engine.knockback_resolver import land
from hexfall_rules.hero import log
from hexfall_rules.hero.attacks import attack_log, grabs
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.knockback import collisions
from hexfall_rules.hero.state import Character

STRENGTH_PER_METRE, METRES_PER_HEX = 5, 2


def launch(context: HeroContext, prepared: PreparedAttack, victim: Character) -> Launch:
    """Returns a Shove as a flight with no impact, which stops before any obstacle."""
    toward = knockback_direction(context, prepared.attacker, victim, None)
    hexes = grabs.strength_of(context, prepared) // STRENGTH_PER_METRE // METRES_PER_HEX
    return replace(collisions.launch(context, KnockbackTask(victim.id, 0, toward)), extra=hexes)


def shove(context: HeroContext, prepared: PreparedAttack, _: Hits) -> None:
    assert prepared.victim
    victim, distance = context.tokens[prepared.victim.id], context.fight.edition.distance
    start = launch(context, prepared, victim)
    flight = start.fly(0)
    moved = len(flight.path) - 1
    sums = f"STR {grabs.strength_of(context, prepared)} shoves up to {distance(start.extra)}"
    attack_log.struck(context, prepared, ("Shoved",))
    outcome = f" is shoved back {distance(moved)}." if moved else " does not budge."
    why = [log.private_reason(prepared.attacker, sums)]
    context.log(victim.named, outcome, tone="impact", why=why)
    if not moved:
        return
    feet = victim.figure.feet(context.board)
    heights = storey_heights(context.board, *[feet] * moved, flight.feet + flight.fall)
    context.events.append(WalkEvent(victim.named, flight.path, heights))
    if flight.fall:
        task = KnockbackTask(victim.id, 0, "down", was_knocked_out=victim.knocked_out)
        collisions.KnockbackResolver(context, task, flight).fly()
    else:
        land(context, victim.id, flight, "knockback")


def trip(context: HeroContext, prepared: PreparedAttack, _: Hits) -> None:
    """Shows the hit. The maneuver's `falls` does the rest."""
    attack_log.struck(context, prepared, ("Tripped",))
