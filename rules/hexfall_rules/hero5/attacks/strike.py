"""An attack is rolled: to hit, what it does, and the knockback that it sets off."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex, nearest_facing
from hexfall_rules.hero5 import endurance, telling
from hexfall_rules.hero5.attacks import aftermath, areas, grabs, guesses, knockback, run_up, told
from hexfall_rules.hero5.attacks.aim import Shot, end_for, measured
from hexfall_rules.hero5.attacks.declare import halves_for, shots_of
from hexfall_rules.hero5.attacks.hits import Hits
from hexfall_rules.hero5.clock.phase import spend_time
from hexfall_rules.hero5.commands import Attack
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.fight import EndPhase, HeroScene, RunOn, Strike
from hexfall_rules.hero5.rolls import Check, Needs
from hexfall_rules.play.events import Refusal, Secret

MARGIN_FOR_ANOTHER_HIT = 2


def strike(scene: HeroScene, task: Strike) -> None:
    attacker, result_before = scene.tokens[task.attack.by], dict(scene.result)
    if shots := as_things_stand(scene, task):
        _resolve(scene, task, shots)
    elif task.is_given_up:
        scene.tell(attacker.named, " has given up the attack.")
    else:
        scene.tell(attacker.named, "'s attack is no longer possible.")
    for key, reaction in task.reactions.items():
        if reaction == "stumbled":
            defenses.end_dive(scene, key)
    if not scene.knowledge.sees(attacker.id):  # a player's step can set off a hidden attack
        scene.result = result_before


def as_things_stand(scene: HeroScene, task: Strike) -> list[Shot]:
    """An interruption, or the GM, may have changed things while the attack waited."""
    attacker, now = scene.tokens[task.attack.by], scene.scratch()
    is_stopped = attacker.helpless if scene.fight.clock else not attacker.conscious
    if task.is_given_up or (is_stopped and not task.forced):
        return []
    now.forced = task.forced
    for key, at in task.dived_from.items():  # whoever dived clear is aimed at where they were
        now.put(now.tokens[key], at=at)
    try:
        return shots_of(now, task.attack)
    except Refusal:
        return []


def _resolve(scene: HeroScene, task: Strike, shots: list[Shot]) -> None:
    attack, hits = task.attack, Hits(scene)
    is_covered_shot = task.is_due and shots[0].maneuver.effect == "cover"
    if (
        attack.push
        and not is_covered_shot
        and not endurance.try_push(scene, attack.by, attack.push)
    ):
        attack = replace(attack, push=0)
        shots = as_things_stand(scene, replace(task, attack=attack))
    _commit(scene, task, shots[0])
    scene.result.pop("victims", None)
    scene.result.update(hit=False, hits=0, blocked=False, knockback=None)

    if is_covered_shot:
        scene.result.update(hit=True, hits=1)
        hits.land(shots[0])
        made = shots
    else:
        made = _until_a_miss(scene, task, shots, hits)
    if scene.tokens[attack.by].now.covering != attack:  # a kept hit is paid for when it is fired
        _pay(scene, shots[0], len(made))
    hits.report_victims(shots)
    knocked_back = knockback.roll_for_all(scene, hits.knocks)
    aftermath.rebound(scene, shots[0], hits, knocked_back)


def _commit(scene: HeroScene, task: Strike, shot: Shot) -> None:
    """Hit or miss, the attacker spends the Phase, takes the maneuver's DCV and turns to face."""
    attack, attacker = task.attack, scene.tokens[task.attack.by]
    if not task.is_due:
        attacker = spend_time(scene, attack.by, halves_for(shot.maneuver))
        scene.do_next(EndPhase(attack.by))
        if rest := run_up.onward(attack, shot.maneuver):
            scene.do_next(RunOn(rest))
        if shot.maneuver.dcv or shot.maneuver.half_dcv:
            attacker = attacker.using(shot.maneuver)
    if attacker.now.set_on != attack.target:
        attacker = attacker.with_now(set_on=None)
    line = Hex.containing(shot.line.point).minus(attacker.at)
    scene.put(attacker, facing=attacker.facing if line == ORIGIN else nearest_facing(line))


def _until_a_miss(scene: HeroScene, task: Strike, shots: list[Shot], hits: Hits) -> list[Shot]:
    """The attacks that were made. Only a Sweep or Rapid Fire has more than one."""
    for index, shot in enumerate(shots):
        if not (_activates(scene, shot) and _attempt(scene, task, shot, hits)):
            return shots[: index + 1]
    return shots


def _activates(scene: HeroScene, shot: Shot) -> bool:
    if shot.power.activation is None:
        return True
    check = Needs(shot.power.activation).roll(scene.dice, "activation")
    why = [telling.skill(shot.attacker, "Activation Roll", check)]
    name = shot.attacker.named
    if check.succeeds:
        scene.tell(Secret((name,), f"{shot.power.title} activates."), why=why)
    else:
        scene.tell(name, "'s attack fails to go off.", tone="miss", why=why)
    return check.succeeds


