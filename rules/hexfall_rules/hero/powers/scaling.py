"""Makes a power stronger or weaker by some Active Points, for an Aid or a Drain."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.formula import MAX_DICE, Formula, parse
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.model import ConstantPower, Power, WallPower
from hexfall_rules.hero.powers.modifiers import MAX_AREA_SIZE
from hexfall_rules.values import MAX_NUMBER

# The fields in which a power without dice is bought.
_AMOUNTS = (
    "levels", "rpd", "red", "defense", "radius", "pd", "ed", "mental", "body",
    "mental_defense", "power_defense", "flash_defense",
)  # fmt: skip


def is_halved(power: Power, edition: Edition) -> bool:
    """Whether an adjustment has half its effect on the power."""
    if not isinstance(power, ConstantPower):
        return False
    if isinstance(power, Characteristic):
        return power.affects in edition.halved_adjustments
    has_armor = any(power.resistant_defense(vs) for vs in ("pd", "ed"))
    return has_armor or power.is_defensive or isinstance(power, WallPower)


def has_strength(power: Power) -> bool:
    """Whether a power has any dice or levels left."""
    return any(getattr(power, key, 0) for key in _AMOUNTS) or bool(
        power.dice and power.formula.faces
    )


def scaled(power: Power, active_points: int, edition: Edition) -> Power:
    """Returns the power with the whole dice or levels that the points buy, or below 0 lose."""
    if not active_points or not (base := power.effect_points(edition)):
        return power
    share = Fraction(active_points) / (1 + power.price(edition).advantages) / base
    if adjusted := power.adjusted_by(share):
        return adjusted
    if power.dice and power.formula.faces:
        formula = _scaled_dice(power, share, edition)
        if isinstance(power, AttackPower):
            return power.with_dice(formula)
        return replace(power, dice=str(formula))
    amounts: dict[str, Any] = {key: n for key in _AMOUNTS if (n := getattr(power, key, 0))}
    left = sum(amounts.values())
    wanted = max(0, left + int(left * share))
    for key, amount in amounts.items():
        amounts[key] = wanted * amount // left
        wanted, left = wanted - amounts[key], left - amount
        amounts[key] = min(amounts[key], MAX_AREA_SIZE if key == "radius" else MAX_NUMBER)
    return replace(power, **amounts)


def _scaled_dice(power: Power, share: Fraction, edition: Edition) -> Formula:
    formula = parse(power.dice)  # without the extra dice of an Entangle
    if isinstance(power, AttackPower) and power.is_killing:
        classes = formula.killing_classes + int(formula.killing_classes * share)
        is_same = classes == formula.killing_classes
        return formula if is_same else Formula.killing(max(0, min(3 * MAX_DICE, classes)))
    one, two = (
        power.with_dice(each) if isinstance(power, AttackPower) else replace(power, dice=str(each))
        for each in (Formula(1), Formula(2))
    )
    if not (die := two.effect_points(edition) - one.effect_points(edition)):
        return formula
    dice = formula.dice + int(share * power.effect_points(edition) / die)
    if dice < 0 or share <= -1:
        return Formula(0)
    return formula._replace(dice=min(MAX_DICE - formula.half, dice))
