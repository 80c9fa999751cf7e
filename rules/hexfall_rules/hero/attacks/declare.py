"""Declares an attack, queues its prompts, and handles the maneuvers that are not rolled at once."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.targets import require_target
from hexfall_rules.hero.actions import defensive, deflection, find_weakness, powers
from hexfall_rules.hero.attacks import (
    adjusting,
    areas,
    escapes,
    guesses,
    linked,
    moving_attacks,
)
from hexfall_rules.hero.attacks.damage_classes import PUNCH
from hexfall_rules.hero.attacks.ongoing.watched_storeys import on_surface
from hexfall_rules.hero.attacks.to_hit import (
    PreparedAttack,
    line_to,
    maneuver_for,
    prepare_attack,
    targets_of,
)
from hexfall_rules.hero.clock import holding
from hexfall_rules.hero.clock.phase import require_awake, require_time, spend_time
from hexfall_rules.hero.combat_state import Haymaker
from hexfall_rules.hero.commands import Attack, AttackFields, DefenseFields, Escape, Fire
from hexfall_rules.hero.fight import (
    AttackTask,
    EndPhase,
    HeroContext,
    LandHaymaker,
    OfferAbort,
)
from hexfall_rules.hero.maneuver_rules import Effect, Threat
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental import unseen_minds
from hexfall_rules.hero.movement import moves
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.senses import placing
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import bonuses
from hexfall_rules.hero.usage import extra_time


def halves_for(attacker: Character, maneuver: Maneuver, power: Power | None) -> int:
    """Returns the half Phases that a maneuver needs. A moving attack may follow a full move."""
    if maneuver.moving:
        return 0
    used = power if isinstance(power, AttackPower) else PUNCH
    if maneuver.whole_phase and not bonuses.is_rapid(attacker, used, maneuver):
        return 2
    return max(0 if maneuver.full_move else 1, extra_time.halves_for(power))


def require_named(context: HeroContext, attack: AttackFields) -> None:
    """Refuses an attack that names anything that the seat cannot see."""
    if attack.unmet and not context.knowledge.is_gm:
        raise Refusal("Only the GM can say that a condition is not met.")
    if attack.no_side_effect and not context.knowledge.is_gm:
        raise Refusal("Only the GM can waive a Side Effect.")
    for target in attack.named_targets:
        require_target(context, target)
    if attack.to:
        context.on_map(attack.to)


def require_phase(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> None:
    linked.require_usable_alone(context, attack)
    # A martial maneuver's name is part of the sheet, and the log repeats what the GM overrules.
    action = "An attack" if maneuver.is_default or maneuver.martial else maneuver.title
    attacker = context.tokens[attack.by]
    halves = halves_for(attacker, maneuver, attacker.power(attack.power or ""))
    require_time(context, attacker, halves, action)


def aimed(context: HeroContext, attack: areas.A, maneuver: Maneuver) -> areas.A:
    """Returns the attack with its real target."""
    return guesses.at_anyone_in_view(context, areas.point_area(context, attack, maneuver), maneuver)


def prepare_attacks(context: HeroContext, attack: AttackFields) -> list[PreparedAttack]:
    targets = targets_of(attack, maneuver_for(context, attack))
    return [prepare_attack(context, attack, line_to(context, attack, target)) for target in targets]


def declare(context: HeroContext, attack: Attack) -> None:
    require_named(context, attack)
    if attack.mind is not None:
        unseen_minds.declare(context, attack)
        return
    if placement := placing.as_placement(context, attack):
        powers.use_power(context, placement)
        return
    for talent in find_weakness.weakness_powers(context.tokens[attack.by]):
        if talent.id == attack.power:
            find_weakness.find_weakness(context, attack, talent)
            return
    named = context.tokens[attack.by].maneuver(attack.maneuver)
    if named and named.rule.escapes:
        escapes.escape(context, Escape(attack.by, named.id, push=attack.push))
        return
    maneuver = maneuver_for(context, attack)
    attack = aimed(context, attack, maneuver)
    require_phase(context, attack, maneuver)
    if not moving_attacks.approach(context, attack, maneuver):
        return
    series = prepare_attacks(context, attack)
    adjusting.require_named_power(context, series[0])
    linked.require_together(context, series[0])
    if rest := moving_attacks.remaining_move(attack, maneuver):
        # A run that cannot be finished is refused now.
        moves.make_move(context.trial(), rest)
    answers, attack = _in_token_order(context, attack.aborts), replace(attack, aborts=())

    # Outside combat there is no next Segment for a Haymaker to wait for.
    is_at_once = maneuver.rule.winds_up and not context.fight.clock
    power = series[0].power
    delay = (
        0 if maneuver.rule.only_aims else extra_time.delay_for(context, series[0].attacker, power)
    )
    if delay:
        if maneuver.effect in DEFERRED_EFFECTS or maneuver.rule.keeps_hit:
            raise Refusal(f"{maneuver.title} cannot be made with a power that takes Extra Time.")
        extra_time.begin(context, attack, power, delay)
        if maneuver.dcv or maneuver.half_dcv:
            context.put(context.tokens[attack.by].using(maneuver))
    elif maneuver.effect in DEFERRED_EFFECTS and not is_at_once:
        halves = halves_for(series[0].attacker, maneuver, power)
        context.put(spend_time(context, attack.by, halves).using(maneuver))
        DEFERRED_EFFECTS[maneuver.effect](context, series[0], attack)
        context.push_tasks(EndPhase(attack.by))
    else:
        context.push_tasks(AttackTask(attack, context.forced))
        answers = _queue_prompts(context, series, answers)
    _abort_all(context, answers)


def _queue_prompts(
    context: HeroContext, series: list[PreparedAttack], answers: list[DefenseFields]
) -> list[DefenseFields]:
    """Queues the prompts to interrupt and to abort, and returns the aborts to make at once.

    The other aborts wait, since an interruption may stop the attack.
    """
    if series[0].power.modifiers.invisible:  # a prompt would show who is attacking
        return answers
    answered = {answer.by: answer for answer in answers}
    holders = [p for p in holding.interrupters(context, series[0].attacker) if p.by not in answered]
    offers = abort_offers(context, series)
    if context.forced or not any(holding.offer_interrupt(context, prompt) for prompt in holders):
        context.push_tasks(*holders, *(offer for offer in offers if offer.by not in answered))
        return answers
    _abort_all(context.trial(), answers)  # so that an abort which is not allowed is refused now
    offers = [replace(offer, answer=answered.pop(offer.by, None)) for offer in offers]
    context.push_tasks(*holders, *offers)
    return list(answered.values())


def _abort_all(context: HeroContext, answers: list[DefenseFields]) -> None:
    for answer in answers:
        defensive.abort_to(context, answer)


def _in_token_order(
    context: HeroContext, answers: tuple[DefenseFields, ...]
) -> list[DefenseFields]:
    """Sorts the defenses in token order, which is the order in which their dice are rolled."""
    return sorted(
        answers, key=lambda each: list(context.tokens).index(context.controlled(each.by).id)
    )


def abort_offers(
    context: HeroContext, series: list[PreparedAttack], only: str | None = None
) -> list[OfferAbort]:
    """Returns an abort prompt for everybody whom the attack threatens.

    With `only`, an area tests just that character.
    """
    first = series[0]
    is_no_threat = first.power.aims_with_ecv or first.power.is_helpful
    if is_no_threat or first.maneuver.rule.targets_entangle or not first.target_number:
        return []
    threat: Threat
    if first.power.area:
        threat = "area"
        victims = [
            c
            for prepared in series
            for c, _ in areas.characters_caught(context, prepared, areas.aimed_at(prepared), only)
        ]
    else:
        threat = "ranged" if first.power.ranged else "hand_to_hand"
        victims = [
            prepared.victim
            for prepared in series
            if prepared.victim and not prepared.passes_through
        ]
    keys = dict.fromkeys(victim.id for victim in victims if victim.id != first.attacker.id)
    offers = [OfferAbort(key, first.attacker.id, threat) for key in keys]
    guards = {c.id: c for each in series for c in deflection.possible_guards(context, each)}
    return offers + [
        OfferAbort(k, first.attacker.id, "at_an_ally") for k in guards if k not in keys
    ]


def _start_haymaker(context: HeroContext, prepared: PreparedAttack, attack: Attack) -> None:
    clock = context.fight.clock
    assert clock
    haymaker = Haymaker(attack, clock.moment + 1, prepared.victim.at if prepared.victim else None)
    attacker = context.put(context.tokens[attack.by].with_now(haymaker=haymaker))
    when = f", for the end of Segment {clock.next_segment}."
    context.log(attacker.named, " winds up a Haymaker at ", prepared.line.named, when)


def land_haymaker(context: HeroContext, task: LandHaymaker) -> None:
    attacker = context.tokens[task.by]
    if not (haymaker := attacker.now.haymaker):
        return
    context.put(attacker.with_now(haymaker=None))
    positions = (each.at for each in context.tokens.values() if each.id == haymaker.attack.target)
    if next(positions, None) != haymaker.target_at:
        context.log(attacker.named, "'s Haymaker fails: the target has moved.", tone="miss")
        return
    context.push_tasks(AttackTask(haymaker.attack, phase_already_spent=True))
    if context.allows(prepare_attacks, haymaker.attack):
        context.push_tasks(*abort_offers(context, prepare_attacks(context, haymaker.attack)))


def _set(context: HeroContext, prepared: PreparedAttack, attack: Attack) -> None:
    if isinstance(attack.target, Hex):
        raise Refusal("A Set is on one target, not on a hex.")
    attacker = context.put(context.tokens[attack.by].with_now(set_on=attack.target))
    context.log(attacker.named, " Sets, taking careful aim at ", prepared.line.named, ".")


def _suppress(context: HeroContext, prepared: PreparedAttack, attack: Attack) -> None:
    fire = replace(attack, target=areas.aimed_at(prepared))
    fire = on_surface(context.board, fire, prepared.line.height)
    attacker = context.put(context.tokens[attack.by].with_now(suppressing=fire))
    context.log(attacker.named, " lays down Suppression Fire.")


DEFERRED_EFFECTS: dict[Effect, Callable[[HeroContext, PreparedAttack, Attack], None]] = {
    "haymaker": _start_haymaker,
    "set": _set,
    "suppress": _suppress,
}


def fire(context: HeroContext, command: Fire) -> None:
    """Applies the hit that the Cover maneuver held. It takes no time, and needs no Phase."""
    attacker = context.tokens[command.by]
    require_awake(context, attacker)
    if not (kept := attacker.now.covering):
        raise Refusal(attacker.named, " has nobody Covered.")
    if isinstance(kept.target, str) and not context.knowledge.sees(kept.target):
        raise Refusal("The target is gone.")
    prepare_attacks(context, kept)
    context.put(attacker.with_now(covering=None))
    context.log(attacker.named, " takes the Covered shot.", tone="hit")
    context.push_tasks(AttackTask(kept, context.forced, phase_already_spent=True))