def _attempt(scene: HeroScene, task: Strike, shot: Shot, hits: Hits) -> bool:
    """One attack on one target. Says whether it hit."""
    for key, value in measured(shot.line).items():
        scene.result[key] = Secret((shot.attacker.named,), value)
    if shot.is_guess:
        # Any Block comes after the roll, or a miss would show that somebody is there.
        found = guesses.roll(scene, shot, task.forced)
        if found and _is_evaded(scene, task, found[0]):
            return False
        shot, check = found or (shot, None)
        count = _hits_by(shot, check) if check else 0
    elif _is_evaded(scene, task, shot):
        return False
    else:
        count, check = _roll_to_hit(scene, shot)
    scene.result["hits"] += count
    scene.result["hit"] = scene.result["hits"] > 0
    if shot.power.area:
        areas.burst(scene, shot, check, count, hits)
    elif count:
        _take_effect(scene, task, shot, count, hits)
    else:
        told.struck(scene, shot, ("Miss",), hit=False)
    if shot.maneuver.effect == "hurl":
        aftermath.bring_down_missile(scene, shot, hits.last)
    return count > 0


def _is_evaded(scene: HeroScene, task: Strike, shot: Shot) -> bool:
    """A Dive for Cover or a Block leaves nothing to roll against."""
    if not (victim := shot.sole_victim):
        return False
    if task.reactions.get(victim.id) == "dived":
        told.evaded(scene, shot, "Dived clear")
        return True
    if shot.can_be_parried and defenses.blocks(scene, victim.id, shot.attacker, shot.ocv.value):
        scene.result["blocked"] = True
        told.evaded(scene, shot, "Blocked")
        return True
    return False


def _roll_to_hit(scene: HeroScene, shot: Shot) -> tuple[int, Check | None]:
    """How many of the shots hit, and the last roll made."""
    if not shot.needs:
        told.unopposed(scene, shot)
        return 1, None
    if shot.maneuver.effect == "blaze":
        checks = [_roll(scene, shot, shot.needs) for _ in range(shot.shots)]
        return sum(check.succeeds for check in checks), checks[-1]
    check = _roll(scene, shot, shot.needs)
    return _hits_by(shot, check), check


def _hits_by(shot: Shot, check: Check) -> int:
    if not check.succeeds:
        return 0
    return min(shot.shots, 1 + max(0, check.margin) // MARGIN_FOR_ANOTHER_HIT)


def _roll(scene: HeroScene, shot: Shot, needs: Needs) -> Check:
    check = needs.roll(scene.dice, "to_hit")
    told.to_hit(scene, shot, check)
    return check


def _take_effect(scene: HeroScene, task: Strike, shot: Shot, count: int, hits: Hits) -> None:
    victim, rolled_with = shot.victim, False
    if on_hit := ON_HIT.get(shot.maneuver.effect):
        on_hit(scene, shot, hits)
    else:
        if victim and shot.can_be_parried:
            declared = task.reactions.get(victim.id) == "rolls_with"
            ocv = shot.ocv.value
            rolled_with = defenses.rolls_with(scene, victim.id, shot.attacker, ocv, declared)
        for _ in range(count):
            hits.land(shot, rolled_with)
    if victim and shot.maneuver.falls:
        aftermath.trip(scene, shot, victim)


def _pay(scene: HeroScene, shot: Shot, attacks: int) -> None:
    """A miss costs as much as a hit. Each attack of a series pays for its STR."""
    attacker, power, options = scene.tokens[shot.attacker.id], shot.power, scene.fight.options
    each = end_for(shot, attacker, options)
    if power.adds_str:
        attacker = attacker.with_spent(str_paid=True)
    if power.charges is not None:
        used = attacker.now.charges_used.get(power.id, 0) + attacks * shot.shots
        attacker = attacker.with_now(charges_used=attacker.now.charges_used | {power.id: used})
    scene.put(attacker)
    pushed = endurance.push_cost(shot.attack.push, options)
    endurance.spend(scene, attacker.id, attacks * each + pushed)


def _keep_hit(scene: HeroScene, shot: Shot, _: Hits) -> None:
    assert isinstance(shot.attack, Attack)
    attacker = scene.put(scene.tokens[shot.attacker.id].with_now(covering=shot.attack))
    scene.tell(attacker.named, " has ", shot.line.named, " Covered, and can fire at any time.")


# What a hit does, where that is not just its damage.
ON_HIT: dict[str, Callable[[HeroScene, Shot, Hits], None]] = {
    "cover": _keep_hit,
    "grab": grabs.grab,
    "disarm": grabs.disarm,
    "throw": grabs.throw,
    "free": grabs.break_entangle,
}
