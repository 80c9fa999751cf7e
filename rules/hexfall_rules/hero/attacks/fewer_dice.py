"""Turning an attack's dice down, for less END."""

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.cost import end_for_points

MAX_CHOICES = 40


def turned_down(power: AttackPower, dice: str, edition: Edition) -> AttackPower:
    """Returns the power with fewer dice. A fixed END cost falls with the Active Points."""
    try:
        formula = parse(dice)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    bought = parse(power.dice)
    if formula == bought:
        return power
    if power.modifiers.beam:
        raise Refusal(f"{power.title} is a Beam, and its dice cannot be turned down.")
    weaker = power.with_dice(formula)
    is_fewer = (
        formula.highest <= bought.highest
        and formula.plus <= max(1, bought.plus)
        and weaker.effect_points(edition) < power.effect_points(edition)
    )
    if not is_fewer or formula.highest < 1:
        raise Refusal(f"{power.title} can be turned down from {bought}, but not to {formula}.")
    if not power.end:
        return weaker
    used, whole = (each.price(edition).undiscounted for each in (weaker, power))
    return replace(weaker, end=end_for_points(power.end * used, per=max(1, whole)))


def choices(power: AttackPower) -> list[str]:
    """Returns the dice to which an attack can be turned down, the most first."""
    if power.modifiers.beam:
        return []
    bought = parse(power.dice)  # an Entangle keeps its extra dice
    if power.is_killing:
        fewer = [Formula.killing(n) for n in range(1, bought.killing_classes)[-MAX_CHOICES:]]
    else:
        fewer = [Formula(n) for n in range(1, bought.faces)[-MAX_CHOICES:]]
    return [str(each) for each in reversed(fewer)]
