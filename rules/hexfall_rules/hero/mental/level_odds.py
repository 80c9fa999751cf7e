"""The chance that a mental power reaches each of its levels, given a hit."""

from collections import defaultdict

from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.engine.views import Term
from hexfall_rules.hero.attacks import odds
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage, total
from hexfall_rules.hero.defenses.defense_rolls import effect_defenses
from hexfall_rules.hero.defenses.mitigation import Defense, DiceCount
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import effect_roll
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.results import OddsAnswer
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

SAMPLE_EGOS = (10, 15, 20)
"""What the odds are given for, when the target's EGO and Mental Defense are not known."""
SECRET_SHEET = "The EGO is not known. Count any Mental Defense as more EGO."


def _known_victim(context: HeroContext, prepared: PreparedAttack) -> Character | None:
    victim = prepared.sole_victim
    return victim if victim and context.knowledge.knows_sheet(victim.id) else None


def _totals(
    context: HeroContext, prepared: PreparedAttack, power: MentalPower, victim: Character | None
) -> dict[int, float]:
    """Returns the chance of each effect. With no victim, it is before Mental Defense."""
    if victim and not effect_roll.has_mind(victim):
        return {}
    defenses = [(Defense(()), 1.0)]
    if victim:
        defenses = effect_defenses(context.fight, victim, power, prepared.attack.unmet)
    earlier = effect_roll.earlier_total(prepared, victim) if victim else 0
    chances: dict[int, float] = defaultdict(float)
    for count, _, chance in odds.possible_rolls(prepared, context.fight.options.half_die):
        roll = Damage(total(prepared.dice.formula, count, None).stun, 0)
        for defense, share in defenses:
            effect = defense.against(roll, DiceCount(count.body)).stun
            chances[effect_roll.total_with(prepared, power, earlier, effect)] += chance * share
    return chances


def _by_level(totals: dict[int, float], power: MentalPower, ego: int) -> dict[int, float]:
    return {
        level: sum(chance for effect, chance in totals.items() if effect >= ego + level)
        for level in power.effect_levels
    }


def against_ego(
    context: HeroContext, prepared: PreparedAttack, power: MentalPower, ego: int
) -> dict[int, float]:
    """Returns the chance of each level against a mind with no Mental Defense."""
    return _by_level(_totals(context, prepared, power, None), power, ego)


def chance_to_last(
    context: HeroContext, prepared: PreparedAttack, power: MentalPower, victim: Character
) -> float:
    """Returns the chance that a hit reaches its declared level, and outlasts a Breakout roll.

    A hit by a Cumulative power counts for its share of the total that is needed, if that is more.
    """
    totals = _totals(context, prepared, power, victim)
    needed = victim.stats.ego + prepared.attack.level

    def lasts(effect: int) -> float:
        penalty = (effect - needed) // effect_roll.POINTS_PER_BREAKOUT_PENALTY
        return 1 - TargetNumber(victim.stats.rolls["ego"] - penalty).chance

    at_once = sum(chance * lasts(effect) for effect, chance in totals.items() if effect >= needed)
    if not power.modifiers.cumulative:
        return at_once
    if (most := power.highest_total(prepared.dice.formula.highest)) < needed:
        return 0
    mean = sum(effect * chance for effect, chance in totals.items())
    return max(at_once, lasts(most) * mean / max(1, most))


def answer(context: HeroContext, prepared: PreparedAttack, power: MentalPower) -> OddsAnswer:
    victim = _known_victim(context, prepared)
    totals = _totals(context, prepared, power, victim)
    if victim:
        return {"levels": _by_level(totals, power, victim.stats.ego)}
    by_ego = {ego: _by_level(totals, power, ego) for ego in SAMPLE_EGOS}
    return {"levels_by_ego": by_ego, "note": SECRET_SHEET}


def terms(context: HeroContext, prepared: PreparedAttack, power: MentalPower) -> tuple[Term, ...]:
    """Returns a row of the aim card for each level."""
    found = answer(context, prepared, power)
    columns = [found["levels"]] if "levels" in found else [*found["levels_by_ego"].values()]
    rows = tuple(
        _row(f"EGO + {level}", *(percent(column[level]) for column in columns))
        for level in power.effect_levels
    )
    if "levels" in found:
        return rows
    return (_row("if EGO is", *map(str, SAMPLE_EGOS)), *rows)


def _row(label: str, first: str, *more: str) -> Term:
    return Term(label, first, more)
