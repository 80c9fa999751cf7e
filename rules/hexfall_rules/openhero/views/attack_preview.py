"""Previews an attack on a target. The fight that it is given has no GM secrets in it."""

from msgspec.structs import replace

from hexfall_rules.engine import guesses, knockback
from hexfall_rules.engine.commands import Measure, provided_fields
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.engine.view_helpers import cover_sources, percent
from hexfall_rules.engine.views import AttackPreview, Choice, Field, LandingOdds, Term
from hexfall_rules.openhero.attacks import attack_log, damage, odds
from hexfall_rules.openhero.attacks.declare import attack_cost, declare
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


def _is_secret(context: OpenContext, shot: PreparedAttack) -> bool:
    if shot.victim:
        return not context.knowledge.knows_sheet(shot.victim.id)
    return shot.guessed is not None


def _secrecy_note(shot: PreparedAttack) -> str:
    return SECRET_SHEET if shot.victim else guesses.NOTE


def _by_ac(shot: PreparedAttack) -> dict[int, float]:
    """Returns the chance to hit each AC. A target with a secret sheet counts as AC 0 here."""
    return {ac: shot.to_hit._replace(number=shot.to_hit.number - ac).chance for ac in LADDER}


def _landing_odds(
    context: OpenContext, shot: PreparedAttack, victim: Character, distances: dict[int, float]
) -> LandingOdds:
    toward = knockback.knockback_direction(context, shot.attacker, victim, shot.attack.toward)
    return knockback.landing_odds(
        context, knockback.launch(context, KnockbackTask(victim.id, 0, toward)), distances
    )


def ask_odds(context: OpenContext, query: AskOdds) -> OddsAnswer:
    shot = prepare_attack(context, query)
    require_possible(context, shot)
    answer: OddsAnswer = {"hit": shot.to_hit.chance}
    if _is_secret(context, shot):
        answer = {"by_ac": _by_ac(shot), "note": _secrecy_note(shot)}
    if shot.victim and (given_a_hit := odds.hit_odds(context, shot, shot.victim)):
        answer["knocks_back"] = sum(given_a_hit.distances.values())
        answer["fan"] = _landing_odds(context, shot, shot.victim, given_a_hit.distances)
        if not _is_secret(context, shot):
            answer |= {"hp": given_a_hit.mean_hp, "knocks_out": given_a_hit.knocks_out}
    return answer


def take_aim(context: OpenContext, query: TakeAim) -> AttackPreview:
    """Returns an attack's preview.

    The odds are shown even out of turn, so that a player can plan.
    """
    shot = prepare_attack(context, query)
    line = shot.line
    barriers = damage.barriers(line.sight, context.fight.options)
    seen = AttackPreview(
        title=context.knowledge.text([line.named]),
        start=shot.attacker.at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=(
            *cover_sources(context, line.sight),
            *(Term(name, f"barrier, −{takes} damage") for name, takes in barriers),
        ),
        fields=_fields(shot),
        why_not=context.refusal_reason(declare, Attack(**provided_fields(query))),
    )
    return _with_odds(context, seen, shot) if context.allows(require_possible, shot) else seen


def _fields(shot: PreparedAttack) -> tuple[Field, ...]:
    attack, fields = shot.attack, []
    if shot.victim:
        specials = [
            Choice(key, label)
            for key, label in attack_log.SPECIALS.items()
            if key != "grapple" or not shot.weapon.ranged
        ]
        choices = (Choice(None, "None"), *specials)
        fields.append(Field("special", "Special Attack", attack.special, choices))
        if attack.special == "weak_spot":
            fields.append(Field("called", "Which spot", attack.called))
        if shot.weapon.physical:
            fields.append(Field("fling", "Fling (half damage)", attack.fling))
    edges = (Choice(0, "Even"), Choice(1, "Advantage"), Choice(-1, "Disadvantage"))
    fields.append(Field("advantage", "Situation", attack.advantage, edges))
    return (*fields, Field("modifier", "Other modifier", attack.modifier))


def _terms(context: OpenContext, shot: PreparedAttack) -> tuple[Term, ...]:
    weapon = shot.weapon
    cost, _ = attack_cost(context, shot.attacker, weapon)
    title = f"{weapon.title} {weapon.formula}{', flinging' if shot.attack.fling else ''}"
    terms = [Term(title, f"{cost} PR"), Term("Base chance", str(weapon.base))]
    terms += [Term(label, f"{amount:+}") for label, amount in shot.modifiers]
    terms += [
        Term(label, "advantage" if amount > 0 else "disadvantage") for label, amount in shot.edges
    ]
    known = shot.ac[1:] if _is_secret(context, shot) else shot.ac
    terms += [Term(label, f"{-amount:+}" if amount else "0") for label, amount in known]
    if not _is_secret(context, shot):
        terms.append(Term("Needs", attack_log.target_number_text(shot.to_hit)))
    return tuple(terms)


def _with_odds(context: OpenContext, seen: AttackPreview, shot: PreparedAttack) -> AttackPreview:
    seen, chances = replace(seen, terms=_terms(context, shot)), []
    is_secret = _is_secret(context, shot)
    if is_secret:
        rungs = (Term(str(ac), percent(chance)) for ac, chance in _by_ac(shot).items())
        seen = replace(seen, ladder=(Term("AC", "hit"), *rungs), note=_secrecy_note(shot))
    else:
        seen = replace(seen, to_hit=percent(shot.to_hit.chance))
    if not shot.victim or not (given_a_hit := odds.hit_odds(context, shot, shot.victim)):
        return seen
    if not is_secret:
        if shot.attack.special:
            chances.append(Term("Special Attack", percent(odds.special_chance(context, shot))))
        chances.append(Term("mean HP lost", f"{given_a_hit.mean_hp:.1f}"))
        chances.append(Term("to knock out", percent(given_a_hit.knocks_out)))
    if distances := given_a_hit.distances:
        chances.append(Term("to knock back", percent(sum(distances.values()))))
        seen = replace(seen, fan=_landing_odds(context, shot, shot.victim, distances))
    return replace(seen, chances=tuple(chances))
