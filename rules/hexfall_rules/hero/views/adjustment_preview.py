"""What the aim card shows for Healing, an adjustment, Dispel or Transform."""

from collections import defaultdict
from collections.abc import Iterator

from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.engine.views import Choice, Field, Term
from hexfall_rules.hero.active_effects import VITALS
from hexfall_rules.hero.attacks import adjusting, odds
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.damage import Damage, total
from hexfall_rules.hero.defenses.defense_rolls import effect_defenses
from hexfall_rules.hero.defenses.mitigation import Defense, DiceCount
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.adjustment import (
    BOUGHT_MOVES,
    Adjustment,
    EffectRollAttack,
    value_title,
)
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.state import Character


def power_field(context: HeroContext, attack: AttackFields, power: AttackPower) -> Iterator[Field]:
    """Yields the choice of the target's power: by name, or on a secret sheet by kind."""
    if not (isinstance(power, EffectRollAttack) and power.names_a_power):
        return
    target = context.tokens.get(attack.target) if isinstance(attack.target, str) else None
    if target and context.knowledge.knows_sheet(target.id):
        choices = [Choice(p.id, p.title) for p in adjusting.nameable(power, target)]
    else:
        edition = context.fight.edition
        kinds = {k: e.label_in(edition) for k, e in EFFECTS.items() if edition.pick(e.exists_in)}
        kinds |= {mode: mode.capitalize() for mode in BOUGHT_MOVES if power.switches_off}
        choices = [Choice(*each) for each in kinds.items() if power.against in ("", each[0])]
    yield Field("power", "Their power", attack.target_power, (Choice(None, "Strongest"), *choices))


def chances(context: HeroContext, prepared: PreparedAttack, target: Character) -> tuple[Term, ...]:
    """Returns the mean effect of a hit, and any chance of success."""
    power, formula = prepared.power, prepared.dice.formula
    assert isinstance(power, EffectRollAttack)
    if formula.faces > odds.MAX_DICE:
        return ()
    totals: defaultdict[Damage, float] = defaultdict(float)
    for count, _, chance in odds.possible_rolls(prepared, context.fight.options.half_die):
        totals[total(formula, count, None)] += chance
    if not context.knowledge.knows_sheet(target.id):
        mean = sum(rolled.stun * chance for rolled, chance in totals.items())
        return (Term("mean roll", f"{mean:.1f}"),)
    use = adjusting.use_of(context, prepared, target, max(totals))
    if power.names_a_power and not use.named_power:
        return ()
    defenses = [(Defense(()), 1.0)]
    if not adjusting.is_willing(prepared, target):
        defenses = effect_defenses(context.fight, target, power, prepared.attack.unmet)
    after = [
        (defense.against(rolled, DiceCount(rolled.body)).stun, chance * share)
        for rolled, chance in totals.items()
        for defense, share in defenses
    ]
    terms = [Term("mean effect", f"{sum(points * chance for points, chance in after):.1f}")]
    if use.named_power:
        terms.append(Term("on", use.named_power.title))
    elif isinstance(power, Adjustment):
        terms.append(Term("on", value_title(power.affects)))
    if (needed := power.needed(use)) is not None:
        success = sum(chance for points, chance in after if points >= needed)
        terms.append(Term(f"to {power.dice_word}", percent(success)))
    elif power.is_helpful:
        affects = getattr(power, "affects", "")
        keys = (
            key for key in VITALS if affects == key or (affects == "simplified" and key != "end")
        )
        lost = {key: target.stats.value(key) - target.vital(key) for key in keys}
        terms += (Term(f"{key.upper()} missing", str(n)) for key, n in lost.items() if n > 0)
    return tuple(terms)
