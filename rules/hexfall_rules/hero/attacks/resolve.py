"""Resolves an attack: the roll to hit, its effect, and its knockback."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex, nearest_facing
from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.hero.actions import defensive, deflection
from hexfall_rules.hero.attacks import (
    aftermath,
    areas,
    attack_log,
    automatic,
    escapes,
    grabs,
    guesses,
    linked,
    moving_attacks,
    shoves,
)
from hexfall_rules.hero.attacks.declare import halves_for, prepare_attacks
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.ongoing import continuous, triggers
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, range_and_cover
from hexfall_rules.hero.clock.phase import spend_time
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import AttackTask, EndPhase, FinishMove, HeroContext
from hexfall_rules.hero.knockback import knockback_rolls
from hexfall_rules.hero.maneuver_rules import Effect
from hexfall_rules.hero.rolls import RollResult, TargetNumber
from hexfall_rules.hero.senses.concealment import after_attacking, concealing
from hexfall_rules.hero.talents import coordination
from hexfall_rules.hero.usage import endurance, power_use
from hexfall_rules.hero.usage.bought_end import OWN

MARGIN_FOR_ANOTHER_HIT = 2


def resolve_attack(context: HeroContext, task: AttackTask) -> None:
    attacker, result_before = context.tokens[task.attack.by], context.result.copy()
    if series := as_things_stand(context, task):
        with concealing(context, attacker, series[0].power):
            _resolve(context, task, series)
    elif task.is_given_up:
        context.log(attacker.named, " has given up the attack.")
    else:
        context.log(attacker.named, "'s attack is no longer possible.")
    for key, reaction in task.reactions.items():
        if reaction == "stumbled":
            defensive.end_dive(context, key)
    if not context.knowledge.sees(attacker.id):  # a player's step can set off a hidden attack
        context.result = result_before


def as_things_stand(context: HeroContext, task: AttackTask) -> list[PreparedAttack]:
    """Prepares the attack again, since an interruption or the GM may have changed things."""
    attacker, now = context.tokens[task.attack.by], context.scratch()
    is_stopped = attacker.helpless if context.fight.clock else not attacker.conscious
    if task.is_given_up or (is_stopped and not task.forced):
        return []
    now.forced = task.forced
    for key, at in task.dived_from.items():  # whoever dived clear is aimed at where they were
        altitude = task.altitudes_before_dive.get(key, now.tokens[key].altitude)
        relocate(now, now.tokens[key], at, altitude, "placed")
    try:
        return prepare_attacks(now, task.attack)
    except Refusal:
        return []


def _resolve(context: HeroContext, task: AttackTask, series: list[PreparedAttack]) -> None:
    attack, hits = task.attack, Hits(context)
    is_covered_shot = task.phase_already_spent and series[0].maneuver.rule.keeps_hit
    if (
        attack.push
        and not is_covered_shot
        and not endurance.try_push(context, attack.by, attack.push)
    ):
        attack = replace(attack, push=0)
        series = as_things_stand(context, replace(task, attack=attack))
    _commit(context, task, series[0])
    power_use.log_modifiers(context, series[0].attacker, series[0].power)
    hits.is_coordinated = coordination.roll_to_coordinate(context, attack)
    context.result.pop("victims", None)
    context.result.update(
        {"hit": False, "hits": 0, "blocked": False, "deflected": False, "knockback": None}
    )

    linked_attacks = linked.linked_attacks(context, series[0])
    if is_covered_shot and series[0].passes_through:
        attack_log.evaded(context, series[0], "Desolid")
        made = series
    elif is_covered_shot:
        context.result.update({"hit": True, "hits": 1})
        hits.land(series[0])
        continuous.begin(context, series[0])
        made = series
    else:
        made = _until_a_miss(context, task, series, hits)
    if context.tokens[attack.by].now.covering != attack:  # a kept hit is paid for when it is fired
        _pay(context, series[0], len(made))
        for each in linked_attacks:
            _pay(context, each, len(made))
    hits.report_victims(series)
    knocked_back = knockback_rolls.roll_for_all(context, hits.knockback_rolls)
    aftermath.rebound(context, series[0], hits, knocked_back)


def _commit(context: HeroContext, task: AttackTask, prepared: PreparedAttack) -> None:
    """Spends the attacker's Phase, applies the maneuver's DCV and turns them to face the target."""
    attack, attacker = task.attack, context.tokens[task.attack.by]
    if not task.phase_already_spent:
        attacker = spend_time(
            context, attack.by, halves_for(attacker, prepared.maneuver, prepared.power)
        )
        context.push_tasks(EndPhase(attack.by))
        if rest := moving_attacks.remaining_move(attack, prepared.maneuver):
            context.push_tasks(FinishMove(rest))
        is_from_afar = prepared.power.own_strength is not None and prepared.maneuver.rule.holds
        if (prepared.maneuver.dcv or prepared.maneuver.half_dcv) and not is_from_afar:
            attacker = attacker.using(prepared.maneuver)
    if attacker.now.set_on != attack.target:
        attacker = attacker.with_now(set_on=None)
    line = Hex.containing(prepared.line.point).minus(attacker.at)
    turns = line != ORIGIN and not prepared.power.modifiers.invisible
    attacker = after_attacking(attacker, prepared.power)
    context.put(attacker, facing=nearest_facing(line) if turns else attacker.facing)


def _until_a_miss(
    context: HeroContext, task: AttackTask, series: list[PreparedAttack], hits: Hits
) -> list[PreparedAttack]:
    """Makes attacks until one misses, and returns those made.

    Only a series, such as a Sweep, has several.
    """
    for index, prepared in enumerate(series):
        if not (_activates(context, prepared) and _attempt(context, task, prepared, hits)):
            return series[: index + 1]
    return series


def _activates(context: HeroContext, prepared: PreparedAttack) -> bool:
    if prepared.is_sustained:
        return True
    return power_use.roll_to_work(context, prepared.attacker.id, prepared.power, "attack")


def _attempt(context: HeroContext, task: AttackTask, prepared: PreparedAttack, hits: Hits) -> bool:
    """Makes one attack on one target, and returns whether it hit."""
    _report_range_and_cover(context, prepared)
    if prepared.power.modifiers.trigger:
        triggers.set_trigger(context, prepared)
        return True
    if prepared.is_guess:
        # Any Block comes after the roll, or a miss would show that somebody is there.
        found = guesses.roll(context, prepared, task.forced)
        if found and _is_evaded(context, task, found[0], hits):
            return False
        prepared, check = found or (prepared, None)
        count = _hits_by(prepared, check) if check else 0
    elif _is_evaded(context, task, prepared, hits):
        return False
    else:
        count, check = _roll_to_hit(context, prepared)
    if prepared.passes_through:
        count = 0
    context.result["hits"] += count
    context.result["hit"] = context.result["hits"] > 0
    linked_attacks = linked.linked_attacks(context, prepared)
    if prepared.power.area:
        areas.resolve_area(context, prepared, check, count, hits)
    elif count:
        _take_effect(context, task, prepared, count, hits)
    else:
        attack_log.struck(context, prepared, ("Miss",), hit=False)
    for each in linked_attacks:
        _land_linked(context, each, count, hits)
    if count or prepared.power.area:
        continuous.begin(context, prepared, context.result.get("centre"))
    if count:
        automatic.damage_shields(context, prepared)
    if prepared.maneuver.rule.throws_thing:
        aftermath.land_thrown_object(context, prepared, hits.last)
    return count > 0


def _land_linked(context: HeroContext, prepared: PreparedAttack, count: int, hits: Hits) -> None:
    """Applies a linked attack, which hits as often as the power that it is linked to."""
    drifted_to = context.result.get("centre")
    if prepared.power.area and (count or drifted_to) and _activates(context, prepared):
        areas.burst(context, prepared, drifted_to or areas.aimed_at(prepared), count, hits)
        continuous.begin(context, prepared, drifted_to)
    elif not prepared.power.area and count and _activates(context, prepared):
        for _ in range(0 if prepared.passes_through else count):
            hits.land(prepared)
            continuous.begin(context, prepared)


def _report_range_and_cover(context: HeroContext, prepared: PreparedAttack) -> None:
    measured = range_and_cover(prepared.line, context.fight.edition)
    about = (prepared.attacker.named,)
    context.result["range"] = Secret(about, measured["range"])
    context.result["range_mod"] = Secret(about, measured["range_mod"])
    context.result["cover"] = Secret(about, measured["cover"])
    context.result["cover_mod"] = Secret(about, measured["cover_mod"])


def _is_evaded(
    context: HeroContext, task: AttackTask, prepared: PreparedAttack, hits: Hits
) -> bool:
    """Whether a Dive for Cover, a Block or a deflection stops the attack before it is rolled."""
    if not (victim := prepared.sole_victim):
        return False
    if task.reactions.get(victim.id) == "dived":
        attack_log.evaded(context, prepared, "Dived clear")
        return True
    ocv = prepared.ocv.value
    can_block = victim.blocking and prepared.can_be_blocked_by(victim.blocking)
    if can_block and defensive.blocks(context, victim.id, prepared.attacker, ocv):
        context.result["blocked"] = True
        attack_log.evaded(context, prepared, "Blocked")
        _reflect(context, prepared, victim.id, hits)
        return True
    if deflector := deflection.deflects(context, prepared):
        context.result["deflected"] = True
        attack_log.struck(context, prepared, ("Deflected",), hit=False)
        _reflect(context, prepared, deflector, hits)
        return True
    return False


def _reflect(context: HeroContext, prepared: PreparedAttack, reflector: str, hits: Hits) -> None:
    if deflection.reflects(context, reflector, prepared):
        for each in (prepared, *linked.linked_attacks(context, prepared)):
            automatic.reflect(context, each, reflector, hits)


def _roll_to_hit(context: HeroContext, prepared: PreparedAttack) -> tuple[int, RollResult | None]:
    """Returns how many of the shots hit, and the last roll made."""
    if not prepared.target_number:
        attack_log.unopposed(context, prepared)
        return 1, None
    if prepared.maneuver.rule.is_wild:
        checks = [_roll(context, prepared, prepared.target_number) for _ in range(prepared.shots)]
        return sum(check.succeeds for check in checks), checks[-1]
    check = _roll(context, prepared, prepared.target_number)
    return _hits_by(prepared, check), check


def _hits_by(prepared: PreparedAttack, check: RollResult) -> int:
    if not check.succeeds:
        return 0
    return min(prepared.shots, 1 + max(0, check.margin) // MARGIN_FOR_ANOTHER_HIT)


def _roll(
    context: HeroContext, prepared: PreparedAttack, target_number: TargetNumber
) -> RollResult:
    check = target_number.roll(context.dice, "to_hit")
    attack_log.to_hit(context, prepared, check)
    return check


def _take_effect(
    context: HeroContext, task: AttackTask, prepared: PreparedAttack, count: int, hits: Hits
) -> None:
    victim, rolled_with = prepared.victim, False
    if on_hit := ON_HIT.get(prepared.maneuver.effect):
        on_hit(context, prepared, hits)
    else:
        if victim and prepared.can_be_parried:
            declared = task.reactions.get(victim.id) == "rolls_with"
            ocv = prepared.ocv.value
            rolled_with = defensive.rolls_with(context, victim.id, prepared.attacker, ocv, declared)
        for _ in range(count):
            hits.land(prepared, rolled_with)
    if victim and prepared.maneuver.falls:
        aftermath.knock_prone(context, prepared, victim)


def _pay(context: HeroContext, prepared: PreparedAttack, attacks: int) -> None:
    """Pays for the attacks, whether they hit or missed.

    Each attack of a series pays for its STR.
    """
    attacker = context.tokens[prepared.attacker.id]
    power, options = prepared.power, context.fight.options
    str_end = 0
    if power.adds_str:
        bill = endurance.str_bill(attacker.despite(prepared.attack.unmet), options)
        context.put(attacker.with_spent(str_paid=True))
        endurance.draw_from_reserves(context, attacker.id, bill, attacks)
        str_end = attacks * bill[OWN]
    uses = 0 if prepared.is_sustained else attacks * prepared.shots
    power_use.pay(context, attacker.id, power, uses, prepared.attack.push, str_end)


def _keep_hit(context: HeroContext, prepared: PreparedAttack, _: Hits) -> None:
    assert isinstance(prepared.attack, Attack)
    attacker = context.put(context.tokens[prepared.attacker.id].with_now(covering=prepared.attack))
    context.log(attacker.named, " has ", prepared.line.named, " Covered, and can fire at any time.")


# What a hit does, where that is not just its damage.
ON_HIT: dict[Effect, Callable[[HeroContext, PreparedAttack, Hits], None]] = {
    "cover": _keep_hit,
    "grab": grabs.grab,
    "disarm": grabs.disarm,
    "throw": grabs.throw,
    "shove": shoves.shove,
    "trip": shoves.trip,
    "free": escapes.break_entangle,
}
