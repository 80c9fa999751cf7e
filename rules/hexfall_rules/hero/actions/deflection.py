"""Missile Deflection: whether it can stop an attack, its chance, and its roll."""

from hexfall_rules.hero.actions.defensive import deflecting_power, parry, parrying_ocv
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use


def _ready(context: HeroContext, prepared: PreparedAttack) -> tuple[Character, Maneuver] | None:
    """Returns the target and their deflection, if they have one ready that can stop the attack."""
    if not prepared.sole_victim:
        return None
    defender, attack = context.tokens[prepared.sole_victim.id], prepared.power
    if not (maneuver := next((row for row in defender.now.maneuvers if row.rule.deflects), None)):
        return None
    is_missile = attack.ranged and attack.can_be_deflected and not attack.aims_with_ecv
    is_at_them = prepared.target_number and not prepared.maneuver.rule.targets_entangle
    is_over = defender.helpless or defender.now.spent.block_failed or prepared.passes_through
    if power := deflecting_power(defender, maneuver):
        is_unmet = bool(power.modifiers.only) and power.id in prepared.attack.unmet
        is_over = is_over or is_unmet or defender.is_deprived_of(power)
    return (defender, maneuver) if is_missile and is_at_them and not is_over else None


def chance(context: HeroContext, prepared: PreparedAttack) -> float:
    """Returns the chance that the attack is deflected."""
    if not (ready := _ready(context, prepared)):
        return 0
    defender, maneuver = ready
    ocv = parrying_ocv(context.fight, *ready, prepared.attacker)
    power = deflecting_power(defender, maneuver)
    works = power_use.chance_to_work(defender, power) if power else 1
    return works * TargetNumber.to_hit(ocv.value, prepared.ocv.value, context.fight.options).chance


def deflects(context: HeroContext, prepared: PreparedAttack) -> bool:
    """Rolls a deflection, if there is one. As with a Block, a failure ends further ones."""
    if not (ready := _ready(context, prepared)):
        return False
    defender, maneuver = ready
    if power := deflecting_power(defender, maneuver):
        power_use.log_modifiers(context, defender, power)
        if not power_use.roll_to_work(context, defender.id, power, "deflection"):
            return False
    defender = context.tokens[defender.id]
    check, why = parry(context, defender, maneuver, prepared.attacker, prepared.ocv.value)
    if check.succeeds:
        context.put(defender.with_spent(blocks=defender.now.spent.blocks + 1))
    else:
        context.put(defender.with_spent(block_failed=True))
    outcome = " deflects " if check.succeeds else " fails to deflect "
    context.log(defender.named, outcome, prepared.attacker.named, "'s attack.", why=why)
    return check.succeeds


def reflects(defender: Character) -> bool:
    powers = (deflecting_power(defender, row) for row in defender.now.maneuvers)
    return any(power.reflects for power in powers if power)
