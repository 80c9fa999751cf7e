"""Linked attacks, which go off with another power on its attack roll and never alone."""

from contextlib import suppress

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero import log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to, prepare_attack
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.usage import power_use, reserves


def require_usable_alone(context: HeroContext, attack: AttackFields) -> None:
    attacker = context.tokens[attack.by]
    power = attacker.power(attack.power) if attack.power else None
    if power and power.modifiers.damage_shield:
        log.forbid(context, attacker, f"'s {power.title} is a Damage Shield: switch it on.")
    if power and (leader := attacker.power(power.modifiers.linked)):
        log.forbid(context, attacker, f"'s {power.title} goes off only with {leader.title}.")


def can_join(leader: AttackPower, other: AttackPower) -> bool:
    """Whether a power can be used with another as one attack. They must be aimed alike."""

    def aim(power: AttackPower) -> tuple[object, ...]:
        return power.ranged, power.aims_with_ecv, power.is_helpful, bool(power.area)

    is_plain = other.can_lead and not (other.modifiers.extra_time or other.effect_levels)
    return other.id != leader.id and leader.can_lead and is_plain and aim(leader) == aim(other)


def _after_paying(context: HeroContext, prepared: PreparedAttack) -> HeroContext:
    """Returns a trial in which an attack has had its charges and its END from a reserve."""
    trial, attacker = context.trial(), context.tokens[prepared.attacker.id]
    power, push = prepared.power, prepared.attack.push
    trial.put(power_use.with_stock_used(context, attacker, power, prepared.shots, push))
    return trial


def require_together(context: HeroContext, leader: PreparedAttack) -> None:
    """Refuses an attack with several powers if any of them cannot be used."""
    attack, attacker = leader.attack, leader.attacker
    if attack.together and not leader.maneuver.rule.does_damage:
        raise Refusal(f"{leader.maneuver.title} is made with one power.")
    paid = _after_paying(context, leader) if attack.together else context
    for key in attack.together:
        power = attacker.stats.power(key)
        if not (isinstance(power, AttackPower) and can_join(leader.power, power)):
            raise Refusal(f'"{key}" cannot be used with {leader.power.title} as one attack.')
        alone = AttackFields(attack.by, attack.target, key, spot=attack.spot, unmet=attack.unmet)
        paid = _after_paying(paid, prepare_attack(paid, alone, line_to(paid, alone, alone.target)))
    if attack.together:
        reserves.require_room_for_all(context, attacker, (leader.power.id, *attack.together))


def linked_attacks(context: HeroContext, leader: PreparedAttack) -> list[PreparedAttack]:
    """Returns the attacks that go off with this one. One that cannot be made now is left out."""
    found: list[PreparedAttack] = []
    if not (leader.attack.power or leader.attack.together) or not leader.maneuver.rule.does_damage:
        return found
    victim, paid, earlier = leader.victim, context, leader
    for power in leader.attacker.stats.attacks:
        is_chosen = power.id in leader.attack.together
        if not (is_chosen or power.modifiers.linked in (leader.power.id, *leader.attack.together)):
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
        trial = _after_paying(paid, earlier)
        trial.forced = False
        with suppress(Refusal):
            own = prepare_attack(trial, attack, line_to(trial, attack, attack.target))
            found.append(own._replace(attacker=leader.attacker, ocv=leader.ocv, shots=leader.shots))
            paid, earlier = trial, found[-1]
    return found
