"""Weapons whose range follows from STR, and hand-to-hand ones that can be thrown."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.lifting import INCHES_PER_SPARE_DOUBLING, STRENGTH_PER_DOUBLING
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance


def as_used(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower
) -> AttackPower:
    """Returns a weapon that can be thrown as a ranged attack, if its target is out of reach."""
    if not power.modifiers.thrown or power.ranged or maneuver.moving:
        return power
    attacker, key = context.tokens[attack.by], attack.target
    target = key if isinstance(key, Hex) else context.thing(key) or context.tokens.get(key)
    reach = attacker.reach + power.modifiers.extra_reach
    if target is None or line_of_fire(context.board, attacker, target, attack.spot).range <= reach:
        return power
    end = endurance.power_cost(attacker.sheet, power, context.fight.options)
    return replace(power, ranged=True, end=end)


def limited_range(attacker: Character, power: AttackPower, usual: int | None) -> int | None:
    """Returns an attack's range in hexes. All of its owner's STR is spare for throwing a weapon."""
    if not (power.ranged and (power.modifiers.thrown or power.modifiers.range_by_str)):
        return usual
    return max(1, INCHES_PER_SPARE_DOUBLING * (attacker.stats.strength // STRENGTH_PER_DOUBLING))
