"""An attack is rolled: to hit, what it does, and the knockback that it sets off."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex, nearest_facing
from hexfall_rules.hero5 import endurance, telling
from hexfall_rules.hero5.attacks import areas, grabs, knockback, run_up, told
from hexfall_rules.hero5.attacks.aim import Shot, measured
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
    attack = task.attack
    if not (shots := _as_things_stand(scene, task)):
        return
    first, hits = shots[0], Hits(scene)
    is_kept = task.is_due and first.maneuver.effect == "cover"
    if attack.push and not is_kept and not endurance.try_push(scene, first.attacker, attack.push):
        shots = _as_things_stand(scene, replace(task, attack=replace(attack, push=0)))
    _commit(scene, task, first)

    if is_kept:
        hits.land(first)
    else:
        for shot in shots:
            landed = _activates(scene, shot) and _attempt(scene, task, shot, hits)
            _pay(scene, shot, is_last=shot is shots[-1] or not landed)
            if not landed:
                break
    for key, reaction in task.reactions.items():
        if reaction == "stumbled":
            scene.put(scene.tokens[key].given("prone"))
    hits.rebound(first, knocked_back=knockback.roll_for_all(scene, hits.blows))


def _as_things_stand(scene: HeroScene, task: Strike) -> list[Shot]:
    """An interruption, or the GM, may have changed things while the attack waited."""
    attacker, now = scene.tokens[task.attack.by], scene.scratch()
    now.forced = task.forced
    try:
        if not task.forced and (
            not attacker.conscious or (scene.fight.clock and attacker.has("stunned"))
        ):
            raise Refusal
        # Whoever dived clear is aimed at where they were.
        for key, at in task.dived_from.items():
            now.put(now.tokens[key], at=at)
        return shots_of(now, task.attack)
    except Refusal:
        scene.tell(attacker.named, "'s attack is no longer possible.")
        return []


def _commit(scene: HeroScene, task: Strike, shot: Shot) -> None:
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


def _activates(scene: HeroScene, shot: Shot) -> bool:
    if shot.power.activation is None:
        return True
    check = Needs(shot.power.activation).roll(scene.dice, "activation")
    why = [telling.skill(shot.attacker, "Activation Roll", check)]
    name = shot.attacker.named
    if check.succeeds:
        scene.tell(Secret((name,), f"{shot.power.title} activates."), why=why)
    else:
        scene.result.update(hit=False, knockback=None)
        scene.tell(name, "'s attack fails to go off.", tone="miss", why=why)
    return check.succeeds


def _pay(scene: HeroScene, shot: Shot, is_last: bool) -> None:
    """A miss costs as much as a hit. Each attack of a series pays for its STR."""
    attacker, power = scene.tokens[shot.attacker.id], shot.power
    if power.charges is not None:
        used = attacker.now.charges_used
        attacker = attacker.with_now(
            charges_used=used | {power.id: used.get(power.id, 0) + shot.shots}
        )
    strength = endurance.str_cost(attacker, scene.fight.options) * power.adds_str
    scene.put(attacker.with_spent(str_paid=True) if power.adds_str and is_last else attacker)
    endurance.spend(scene, attacker.id, shot.end + strength)


def _attempt(scene: HeroScene, task: Strike, shot: Shot, hits: Hits) -> bool:
    """One attack on one target. Says whether it hit."""
    victim, attacker = shot.victim, shot.attacker
    scene.result.update(
        {key: Secret((attacker.named,), v) for key, v in measured(shot.line).items()}
    )
    scene.result.update(hit=False, blocked=False, knockback=None)
    scene.result.setdefault("hits", 0)
    is_in_reach = bool(
        victim
        and shot.needs
        and not (shot.power.ranged or shot.power.area or shot.power.kind == "ego")
    )
    if victim and not shot.power.area and task.reactions.get(victim.id) == "dived":
        told.evaded(scene, shot, "Dived clear")
        return False
    if victim and is_in_reach and defenses.blocks(scene, victim.id, attacker, shot.ocv.value):
        scene.result["blocked"] = True
        told.evaded(scene, shot, "Blocked")
        return False

    count, check = _roll_to_hit(scene, shot)
    scene.result.update(hit=count > 0, hits=scene.result["hits"] + count)
    if shot.power.area:
        areas.burst(scene, shot, check, count, hits)
    elif not count:
        told.struck(scene, shot, ("Miss",), hit=False)
    elif on_hit := ON_HIT.get(shot.maneuver.effect):
        on_hit(scene, shot, hits)
    else:
        declared = bool(victim) and task.reactions.get(str(shot.attack.target)) == "rolls_with"
        rolled_with = bool(
            victim
            and is_in_reach
            and defenses.rolls_with(scene, victim.id, attacker, shot.ocv.value, declared)
        )
        for _ in range(count):
            hits.land(shot, rolled_with)
    if shot.maneuver.effect == "hurl":
        hits.bring_down_missile(shot)
    if count and victim and shot.maneuver.falls:
        hits.trip(shot, victim)
    return count > 0


def _roll_to_hit(scene: HeroScene, shot: Shot) -> tuple[int, Check | None]:
    """How many of the shots hit, and the last roll made."""
    if not shot.needs:
        scene.tell(shot.attacker.named, " uses ", told.title(shot), " on ", shot.line.named, ".")
        return 1, None
    checks = [
        shot.needs.roll(scene.dice, "to_hit")
        for _ in range(shot.shots if shot.maneuver.effect == "blaze" else 1)
    ]
    for check in checks:
        told.to_hit(scene, shot, check)
    check, attacker = checks[-1], (shot.attacker.named,)
    both = (*attacker, shot.victim.named) if shot.victim and not shot.power.area else attacker
    scene.result.update(
        needs=Secret(both, shot.needs.number),
        hits_dcv=Secret(attacker, shot.dcv.value + check.margin),
        roll=check.total,
    )
    if len(checks) > 1 or not check.succeeds:
        return sum(each.succeeds for each in checks), check
    return min(shot.shots, 1 + max(0, check.margin) // MARGIN_FOR_ANOTHER_HIT), check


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
