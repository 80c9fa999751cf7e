"""Resolves a hit by Healing, an adjustment, Dispel or Transform, and what a hit lets one absorb."""

from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.attacks import attack_log
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.adjustment import EffectRollAttack, Use, gain
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.effects.absorption import Absorption
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.state import Character


def named_power(power: EffectRollAttack, target: Character, name: str | None) -> Power | None:
    """Returns the target's power with this id, or else their strongest of this kind.

    A kind lets a player aim at a secret sheet. With no name, any kind will do.
    """
    if not power.names_a_power:
        return None
    fitting = [each for each in target.stats.powers if power.can_name(each, target)]
    if name and target.sheet.power(name):
        return next((each for each in fitting if each.id == name), None)
    return max(
        (each for each in fitting if not name or each.kind == normalise_keyword(name)),
        key=lambda each: each.price(target.sheet.priced_by).undiscounted,
        default=None,
    )


def require_named_power(context: HeroContext, prepared: PreparedAttack) -> None:
    """Refuses an attack on a power that the target is known to lack."""
    power, victim = prepared.power, prepared.sole_victim
    if not (victim and isinstance(power, EffectRollAttack) and power.names_a_power):
        return
    name = prepared.attack.target_power
    if context.knowledge.knows_sheet(victim.id) and not named_power(power, victim, name):
        what = f'power "{name}"' if name else "power"
        raise Refusal(victim.named, f" has no {what} that {power.title} can work on now.")


def power_defense(power: EffectRollAttack, attacker: Character, target: Character) -> int:
    if power.is_helpful and target.side == attacker.side:
        return 0
    defense = target.stats.special_defense(power.defense)
    is_pierced = power.modifiers.armor_piercing > target.sheet.hardened
    return round_half_up(defense, 2) if is_pierced else defense


def past_defense(power: Power, target: Character, rolled: Damage, defense: int) -> Damage:
    left = rolled.less(defense)
    if power.modifiers.penetrating > target.sheet.stops_penetrating:
        return Damage(max(left.stun, rolled.body), left.body)
    return left


def use_of(
    context: HeroContext, prepared: PreparedAttack, target: Character, rolled: Damage
) -> Use:
    power, attacker = prepared.power, context.tokens[prepared.attacker.id]
    assert isinstance(power, EffectRollAttack)
    defense = max(0, power_defense(power, attacker, target) - prepared.earlier.stun)
    total, body = past_defense(power, target, rolled, defense)
    named = named_power(power, target, prepared.attack.target_power)
    highest = prepared.dice.formula.highest
    return Use(attacker, target, total, body, highest, named, context.fight.edition)


def affect(
    context: HeroContext, prepared: PreparedAttack, target: Character, rolled: DamageRoll
) -> None:
    power, use = prepared.power, use_of(context, prepared, target, rolled.damage)
    assert isinstance(power, EffectRollAttack)
    if power.names_a_power and not use.named_power:
        lacks = Secret((target.named,), " has no such power.", " is not affected.")
        attack_log.affected(context, prepared, rolled, Outcome(target, lacks))
        return
    outcome, needed = power.on_target(use), power.needed(use)
    if stopped := rolled.damage.stun - use.total:
        sums = (f"{rolled.damage.stun} − {stopped} Power Defense", outcome.sums)
        outcome = outcome._replace(sums="; ".join(filter(None, sums)))
    attack_log.affected(context, prepared, rolled, outcome)
    health.change(context, outcome.target)
    succeeds = needed is not None and use.total >= needed
    if context.knowledge.sees(target.id):
        if outcome.total is not None:
            context.result["effect"] = Secret((target.named,), outcome.total)
        if needed is not None:
            context.result["succeeds"] = succeeds
    if succeeds and power.switches_off and use.named_power:
        powers.turn_off(context, target.id, use.named_power)
    if power.duration == "constant":
        powers.keep_on(context, use.attacker.id, power)
    if own := power.on_attacker(use._replace(attacker=context.tokens[use.attacker.id])):
        # The gain is the target's loss, which shows their Power Defense.
        about, text = (own.target.named, target.named), own.text
        if isinstance(text, Secret):
            text = Secret(about, text.value, text.otherwise)
        why = [Reason((own.sums,), about=about)] if own.sums else []
        context.log(own.target.named, text, why=why)
        health.change(context, own.target)


def absorb(context: HeroContext, character_id: str, defense: str, body: int) -> None:
    """Gives a character the points that their Absorption takes from a hit's BODY."""
    for power in context.tokens[character_id].powers_on:
        if isinstance(power, Absorption) and power.vs == defense and body:
            _absorb_with(context, context.tokens[character_id], power, body)


def _absorb_with(context: HeroContext, character: Character, power: Absorption, body: int) -> None:
    key = f"absorption {power.id}"
    used, why = character.effect(key).points, []
    most = power.levels - used
    if character.dead or (used and power.dice) or (most <= 0 and not power.dice):
        return
    if power.dice:
        rolled = damage.roll(context, "effect", power.formula)
        most, why = rolled.damage.stun, log.dice(rolled, (character.named,))
    points = min(most, body)
    if context.fight.clock:
        character = character.with_effect(key, ActiveEffect(points=used + points, segments=1))
    like = ActiveEffect(power.affects, by=character.id, source=power.id, per=power.per)
    outcome = gain(power, character, like, points, power.highest, context.fight.edition)
    sums = (f"{power.title}: the lesser of {most} and {body} BODY", outcome.sums)
    why.append(log.private_reason(character, "; ".join(filter(None, sums))))
    context.log(character.named, outcome.text, tone="condition", why=why)
    health.change(context, outcome.target)
