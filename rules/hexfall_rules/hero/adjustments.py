"""The Character Points that Drains take and Aids give, and how they fade.

Losses that fade at one rate are one effect. Each power's gains are an effect of their own, since
each has its own maximum. The points of all the effects on a value are spent together.
"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexfall_rules.hero.active_effects import VITALS, ActiveEffect, unused_key
from hexfall_rules.hero.clock.time_chart import turns_in
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.scaling import is_halved

if TYPE_CHECKING:  # effects use this module, and a character holds those
    from hexfall_rules.hero.state import Character

FADE = 5


def effects_on(character: "Character", like: ActiveEffect) -> dict[str, ActiveEffect]:
    """Returns the effects on the value or the power that `like` affects."""
    return {
        key: each
        for key, each in character.now.effects.items()
        if (each.affects, each.affected_power) == (like.affects, like.affected_power)
    }


def key_of(character: "Character", like: ActiveEffect) -> str:
    """Returns the key of the effect that `like` adds to, or a new key."""
    for key, each in effects_on(character, like).items():
        if replace(each, points=0, change=0, turns=0) == like:
            return key
    return unused_key(character.now.effects, like.affects or like.name)


def adjust(
    character: "Character", like: ActiveEffect, points: int, edition: Edition
) -> "Character":
    """Returns the character with so many more points in an effect, or below 0 fewer."""
    if not points or (like.affects == "stun" and not character.sheet.takes_stun):
        return character
    key = key_of(character, like)
    effect = character.now.effects.get(key, like)
    return with_points(character, key, replace(effect, points=effect.points + points), edition)


def with_points(
    character: "Character", key: str, effect: ActiveEffect, edition: Edition
) -> "Character":
    """Stores an effect with its new points, and spends all the points on what it affects."""
    before = sum(each.change for each in effects_on(character, effect).values())
    after = character.with_effect(key, effect if effect.points else None)
    group = effects_on(after, effect)
    change = _spent(character, effect, sum(each.points for each in group.values()), edition)
    for index, (other, each) in enumerate(group.items()):
        after = after.with_effect(other, replace(each, change=0 if index else change))
    if (name := effect.affects) in VITALS:  # their current value moves, and their maximum does not
        value = character.vital(name) - before + change
        return after.with_vital(name, min(value, character.stats.value(name) + max(change, 0)))
    return after


def _spent(character: "Character", effect: ActiveEffect, points: int, edition: Edition) -> int:
    """Returns the change that the points buy. For a power, that is in Active Points."""
    if effect.affects and not effect.affected_power:
        return int(points / edition.adjustment_cost(effect.affects))
    power = character.sheet.power(effect.affected_power or "")
    return int(points / 2) if power and is_halved(power, edition) else points


def points_below_start(character: "Character", like: ActiveEffect, edition: Edition) -> int:
    """Returns the points that would bring a value back to its starting value."""
    if (name := like.affects) in VITALS:
        lost = character.stats.value(name) - character.vital(name)
        return max(0, int(lost * edition.adjustment_cost(name)))
    return max(0, -sum(each.points for each in effects_on(character, like).values()))


def fading(character: "Character") -> dict[str, ActiveEffect]:
    effects = character.now.effects.items()
    return {key: each for key, each in effects if each.affects and not each.is_sustained}


def faded(character: "Character", edition: Edition, turns: int = 1) -> "Character":
    for key in fading(character):
        effect = character.effect(key)
        times, spare = divmod(effect.turns + turns, turns_in(effect.per))
        back = max(-FADE * times, min(FADE * times, -effect.points))
        effect = replace(effect, points=effect.points + back, turns=spare)
        character = with_points(character, key, effect, edition)
    return character
