"""Defenses that may not count against a hit: those with a roll, a condition or Ablative."""

from itertools import product
from math import prod

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero import log
from hexfall_rules.hero.damage import Damage
from hexfall_rules.hero.defenses.mitigation import (
    Blow,
    Defense,
    defense_of,
    defenses_against,
    effect_defense_of,
)
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import power_use

FIRST_ABLATIVE_ROLL = 15
MAX_UNCERTAIN_DEFENSES = 4


def unmet_defenses(target: Character, unmet: tuple[str, ...]) -> frozenset[str]:
    """Returns the target's powers whose condition the GM has said is not met."""
    on = target.powers_on if unmet else ()
    return frozenset(each.id for each in on if each.is_ruled_out(unmet))


def ablative_roll(target: Character, defense: DefensePower) -> TargetNumber | None:
    times = target.now.ablated.get(defense.id)
    return TargetNumber(FIRST_ABLATIVE_ROLL + 1 - times) if times else None


def meet_hit(
    context: HeroContext,
    target: Character,
    power: AttackPower,
    force: Damage,
    was_knocked_out: bool,
    blow: Blow,
) -> Defense:
    """Rolls the target's defenses against one hit, and returns those that count."""
    blow = roll_defenses(context, target, power, force, blow)
    return defense_of(context.fight, target, power, was_knocked_out, blow)


def roll_defenses(
    context: HeroContext, target: Character, power: AttackPower, force: Damage, blow: Blow
) -> Blow:
    """Rolls and wears the defenses that a hit meets. Returns the blow, less those that failed."""
    for each in defenses_against(target, power, blow):
        if each.modifiers.only:
            counts = f"{target.name}'s {each.title} counts: {each.modifiers.only}."
            context.log(Secret((target.named,), counts), tone="gm")
        if _works(context, target, each):
            _wear(context, target.id, each, power, force)
        else:
            blow = blow._replace(ignored=blow.ignored | {each.id})
    return blow


def _works(context: HeroContext, target: Character, defense: DefensePower) -> bool:
    if not power_use.roll_to_work(context, target.id, defense, "defense"):
        return False
    if not (needs := ablative_roll(target, defense)):
        return True
    check = needs.roll(context.dice, "activation")
    text = f"{target.name}'s worn {defense.title} {'holds' if check.succeeds else 'is no help'}."
    context.log(Secret((target.named,), text), why=[log.skill(target, "Ablative", check)])
    return check.succeeds


def _wear(
    context: HeroContext, target_id: str, defense: DefensePower, power: AttackPower, force: Damage
) -> None:
    modifiers = defense.modifiers
    amount = max(force) if modifiers.ablative else force.body if modifiers.ablative_to_body else 0
    if amount > max(map(defense.points_against, power.defenses)):
        target = context.tokens[target_id]
        times = target.now.ablated.get(defense.id, 0) + 1
        target = context.put(target.with_now(ablated=target.now.ablated | {defense.id: times}))
        text = f"{defense.title} wears away, and now needs {ablative_roll(target, defense)}."
        context.log(Secret((target.named,), text), tone="condition")


def _chance_to_work(target: Character, defense: DefensePower) -> float:
    if defense.id in target.now.broken:
        return 0
    ablative = ablative_roll(target, defense)
    return power_use.chance_to_work(target, defense) * (ablative.chance if ablative else 1)


def uncertain_defenses(target: Character, power: AttackPower, blow: Blow) -> dict[str, float]:
    """Returns the chance that each defense works, for those that may not."""
    chances = {e.id: _chance_to_work(target, e) for e in defenses_against(target, power, blow)}
    return {key: chance for key, chance in chances.items() if chance < 1}


def outcomes(target: Character, power: AttackPower, blow: Blow) -> list[tuple[Blow, float]]:
    """Returns the blow with each set of defenses that can fail, and its chance."""
    chances = uncertain_defenses(target, power, blow)
    if len(chances) > MAX_UNCERTAIN_DEFENSES:
        raise Refusal(f"Odds are for at most {MAX_UNCERTAIN_DEFENSES} defenses with a roll.")
    found = []
    for works in product((True, False), repeat=len(chances)):
        failed = {key for key, is_working in zip(chances, works, strict=True) if not is_working}
        chance = prod(1 - each if key in failed else each for key, each in chances.items())
        found.append((blow._replace(ignored=blow.ignored | failed), chance))
    return found


def meet_effect(
    context: HeroContext,
    target: Character,
    power: AttackPower,
    rolled: Damage,
    unmet: tuple[str, ...],
) -> Defense:
    """Rolls the defenses against a power that does no damage, and returns those that count."""
    blow = roll_defenses(
        context, target, power, rolled, Blow(ignored=unmet_defenses(target, unmet))
    )
    return effect_defense_of(context.fight, target, power, blow)


def effect_defenses(
    fight: HeroFight, target: Character, power: AttackPower, unmet: tuple[str, ...]
) -> list[tuple[Defense, float]]:
    """Returns each defense that `meet_effect` can come to, with its chance."""
    blows = outcomes(target, power, Blow(ignored=unmet_defenses(target, unmet)))
    return [(effect_defense_of(fight, target, power, blow), chance) for blow, chance in blows]
