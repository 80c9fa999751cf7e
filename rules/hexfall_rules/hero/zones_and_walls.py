"""Resizes the zones, and changes the DEF of the walls, whose powers are Drained or Aided."""

from msgspec.structs import replace

from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.state import Character


def follow_adjustments(context: HeroContext, before: Character, after: Character) -> None:
    for power in after.switched_on:
        if isinstance(power, PlacedPower) and power != before.stats.power(power.id):
            _resize_zone(context, after, power)
        elif isinstance(power, WallPower) and power != before.stats.power(power.id):
            _refit_wall(context, after, power)


def _resize_zone(context: HeroContext, owner: Character, power: PlacedPower) -> None:
    """A zone with no radius left is removed, which switches its power off."""
    radius = owner.sheet.in_hexes(power.radius)
    zones = (
        replace(zone, radius=radius) if (zone.owner, zone.power) == (owner.id, power.id) else zone
        for zone in context.fight.zones
    )
    context.fight = context.fight.with_zones(tuple(zone for zone in zones if zone.radius))


def _refit_wall(context: HeroContext, owner: Character, power: WallPower) -> None:
    if wall := context.board.walls.get(owner.now.on[power.id]):
        defense = power.wall(wall.id, wall.start, wall.end).defense
        context.update(board=context.board.with_walls(replace(wall, defense=defense)))
