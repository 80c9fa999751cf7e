"""The aim card of Find Weakness: its roll, and the chance of making it."""

from msgspec.structs import replace

from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.engine.views import AttackPreview, Term
from hexfall_rules.hero.actions import find_weakness
from hexfall_rules.hero.attacks.to_hit import line_to
from hexfall_rules.hero.clock.phase import require_time
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.effects.find_weakness import FindWeakness
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.usage.power_use import chance_to_work
from hexfall_rules.hero.views.buttons import MODIFIER
from hexfall_rules.hero.views.power_use_views import aim_terms, condition_field

SECRET_SHEET = "Secret sheet: this is before any Lack of Weakness."


def preview(context: HeroContext, query: AttackFields, power: FindWeakness) -> AttackPreview:
    finder, line = context.tokens[query.by], line_to(context, query, query.target)
    card = AttackPreview(
        title=context.knowledge.text([line.named]),
        verb="Study",
        start=finder.at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=(),
        fields=(replace(MODIFIER, value=query.modifier), *condition_field(context, query)),
        why_not=context.refusal_reason(require_time, finder, 1, power.label)
        or context.refusal_reason(find_weakness.require_allowed, query, power),
    )
    if not (target := context.tokens.get(query.target) if isinstance(query.target, str) else None):
        return card
    is_known = context.knowledge.knows_sheet(target.id)
    sums = find_weakness.modifiers(context, query, target)
    sums["Lack of Weakness"] = -find_weakness.lack_of(target) if is_known else 0
    needs = TargetNumber(power.roll + sum(sums.values()))
    used = finder.sheet.as_used(power)
    terms = (
        Term(power.title, f"{power.roll}-"),
        *aim_terms(context, query, used),
        *(Term(label, f"{amount:+}") for label, amount in sums.items() if amount),
        Term("Needs", str(needs)),
        Term(
            f"Their defense ÷ {2 ** (finder.weaknesses_found_in(target) + 1)}",
            percent(chance_to_work(finder, used) * needs.chance),
        ),
    )
    return replace(card, terms=terms, note="" if is_known else SECRET_SHEET)
