"""Linked attacks, which go off with another power on its attack roll and never alone."""

from contextlib import suppress

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero import log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to, prepare_attack
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext


def require_usable_alone(context: HeroContext, attack: AttackFields) -> None:
    attacker = context.tokens[attack.by]
    power = attacker.sheet.power(attack.power) if attack.power else None
    if power and power.modifiers.damage_shield:
        log.forbid(context, attacker, f"'s {power.title} is a Damage Shield: switch it on.")
    if power and (leader := attacker.sheet.power(power.modifiers.linked)):
        log.forbid(context, attacker, f"'s {power.title} goes off only with {leader.title}.")


def linked_attacks(context: HeroContext, leader: PreparedAttack) -> list[PreparedAttack]:
    """Returns the attacks that go off with this one. One that cannot be made now is left out."""
    found: list[PreparedAttack] = []
    if not leader.attack.power or not leader.maneuver.rule.does_damage:
        return found
    victim = leader.victim
    for power in leader.attacker.sheet.attacks:
        if power.modifiers.linked != leader.power.id:
            continue
        attack = AttackFields(
            leader.attacker.id,
            victim.id if victim else leader.attack.target,
            power.id,
            spot=leader.attack.spot,
            toward=leader.attack.toward,
            unmet=leader.attack.unmet,
        )
        if power.meets_armor and not power.area:
            attack = replace(attack, location=leader.attack.location)
        if power.area and power.modifiers.selective:
            attack = replace(attack, spare=leader.attack.spare)
        trial = context.trial()
        trial.forced = False
        with suppress(Refusal):
            own = prepare_attack(trial, attack, line_to(trial, attack, attack.target))
            found.append(own._replace(ocv=leader.ocv, shots=leader.shots))
    return found
