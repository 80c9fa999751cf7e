"""Previews an attack on a target. The fight that it is given has no GM secrets in it."""

from msgspec.structs import replace

from hexfall_rules.engine import guesses, knockback
from hexfall_rules.engine.commands import Measure, provided_fields
from hexfall_rules.engine.lights import unseen_terms
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.engine.view_helpers import cover_sources, percent
from hexfall_rules.engine.views import AttackPreview, Choice, Field, LandingOdds, Term
from hexfall_rules.openhero.attacks import attack_log, damage, odds
from hexfall_rules.openhero.attacks.declare import attack_cost, declare
from hexfall_rules.openhero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.openhero.attacks.to_hit import (
    PreparedAttack,
    prepare_attack,
    range_and_cover,
    require_possible,
)
from hexfall_rules.openhero.commands import AskOdds, Attack, TakeAim
from hexfall_rules.openhero.fight import KnockbackTask, OpenContext
from hexfall_rules.openhero.results import OddsAnswer, RangeAndCover
from hexfall_rules.openhero.state import Character

SECRET_SHEET = "Secret sheet: odds are by AC, and knock-back is for an unarmoured adult."
LADDER = range(0, 12, 2)


def measure(context: OpenContext, query: Measure) -> RangeAndCover:
    target = context.thing(query.target) or context.token(query.target)
    return range_and_cover(
        line_of_fire(context.board, context.token(query.by), target), context.fight.options
    )


def _is_secret(context: OpenContext, prepared: PreparedAttack) -> bool:
    if prepared.victim:
        return not context.knowledge.knows_sheet(prepared.victim.id)
    return prepared.guessed is not None


def _secrecy_note(prepared: PreparedAttack) -> str:
    return SECRET_SHEET if prepared.victim else guesses.NOTE


def _by_ac(prepared: PreparedAttack) -> dict[int, float]:
    """Returns the chance to hit each AC. A target with a secret sheet counts as AC 0 here."""
    return {
        ac: prepared.to_hit._replace(number=prepared.to_hit.number - ac).chance for ac in LADDER
    }


def _landing_odds(
    context: OpenContext, prepared: PreparedAttack, victim: Character, distances: dict[int, float]
) -> LandingOdds:
    toward = knockback.knockback_direction(
        context, prepared.attacker, victim, prepared.attack.toward
    )
    return knockback.landing_odds(
        context, knockback.launch(context, KnockbackTask(victim.id, 0, toward)), distances
    )


def ask_odds(context: OpenContext, query: AskOdds) -> OddsAnswer:
    found = estimate(context, query)
    prepared = found.prepared
    answer: OddsAnswer = {"hit": found.hit}
    if _is_secret(context, prepared):
        answer = {"by_ac": _by_ac(prepared), "note": _secrecy_note(prepared)}
    if prepared.victim and (given_a_hit := found.wounds):
        answer["knocks_back"] = found.knocks_back
        answer["fan"] = _landing_odds(context, prepared, prepared.victim, given_a_hit.distances)
        if not _is_secret(context, prepared):
            answer |= {"hp": given_a_hit.mean_hp, "knocks_out": given_a_hit.knocks_out}
    return answer


def take_aim(context: OpenContext, query: TakeAim) -> AttackPreview:
    """Returns an attack's preview.

    The odds are shown even out of turn, so that a player can plan.
    """
    prepared = prepare_attack(context, query)
    line = prepared.line
    barriers = damage.barriers(line.sight, context.fight.options)
    preview = AttackPreview(
        title=context.knowledge.text([line.named]),
        start=prepared.attacker.at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=(
            *unseen_terms(context, prepared.attacker, prepared.victim),
            *cover_sources(context, line.sight),
            *(Term(name, f"barrier, −{takes} damage") for name, takes in barriers),
        ),
        fields=_fields(prepared),
        why_not=context.refusal_reason(declare, Attack(**provided_fields(query))),
    )
    if not context.allows(require_possible, prepared):
        return preview
    return _with_odds(context, preview, prepared)


def _fields(prepared: PreparedAttack) -> tuple[Field, ...]:
    attack, fields = prepared.attack, []
    if prepared.victim:
        specials = [
            Choice(key, label)
            for key, label in attack_log.SPECIALS.items()
            if key != "grapple" or not prepared.weapon.ranged
        ]
        choices = (Choice(None, "None"), *specials)
        fields.append(Field("special", "Special Attack", attack.special, choices))
        if attack.special == "weak_spot":
            fields.append(Field("called", "Which spot", attack.called))
        if prepared.weapon.physical:
            fields.append(Field("fling", "Fling (half damage)", attack.fling))
    edges = (Choice(0, "Even"), Choice(1, "Advantage"), Choice(-1, "Disadvantage"))
    fields.append(Field("advantage", "Situation", attack.advantage, edges))
    return (*fields, Field("modifier", "Other modifier", attack.modifier))


def _terms(context: OpenContext, prepared: PreparedAttack) -> tuple[Term, ...]:
    weapon = prepared.weapon
    cost, _ = attack_cost(context, prepared.attacker, weapon)
    title = f"{weapon.title} {weapon.formula}{', flinging' if prepared.attack.fling else ''}"
    terms = [Term(title, f"{cost} PR"), Term("Base chance", str(weapon.base))]
    terms += [Term(label, f"{amount:+}") for label, amount in prepared.modifiers]
    terms += [
        Term(label, "advantage" if amount > 0 else "disadvantage")
        for label, amount in prepared.edges
    ]
    known = prepared.ac[1:] if _is_secret(context, prepared) else prepared.ac
    terms += [Term(label, f"{-amount:+}" if amount else "0") for label, amount in known]
    if not _is_secret(context, prepared):
        terms.append(Term("Needs", attack_log.target_number_text(prepared.to_hit)))
    return tuple(terms)


def _with_odds(
    context: OpenContext, preview: AttackPreview, prepared: PreparedAttack
) -> AttackPreview:
    preview, chances = replace(preview, terms=_terms(context, prepared)), []
    is_secret, found = _is_secret(context, prepared), AttackEstimate(context, prepared)
    if is_secret:
        rungs = (Term(str(ac), percent(chance)) for ac, chance in _by_ac(prepared).items())
        preview = replace(preview, ladder=(Term("AC", "hit"), *rungs), note=_secrecy_note(prepared))
    else:
        preview = replace(preview, to_hit=percent(found.hit))
    victim = prepared.victim
    if not victim or not (given_a_hit := found.wounds):
        return preview
    if not is_secret:
        if prepared.attack.special:
            chances.append(Term("Special Attack", percent(odds.special_chance(context, prepared))))
        chances.append(Term("mean HP lost", f"{given_a_hit.mean_hp:.1f}"))
        chances.append(Term("to knock out", percent(given_a_hit.knocks_out)))
    if distances := given_a_hit.distances:
        chances.append(Term("to knock back", percent(found.knocks_back)))
        preview = replace(preview, fan=_landing_odds(context, prepared, victim, distances))
    return replace(preview, chances=tuple(chances))
