"""Resolves a hit by Healing, an adjustment, Dispel or Transform, and what a hit lets one absorb."""

from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.attacks import attack_log, dispelling
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage, DamageRoll
from hexfall_rules.hero.defenses import defense_rolls
from hexfall_rules.hero.defenses.mitigation import DiceCount
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.adjustment import BOUGHT_MOVES, EffectRollAttack, Use, gain, kind_of
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.effects.absorption import Absorption
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character


def nameable(power: EffectRollAttack, target: Character) -> list[Power]:
    """Returns the target's powers that an attack can work on now."""
    moves = dispelling.moves_as_powers(target) if power.switches_off else ()
    return [each for each in (*target.stats.powers, *moves) if power.can_name(each, target)]


def named_power(power: EffectRollAttack, target: Character, name: str | None) -> Power | None:
    """Returns the target's power with this id, or else their strongest of this kind.

    A kind lets a player aim at a secret sheet. With no name, any kind will do.
    """
    if not power.names_a_power:
        return None
    fitting = nameable(power, target)
    if name and (target.sheet.power(name) or name in BOUGHT_MOVES):
        return next((each for each in fitting if name in (each.id, kind_of(each))), None)
    return max(
        (each for each in fitting if not name or kind_of(each) == normalise_keyword(name)),
        key=lambda each: (
            power.switches_off and not each.is_instant,  # what is on comes first
            each.price(target.sheet.priced_by).undiscounted,
        ),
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


def is_willing(prepared: PreparedAttack, target: Character) -> bool:
    return target.is_willing_target_of(prepared.attacker, prepared.power)


def use_of(context: HeroContext, prepared: PreparedAttack, target: Character, left: Damage) -> Use:
    """Returns a hit, given what Power Defense leaves of its roll."""
    power, attacker = prepared.power, context.tokens[prepared.attacker.id]
    assert isinstance(power, EffectRollAttack)
    named = named_power(power, target, prepared.attack.target_power)
    highest = prepared.dice.formula.highest + power.modifiers.increased_maximum
    return Use(attacker, target, *left, highest, named, context.fight.edition)


def affect(
    context: HeroContext, prepared: PreparedAttack, target: Character, rolled: DamageRoll
) -> None:
    power, left = prepared.power, rolled.damage
    assert isinstance(power, EffectRollAttack)
    if not is_willing(prepared, target):
        defense = defense_rolls.meet_effect(context, target, power, left, prepared.attack.unmet)
        left = defense.after(prepared.earlier).against(left, DiceCount(left.body))
    for part in power.parts:
        each = prepared._replace(dice=prepared.dice._replace(power=part))
        _apply(context, each, use_of(context, each, context.tokens[target.id], left), rolled)


def _apply(context: HeroContext, prepared: PreparedAttack, use: Use, rolled: DamageRoll) -> None:
    power, target = prepared.power, use.target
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
    health.change(context, health.on_waking(outcome.target, context.fight.options))
    succeeds = needed is not None and use.total >= needed
    if context.knowledge.sees(target.id):
        if outcome.total is not None:
            context.result["effect"] = Secret((target.named,), outcome.total)
        if needed is not None:
            context.result["succeeds"] = succeeds
    if succeeds and power.switches_off and use.named_power:
        dispelling.dispel(context, target.id, use.named_power)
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


def absorb(context: HeroContext, character_id: str, hit: PreparedAttack, body: int) -> None:
    """Gives a character the points that their Absorption takes from a hit's BODY."""
    for power in context.tokens[character_id].despite(hit.attack.unmet).powers_on:
        if isinstance(power, Absorption) and power.vs == hit.power.defense and body:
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
