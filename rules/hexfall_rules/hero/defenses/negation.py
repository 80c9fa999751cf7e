"""Damage Negation: the dice that are left of an attack or an impact."""

import math

from hexfall_rules.engine.events import Reason
from hexfall_rules.hero import log
from hexfall_rules.hero.damage import DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.state import Character

NO_DICE = Formula(0)


def classes_against(target: Character, power: AttackPower, unmet: tuple[str, ...] = ()) -> int:
    """Returns the Damage Classes that the target takes off an attack."""
    if not power.does_damage:
        return 0
    classes = sum(n for vs, n in target.sheet.damage_negation.items() if vs == power.defense)
    for each in target.defenses_on if target.is_affected else ():
        if not each.is_ruled_out(unmet):
            classes += each.negated_classes(power.defense)
    return max(0, classes - power.modifiers.reduced_negation)


def dice_left(formula: Formula, power: AttackPower, classes: int, options: Options) -> Formula:
    """Returns the dice without so many Damage Classes. A die of Mental Blast is two."""
    if not classes:
        return formula
    if power.is_killing:
        left = formula.killing_classes - classes
        return Formula.killing(left, options.killing_steps == "minus_one") if left > 0 else NO_DICE
    lost = POINTS_PER_DC * classes / power.plain_cost_of_a_class(options.edition)
    dice = Formula.normal(math.ceil(formula.normal_points - lost))
    return dice._replace(plus=formula.plus) if dice.faces else NO_DICE


def own_part(
    context: HeroContext,
    target: Character,
    power: AttackPower,
    rolled: DamageRoll,
    unmet: tuple[str, ...] = (),
) -> DamageRoll:
    """Returns a roll that serves others as well, without the last dice that the target negates."""
    if rolled.negated or not (classes := classes_against(target, power, unmet)):
        return rolled
    options = context.fight.options
    left = dice_left(rolled.formula, power, classes, options)
    return rolled.first_dice(left, options.half_die)._replace(negated=classes)


def reasons(target: Character, rolled: DamageRoll) -> list[Reason]:
    text = f"Damage Negation takes off {rolled.negated} DC, leaving {rolled.formula}"
    return [log.private_reason(target, text)] if rolled.negated else []
