"""Hits with no attack roll and no action: Damage Shields and reflected attacks, among others."""

from msgspec.structs import asdict, replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cover import CLEAR
from hexfall_rules.engine.knockback import knockback_direction
from hexfall_rules.hero.attacks import areas
from hexfall_rules.hero.attacks.damage_classes import attack_dice_for
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to
from hexfall_rules.hero.combat_values import ecv, ocv
from hexfall_rules.hero.commands import Attack, AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.knockback import knockback_rolls
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.senses.perception import perceived_or_aimed
from hexfall_rules.hero.state import Character


def prepare(context: HeroContext, attack: AttackFields) -> PreparedAttack:
    """Returns a plain Strike that cannot miss, without checking that it could be declared."""
    attacker, strike = context.tokens[attack.by], STANDARD["strike"]
    dice, line = attack_dice_for(context, attack, strike), line_to(context, attack, attack.target)
    toward = None
    if isinstance(line.target, Character):
        toward = knockback_direction(context, attacker, line.target, None)
    # A Selective area still rolls against each target.
    power, aimed_by = dice.power, perceived_or_aimed(context.fight, attacker, None)
    own = ecv(attacker, "omcv") if power.uses_omcv else ocv(attacker, None, power.ranged, aimed_by)
    return PreparedAttack(attack, attacker, strike, dice, line, own, own, None, 1, toward)


def for_later(attack: AttackFields, target: str | Hex) -> Attack:
    """Returns an attack as it is stored, without what was chosen for its first roll alone."""
    plain = replace(attack, target=target, maneuver="strike", location=None, push=0, spread=0)
    return Attack(**asdict(replace(plain, shots=None, also=(), together=(), aborts=(), unmet=())))


def unobstructed(prepared: PreparedAttack) -> PreparedAttack:
    return prepared._replace(line=prepared.line._replace(sight=CLEAR))


def land(context: HeroContext, prepared: PreparedAttack) -> None:
    """Applies a hit and its knockback. The command's result stays that of its own action."""
    result, hits = context.result.copy(), Hits(context)
    if prepared.power.area:
        areas.burst(context, prepared, areas.aimed_at(prepared), 1, hits)
    elif not prepared.passes_through:
        hits.land(prepared)
    rolls = {key: each._replace(is_main_target=False) for key, each in hits.knockback_rolls.items()}
    knockback_rolls.roll_for_all(context, rolls)
    context.result = result


def reflect(context: HeroContext, prepared: PreparedAttack, reflector_id: str, hits: Hits) -> None:
    """Sends a deflected attack back at its attacker."""
    reflector, attacker = context.tokens[reflector_id], context.tokens[prepared.attacker.id]
    context.log(reflector.named, " reflects it at ", attacker.named, ".", tone="hit")
    if not prepared.can_affect(attacker):
        return
    attack = replace(prepared.attack, by=reflector.id, target=attacker.id, location=None)
    back = prepared._replace(
        attack=attack,
        attacker=reflector,
        dice=prepared.dice._replace(sums=""),
        line=line_to(context, attack, attacker.id),
        toward=knockback_direction(context, reflector, attacker, None),
    )
    hits.land(back)


def damage_shields(context: HeroContext, prepared: PreparedAttack) -> None:
    """Applies the Damage Shields that a hand-to-hand hit or a Grab has touched."""
    power, rule, victim = prepared.power, prepared.maneuver.rule, prepared.sole_victim
    is_distant = power.ranged or power.aims_with_ecv or power.is_helpful
    if not victim or is_distant or rule.keeps_hit or rule.targets_entangle or rule.throws_target:
        return
    _shield_hits(context, victim, prepared.attacker.id, prepared.attack.unmet)
    if context.tokens[victim.id].is_held_by(prepared.attacker) and not rule.targets_held:
        _shield_hits(context, prepared.attacker, victim.id, prepared.attack.unmet)


def _shield_hits(
    context: HeroContext, owner: Character, victim_id: str, unmet: tuple[str, ...]
) -> None:
    for power in owner.switched_on:
        if not (isinstance(power, AttackPower) and power.modifiers.damage_shield):
            continue
        if power.is_ruled_out(unmet) or not owner.is_in_force(power):
            continue
        context.log(context.tokens[victim_id].named, " touches ", owner.named, "'s Damage Shield.")
        shield = prepare(context, AttackFields(owner.id, victim_id, power.id, unmet=unmet))
        touch = replace(
            shield.power, modifiers=replace(power.modifiers, area=None, no_knockback=True)
        )
        # Neither STR nor levels add to a Damage Shield.
        dice = shield.dice._replace(power=touch, formula=touch.formula, sums="")
        land(context, unobstructed(shield._replace(dice=dice)))
