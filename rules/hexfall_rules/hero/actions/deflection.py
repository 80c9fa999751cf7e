"""Deflecting a ranged attack: who can, the chance, the roll, and sending it back."""

from typing import NamedTuple

from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero.actions.defensive import deflecting_power, parry, parrying_ocv
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.combat_values import CvTerm
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use


class Deflector(NamedTuple):
    character: Character
    maneuver: Maneuver
    power: Power | None
    terms: tuple[CvTerm, ...] = ()
    """The range modifier, if the attack is at somebody else."""


def _as_deflector(
    context: HeroContext, prepared: PreparedAttack, defender: Character, maneuver: Maneuver
) -> Deflector | None:
    """Returns a character with a deflection, if it can stop this attack."""
    victim, power = prepared.victim, deflecting_power(defender, maneuver)
    if not victim or defender.helpless or defender.now.spent.block_failed:
        return None
    if power and (power.is_ruled_out(prepared.attack.unmet) or defender.is_barred_from(power)):
        return None
    if defender.id == victim.id:
        return Deflector(defender, maneuver, power)
    is_ally = defender.side == victim.side and defender.id != prepared.attacker.id
    if not (power and is_ally and "at_an_ally" in maneuver.rule.useful_against):
        return None
    edition, line = context.fight.edition, line_of_fire(context.board, defender, victim)
    far = edition.range_of(power.price(defender.sheet.priced_by))
    if line.range > (1 if power.guards_allies == "adjacent" else far):
        return None
    for_range = (f"range {edition.distance(line.range)}", edition.range_modifier(line.range))
    return Deflector(defender, maneuver, power, (for_range,)) if line.sight.cover < 100 else None


def _ready(context: HeroContext, prepared: PreparedAttack) -> list[Deflector]:
    """Returns those who have a deflection ready that can stop the attack, its target first."""
    found = []
    everyone = context.tokens.values() if prepared.is_missile else ()
    for each in [each for each in everyone if each.now.maneuvers]:
        maneuver = next((row for row in each.now.maneuvers if row.rule.deflects), None)
        if maneuver and (deflector := _as_deflector(context, prepared, each, maneuver)):
            found.append(deflector)
    return sorted(found, key=lambda each: bool(each.terms))


def possible_guards(context: HeroContext, prepared: PreparedAttack) -> list[Character]:
    """Returns the target's allies who could abort to deflect the attack.

    Asking one with a secret sheet would give the power away, so they must be ready beforehand.
    """
    if not (prepared.is_missile and (victim := prepared.victim)):
        return []
    found = []
    for each in [each for each in context.tokens.values() if each.side == victim.side]:
        if not (each.owner or context.knowledge.knows_sheet(each.id)) or each.hidden:
            continue
        rows = (each.maneuver(power.id) for power in each.sheet.powers if power.deflects)
        able = (_as_deflector(context, prepared, each, row) for row in rows if row)
        if any(deflector and deflector.terms for deflector in able):
            found.append(each)
    return found


def chance(context: HeroContext, prepared: PreparedAttack) -> float:
    """Returns the chance that the attack is deflected."""
    passes = 1.0
    for defender, maneuver, power, terms in _ready(context, prepared):
        ocv = parrying_ocv(context.fight, defender, maneuver, prepared.attacker).plus(terms)
        works = power_use.chance_to_work(defender, power) if power else 1
        needs = TargetNumber.to_hit(ocv.value, prepared.ocv.value, context.fight.options)
        passes *= 1 - works * needs.chance
    return 1 - passes


def deflects(context: HeroContext, prepared: PreparedAttack) -> str | None:
    """Rolls each deflection until one succeeds, and returns who made it."""
    succeeding = (each for each in _ready(context, prepared) if _roll(context, prepared, each))
    return next((each.character.id for each in succeeding), None)


def _roll(context: HeroContext, prepared: PreparedAttack, deflector: Deflector) -> bool:
    """As with a Block, a failure ends further deflections."""
    defender, maneuver, power, terms = deflector
    if power:
        power_use.log_modifiers(context, defender, power)
        if not power_use.roll_to_work(context, defender.id, power, "deflection"):
            return False
    defender = context.tokens[defender.id]
    check, why = parry(context, defender, maneuver, prepared.attacker, prepared.ocv.value, terms)
    if check.succeeds:
        context.put(defender.with_spent(blocks=defender.now.spent.blocks + 1))
    else:
        context.put(defender.with_spent(block_failed=True))
    outcome = " deflects " if check.succeeds else " fails to deflect "
    context.log(defender.named, outcome, prepared.attacker.named, "'s attack.", why=why)
    return check.succeeds


def reflects(context: HeroContext, defender_id: str, prepared: PreparedAttack) -> bool:
    """Whether an attack that was stopped goes back. A Reflection is rolled and paid for here."""
    defender = context.tokens[defender_id]
    if not (prepared.is_missile and prepared.maneuver.rule.does_damage):
        return False
    readied = (deflecting_power(defender, row) for row in defender.now.maneuvers)
    if any(power.reflects for power in readied if power):
        return True
    points = prepared.power.price(prepared.attacker.sheet.priced_by).undiscounted
    for power in map(defender.sheet.as_used, defender.stats.powers):
        is_able = power.returns(points) and not power.is_ruled_out(prepared.attack.unmet)
        if is_able and context.allows(power_use.require_usable, defender, power):
            power_use.log_modifiers(context, defender, power)
            works = power_use.roll_to_work(context, defender_id, power, "reflection")
            power_use.pay(context, defender_id, power)
            return works
    return False
