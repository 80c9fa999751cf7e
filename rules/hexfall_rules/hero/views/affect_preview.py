"""What the aim card shows for an attack that goes by the BODY counted, as Flash and Entangle do."""

from collections import defaultdict
from itertools import product

from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.engine.views import Term
from hexfall_rules.hero.attacks import odds
from hexfall_rules.hero.attacks.hits import blow_of
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.defenses import defense_rolls
from hexfall_rules.hero.defenses.mitigation import special_points
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack


def chances(
    context: HeroContext, prepared: PreparedAttack, power: NonDamagingAttack
) -> tuple[Term, ...]:
    """Returns the mean of each figure of a hit, and the chance that it has any effect.

    For an area or a secret sheet, they are before the target's defenses.
    """
    bodies: defaultdict[int, float] = defaultdict(float)
    for count, _, chance in odds.possible_rolls(prepared, context.fight.options.half_die):
        bodies[count.body] += chance
    target, remark = prepared.sole_victim, ""
    if target and context.knowledge.knows_sheet(target.id):
        blows = defense_rolls.outcomes(target, power, blow_of(prepared, target, None))
        defenses = [(special_points(target, power, blow), chance) for blow, chance in blows]
    else:
        defenses = [(dict.fromkeys(power.defenses, 0), 1.0)]
        remark = ", before defense" if power.defenses else ""
    means: defaultdict[str, float] = defaultdict(float)
    works = 0.0
    for (body, chance), (points, share) in product(bodies.items(), defenses):
        amounts = power.amounts(body, points)
        works += chance * share * any(amounts.values())
        for label, amount in amounts.items():
            means[label] += amount * chance * share
    terms = [Term(f"mean {label}{remark}", f"{mean:.1f}") for label, mean in means.items()]
    terms += (Term(*each) for each in power.fixed_figures(prepared.dice.formula).items())
    if not remark:
        terms.append(Term(f"to {power.label}", percent(works)))
    return tuple(terms)
