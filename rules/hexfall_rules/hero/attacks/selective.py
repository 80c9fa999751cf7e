"""Selective and Nonselective areas, which also roll against the DCV of each target."""

from hexfall_rules.engine.events import Reason, Tone
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, defending_value
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import combat_values_of


def target_number(
    context: HeroContext, prepared: PreparedAttack, victim: Character
) -> TargetNumber | None:
    """Returns the roll to hit somebody inside the area, or None if none is needed."""
    power = prepared.power
    is_willing = victim.is_willing_target_of(prepared.attacker, power)
    if is_willing or not (power.modifiers.selective or power.modifiers.nonselective):
        return None
    dcv = defending_value(context, prepared.attacker, prepared.power, victim)
    return TargetNumber.to_hit(prepared.ocv.value, dcv.value, context.fight.options)


def hits(context: HeroContext, prepared: PreparedAttack, victim: Character) -> bool:
    """Returns whether the area hits somebody inside it, rolling if it must."""
    if not (needs := target_number(context, prepared, victim)):
        return True
    check = needs.roll(context.dice, "to_hit")
    dcv = defending_value(context, prepared.attacker, prepared.power, victim)
    _, defense = combat_values_of(context.fight.edition, prepared.power)
    why = [
        Reason((f"{defense} {dcv.value}: {dcv}",), about=(victim.named,)),
        Reason((f"Needs {needs}",), about=(prepared.attacker.named, victim.named)),
        Reason((f"Rolls {check.total}",), check.faces),
    ]
    outcome = " is caught in the area" if check.succeeds else " is missed by the area"
    tone: Tone = "hit" if check.succeeds else "miss"
    context.log(victim.named, f"{outcome}: rolls {check.total}.", tone=tone, why=why)
    return check.succeeds
