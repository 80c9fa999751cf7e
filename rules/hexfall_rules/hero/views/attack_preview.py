"""Previews an attack on a target. The fight that it is given has no GM secrets in it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from hexfall_rules.board.features import display_name
from hexfall_rules.engine import guesses, knockback
from hexfall_rules.engine.commands import Measure
from hexfall_rules.engine.events import Refusal, WalkEvent
from hexfall_rules.engine.lights import unseen_terms
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.engine.view_helpers import cover_sources, percent
from hexfall_rules.engine.views import AttackPreview, LandingOdds, Pick, Term
from hexfall_rules.hero.attacks import (
    adjusting,
    areas,
    attack_log,
    grabs,
    linked,
    moving_attacks,
    odds,
    selective,
    shoves,
)
from hexfall_rules.hero.attacks.barriers import barriers_to
from hexfall_rules.hero.attacks.damage_classes import power_for
from hexfall_rules.hero.attacks.declare import aimed, prepare_attacks, require_named, require_phase
from hexfall_rules.hero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.hero.attacks.hits import negated
from hexfall_rules.hero.attacks.obstacles import as_met_by
from hexfall_rules.hero.attacks.to_hit import (
    PreparedAttack,
    line_to,
    maneuver_for,
    prepare_attack,
    range_and_cover,
)
from hexfall_rules.hero.combat_values import CV
from hexfall_rules.hero.commands import AskOdds, AttackFields, TakeAim
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.knockback import collisions
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental import level_odds
from hexfall_rules.hero.movement import costs, moves
from hexfall_rules.hero.powers.adjustment import EffectRollAttack
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack
from hexfall_rules.hero.powers.effects.find_weakness import FindWeakness
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.results import Measured, OddsAnswer
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.senses import placing
from hexfall_rules.hero.senses.perception import perceived
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import combat_values_of
from hexfall_rules.hero.views import (
    adjustment_preview,
    affect_preview,
    sense_views,
    weakness_preview,
)
from hexfall_rules.hero.views.attack_menu import attack_fields, leading_fields
from hexfall_rules.hero.views.buttons import throw_to
from hexfall_rules.hero.views.power_use_views import aim_terms

SECRET_SHEET = "Secret sheet: odds are by DCV, and knockback is before any resistance."
SECRET_DCV = "Secret sheet: odds are by DCV."


def measure(context: HeroContext, query: Measure) -> Measured:
    target = context.thing(query.target) or context.token(query.target)
    viewer = context.token(query.by)
    line = line_of_fire(context.board, viewer, target)
    measured = cast(Measured, range_and_cover(line, context.fight.edition))
    if isinstance(target, Character) and context.knowledge.knows_sheet(viewer.id):
        measured["perceived"] = perceived(context.fight, viewer, target, line.sight.cover >= 100)
    return measured


def _is_secret(context: HeroContext, prepared: PreparedAttack) -> bool:
    return bool(prepared.victim and not context.knowledge.knows_sheet(prepared.victim.id))


def _depends_on_secret_dcv(context: HeroContext, prepared: PreparedAttack) -> bool:
    is_rolled_at_one = bool(prepared.target_number and prepared.sole_victim)
    is_against_dcv = is_rolled_at_one and not prepared.maneuver.rule.is_wild
    return prepared.is_guess or (is_against_dcv and _is_secret(context, prepared))


def _secrecy_note(prepared: PreparedAttack) -> str:
    if prepared.is_guess:
        return guesses.NOTE
    return SECRET_SHEET if prepared.power.knocks_back else SECRET_DCV


def ask_odds(context: HeroContext, query: AskOdds) -> OddsAnswer:
    require_named(context, query)
    if placement := placing.as_placement(context, query):
        return sense_views.placement_odds(context, placement)
    found = estimate(context, query)
    context, prepared = found.context, found.prepared
    answer: OddsAnswer = {"hit": found.hit}
    if _depends_on_secret_dcv(context, prepared):
        answer = {"by_dcv": _by_dcv(context, prepared), "note": _secrecy_note(prepared)}
    if isinstance(prepared.power, MentalPower):
        return answer | level_odds.answer(context, prepared, prepared.power)
    if not ((victim := prepared.victim) and found.is_wounding):
        return answer
    answer["knocks_back"] = found.knocks_back
    answer["fan"] = _landing_odds(context, prepared, victim, found.distances)
    if _is_secret(context, prepared):
        answer["note"] = SECRET_SHEET
    else:
        answer.update({"stun": found.wounds.mean_stun, "stuns": found.wounds.stuns})
    return answer


def _by_dcv(context: HeroContext, prepared: PreparedAttack) -> dict[int, float]:
    """Returns the chance to hit each DCV near an even chance."""
    ocv = prepared.ocv.value
    dcvs = range(max(0, ocv - 3), max(0, ocv - 3) + 6)
    numbers = {dcv: TargetNumber.to_hit(ocv, dcv, context.fight.options) for dcv in dcvs}
    return {
        dcv: odds.to_hit(context, prepared._replace(target_number=numbers[dcv])) for dcv in dcvs
    }


def _landing_odds(
    context: HeroContext, prepared: PreparedAttack, victim: Character, distances: dict[int, float]
) -> LandingOdds:
    after = context.scratch()
    for barrier in barriers_to(prepared, prepared.line.sight.barriers):
        after.update(board=after.board.with_damage_at(barrier, 0))
    attacker = prepared.attacker
    toward = prepared.toward or knockback.knockback_direction(context, attacker, victim, None)
    return knockback.landing_odds(
        after, collisions.launch(after, KnockbackTask(victim.id, 0, toward)), distances
    )


def take_aim(context: HeroContext, query: TakeAim) -> AttackPreview:
    """Returns an attack's preview.

    The odds are shown even out of turn, so that a player can plan.
    """
    require_named(context, query)
    if placement := placing.as_placement(context, query):
        return sense_views.preview_placement(context, placement)
    if isinstance(talent := context.tokens[query.by].sheet.power(query.power or ""), FindWeakness):
        return weakness_preview.preview(context, query, talent)
    maneuver = maneuver_for(context, query)
    query = aimed(context, query, maneuver)
    why_not = context.refusal_reason(require_phase, query, maneuver)
    why_not = why_not or context.refusal_reason(_run, query, maneuver)
    there = context.trial()
    there.forced = True
    with suppress(Refusal):  # `why_not` has it
        _run(there, query, maneuver)
    there.forced = False
    line = line_to(there, query, query.target)
    leading = tuple(leading_fields(context, query, maneuver))
    power = power_for(context, query, maneuver)
    preview = AttackPreview(
        title=context.knowledge.text([line.named]),
        verb="Set the Trigger" if power.modifiers.trigger else power.verb,
        start=there.tokens[query.by].at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=(
            *unseen_terms(there, there.tokens[query.by], line.target),
            *_in_the_way(context, line, power.defense),
        ),
        run=tuple(
            at for event in there.events if isinstance(event, WalkEvent) for at in event.path
        ),
        fields=(*leading, *attack_fields(context, query, maneuver)),
        fields_in_view=len(leading) or 1,
        pick=_pick(maneuver, context.tokens[query.by].sheet.power(query.power or "")),
        why_not=why_not,
    )
    try:
        prepared = prepare_attack(there, query, line)
        adjusting.require_named_power(there, prepared)
        linked.require_together(there, prepared)
        series = prepare_attacks(there, query) if maneuver.rule.is_series else [prepared]
    except Refusal as refusal:
        return replace(preview, why_not=why_not or context.knowledge.text(refusal.parts))
    return _with_effects(there, _with_to_hit(there, preview, series), prepared)


def _pick(maneuver: Maneuver, power: Power | None) -> Pick | None:
    """Returns what else the attacker can click on for this maneuver."""
    if maneuver.moving:
        return (
            Pick("to", "Click where the run should end.", "hex")
            if maneuver.moving == "by"
            else None
        )
    if maneuver.rule.is_series:
        return Pick("also", "Click each further target.", "token", many=True)
    if maneuver.rule.covers_hexes or (power and power.modifiers.further_hexes):
        return Pick("hexes", "Click each further hex to cover.", "hex", many=True)
    if maneuver.rule.steps_out:
        return Pick("to", "Click a hex to step out to another.", "hex")
    return None


def _run(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> None:
    """Moves the attacker to where the attack is made, and leaves the whole run in the events."""
    moving_attacks.approach(context, attack, maneuver)
    if rest := moving_attacks.remaining_move(attack, maneuver):
        moves.make_move(onward := context.scratch(), rest)
        context.events += onward.events


def _in_the_way(context: HeroContext, line: LineOfFire[Character], vs: str) -> Iterator[Term]:
    yield from cover_sources(context, line.sight)
    for barrier in (as_met_by(each, vs) for each in line.sight.barriers):
        yield Term(display_name(barrier.thing), f"barrier, −{barrier.toughness} damage")


def _cv_terms(name: str, value: CV) -> Iterator[Term]:
    yield Term(f"{name} {value.base[0]}", str(value.base[1]))
    yield from (Term(label, f"{amount:+}") for label, amount in value.modifiers)
    if value.limit:
        yield Term(value.limit[0], f"sets {name} to 0" if value.zeroed_by else f"halves {name}")
    if value.modifiers or value.limit:
        yield Term(name, str(value.value))


def _with_to_hit(
    context: HeroContext, preview: AttackPreview, series: list[PreparedAttack]
) -> AttackPreview:
    prepared, rule = series[0], series[0].maneuver.rule
    title, found = prepared.title, AttackEstimate(context, prepared)
    if found.rolls_its_dice:
        title += f" {prepared.dice.text}"
    cost = attack_log.cost_text(prepared, prepared.attacker.at_phase_start(), context.fight.options)
    terms = [Term(title, "" if rule.only_aims else cost)]
    for each in linked.linked_attacks(context, prepared):
        cost = attack_log.cost_text(each, each.attacker.at_phase_start(), context.fight.options)
        terms.append(Term(f"with {each.title} {each.dice.text}", cost))
    terms += aim_terms(context, prepared.attack, prepared.power)
    if prepared.victim and (halvings := prepared.attacker.weaknesses_found_in(prepared.victim)):
        terms.append(Term("Find Weakness", f"defense ÷ {2**halvings}"))
    written = context.fight.edition.distance
    for later in series[1:]:
        name = context.knowledge.text([later.line.named])
        terms.append(Term(f"then {name}", f"{written(later.line.range)} · OCV {later.ocv.value}"))
    if prepared.maneuver.moving:
        velocity = costs.velocity(prepared.attacker, context.fight.edition)
        terms.append(Term("Velocity", context.fight.edition.length(velocity)))
    if not prepared.target_number or rule.only_aims or rule.covers_hexes:
        return replace(preview, terms=tuple(terms))
    own, theirs = combat_values_of(context.fight.edition, prepared.power)
    terms += (
        Term(label, percent(chance))
        for label, chance in odds.preliminary_chances(context, prepared).items()
    )
    terms += _cv_terms(own, prepared.ocv)
    if _depends_on_secret_dcv(context, prepared):
        by_dcv = _by_dcv(context, prepared)
        rungs = (Term(str(dcv), percent(chance)) for dcv, chance in by_dcv.items())
        ladder = (Term(theirs, "hit"), *rungs)
        return replace(preview, terms=tuple(terms), ladder=ladder, note=_secrecy_note(prepared))
    if not rule.is_wild:
        terms += _cv_terms(theirs, prepared.dcv)
    terms.append(Term("Needs", str(prepared.target_number)))
    return replace(preview, terms=tuple(terms), to_hit=percent(found.hit))


def _with_effects(
    context: HeroContext, preview: AttackPreview, prepared: PreparedAttack
) -> AttackPreview:
    """Adds what a hit would do, and where, to a preview."""
    rule, victim, centre = prepared.maneuver.rule, prepared.victim, areas.aimed_at(prepared)
    if isinstance(power := prepared.power, MentalPower) and odds.has_odds(prepared):
        note = level_odds.SECRET_SHEET if preview.note or power.area else ""
        preview = replace(preview, chances=level_odds.terms(context, prepared, power), note=note)
    found = AttackEstimate(context, prepared)
    is_at_somebody = (victim or power.area) and found.rolls_its_dice
    if isinstance(power, NonDamagingAttack) and is_at_somebody and odds.has_odds(prepared):
        preview = replace(preview, chances=affect_preview.chances(context, prepared, power))
    if rule.covers_hexes:
        return replace(preview, area=(centre, *prepared.attack.hexes))
    if prepared.power.area:
        caught = tuple(
            character.id for character, _ in areas.characters_caught(context, prepared, centre)
        )
        area = tuple(areas.place_area(context, prepared, centre).hexes())
        if prepared.power.modifiers.selective and not preview.pick:
            spare = Pick("spare", "Click anybody whom the area should spare.", "token", many=True)
            preview = replace(preview, pick=spare)
        each = (*preview.chances, *_chances_in_area(context, prepared, caught))
        return replace(preview, title=prepared.title, area=area, caught=caught, chances=each)
    if prepared.power.modifiers.trigger:
        return replace(preview, title=prepared.title, area=(centre,))
    if victim and rule.shoves_target:
        _, *path = shoves.launch(context, prepared, victim).fly(0).path
        far = Term("shoved back", context.fight.edition.distance(len(path)))
        return replace(preview, area=tuple(path), chances=(far,))
    if victim and rule.throws_target:
        task = grabs.throw_of(prepared, victim)
        landing = knockback.landing_odds(context, collisions.launch(context, task), {task.hexes: 1})
        return replace(preview, fan=landing, pick=throw_to(context, prepared.attacker, victim))
    if victim and isinstance(prepared.power, EffectRollAttack):
        return replace(preview, chances=adjustment_preview.chances(context, prepared, victim))
    if not (victim and found.is_wounding) or not odds.has_odds(prepared):
        return preview
    chances, fan = [], None
    if not _is_secret(context, prepared):
        wounds = found.wounds
        if (left := negated(context, prepared).dice).negated:
            chances.append(Term("after Negation", str(left.formula)))
        chances.append(Term("mean STUN", f"{wounds.mean_stun:.1f}"))
        chances.append(Term("to Stun", percent(wounds.stuns)))
        chances.append(Term("to knock out", percent(wounds.knocks_out)))
    if distances := found.distances:
        chances.append(Term("to knock back", percent(found.knocks_back)))
        fan = _landing_odds(context, prepared, victim, distances)
    return replace(preview, chances=tuple(chances), fan=fan)


def _chances_in_area(
    context: HeroContext, prepared: PreparedAttack, caught: tuple[str, ...]
) -> Iterator[Term]:
    """Yields the chance to hit each known target, if the area rolls against each."""
    for key in filter(context.knowledge.knows_sheet, caught):
        if needs := selective.target_number(context, prepared, context.tokens[key]):
            name = context.knowledge.text([context.tokens[key].named])
            yield Term(f"to hit {name}", percent(needs.chance))
