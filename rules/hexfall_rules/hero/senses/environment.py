"""Keeps the marker of each Change Environment on whoever is inside it."""

from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.senses.zones import Zone
from hexfall_rules.hero.state import Character

KEY = "environment"


def settle(context: HeroContext) -> None:
    zones = [zone for zone in context.fight.zones if zone.marker is not None]
    for before in [each for each in context.tokens.values() if zones or each.now.effects]:
        kept = {key: each for key, each in before.now.effects.items() if not key.startswith(KEY)}
        around = (
            zone for zone in zones if zone.affects(before.id) and _is_inside(context, before, zone)
        )
        markers = {
            f"{KEY} {number}": ActiveEffect(name=zone.label, changes=zone.marker, is_of_a_zone=True)
            for number, zone in enumerate(around, 1)
        }
        if kept | markers != before.now.effects:
            context.put(before.with_now(effects=kept | markers))


def _is_inside(context: HeroContext, character: Character, zone: Zone) -> bool:
    figure = character.figure
    return zone.contains(figure.nearest_to(zone.centre), figure.feet(context.board))
