"""Character Points that a Drain takes or an Aid gives. They fade by 5 a Turn."""

from typing import TYPE_CHECKING

from hexfall_rules.hero.active_effects import VITALS, ActiveEffect, Adjustable
from hexfall_rules.hero.editions import Edition

if TYPE_CHECKING:  # effects use this module, and a character holds those
    from hexfall_rules.hero.state import Character

FADE = 5


def points_on(character: "Character", name: Adjustable) -> int:
    return character.effect(name).points


def adjust(character: "Character", name: Adjustable, points: int, edition: Edition) -> "Character":
    """Returns the character with so many more points in a characteristic, or below 0 fewer."""
    if name == "stun" and not character.sheet.takes_stun:
        return character
    before = character.effect(name)
    total = before.points + points
    change = int(total / edition.adjustment_cost(name))
    after = character.with_effect(name, ActiveEffect(name, total, change) if total else None)
    if name in VITALS:  # their current value moves, and their maximum does not
        value = character.vital(name) - before.change + change
        value = min(value, character.sheet.value(name) + max(change, 0))
        return after.with_vital(name, value)
    if after.stats.spd != character.stats.spd:
        return after.with_now(old_spd=character.now.old_spd or character.stats.spd)
    return after


def faded(character: "Character", edition: Edition) -> "Character":
    for effect in character.now.effects.values():
        if effect.affects:
            back = max(-FADE, min(FADE, -effect.points))
            character = adjust(character, effect.affects, back, edition)
    return character
