"""An attack, from its declaration to the knockback that it sets off."""

from collections.abc import Iterable

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.hexes import ORIGIN, nearest_facing
from hexfall_rules.hero5 import actions, damage, health, knockback, telling
from hexfall_rules.hero5.aim import Shot, aim, line_to, measured
from hexfall_rules.hero5.commands import Attack
from hexfall_rules.hero5.damage import Damage, Defense, Rolled
from hexfall_rules.hero5.obstacles import wear
from hexfall_rules.hero5.phase import act, require_time
from hexfall_rules.hero5.rolls import Check, roll_skill
from hexfall_rules.hero5.state import Character, EndPhase, HeroScene, OfferAbort, Strike
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.targets import require_target


def declare(scene: HeroScene, attack: Attack) -> None:
    require_target(scene, attack.target)
    require_time(scene, scene.tokens[attack.by], 1, "An attack")
    shot = aim(scene, attack, line_to(scene, attack))
    for answer in attack.aborts:
        actions.abort_to_dodge(scene, scene.controlled(answer.by))
    scene.do_next(Strike(attack))
    if shot.victim and not attack.aborts:
        scene.do_next(OfferAbort(attack.by, attack.target))


def strike(scene: HeroScene, task: Strike) -> None:
    attack = task.attack
    try:
        shot = aim(scene, attack, line_to(scene, attack))
        attacker = act(scene, attack.by, 1, "An attack")
    except Refusal:
        # The GM changed something while the attack waited. The attacker keeps the Phase.
        scene.tell(scene.tokens[attack.by].named, "'s attack is no longer possible.")
        return
    if shot.victim and (line := shot.victim.at.minus(attacker.at)) != ORIGIN:
        scene.put(attacker, facing=nearest_facing(line))
    scene.do_next(EndPhase(attack.by))

    to_hit = roll_skill(scene.dice, "to_hit", shot.needs())
    _report(scene, shot, to_hit)
    if to_hit.succeeds:
        _land(scene, shot, damage.roll(scene.dice, "damage", shot.blow.formula, shot.blow.kind))
    else:
        telling.struck(scene, shot, ("Miss",), hit=False)
    health.spend_end(scene, attack.by, shot.blow.end)


def past_barriers(rolled: Damage, barriers: Iterable[Crossing]) -> tuple[Damage | None, int]:
    """What gets through, if anything, and how many of the barriers it breaks."""
    broken = 0
    for barrier in barriers:
        if rolled.body <= barrier.toughness:
            return None, broken
        rolled, broken = rolled.less(barrier.toughness), broken + 1
    return rolled, broken


def defense_against(shot: Shot, victim: Character) -> Defense:
    return Defense.of(victim.sheet, shot.blow.kind, shot.blow.vs, was_out=victim.knocked_out)


def _land(scene: HeroScene, shot: Shot, rolled: Rolled) -> None:
    scene.result.update(dice=str(rolled.formula), rolled=rolled.damage.as_result())
    barriers, target = shot.line.sight.barriers, shot.line.target
    passing, broken = past_barriers(rolled.damage, barriers)
    for barrier in barriers[:broken]:
        scene.update(board=scene.board.worn_at(barrier, 0))
        telling.barrier_broken(scene, barrier)
    taken = Damage(0, 0)
    if passing is None:
        telling.barrier_held(scene, shot, rolled, barriers[broken])
    elif isinstance(target, Character):
        defense = defense_against(shot, target)
        taken = defense.against(passing)
        telling.wounded(scene, shot, target, rolled, passing, defense)
        health.injure(scene, target.id, taken)
        knockback.roll_for(scene, shot, target, passing.body)
    else:
        worn = wear(scene, target, passing.body)
        taken = Damage(0, worn.lost)
        scene.result["broke"] = worn.broke
        telling.battered(scene, shot, rolled, worn)
    about = (shot.victim.named,) if shot.victim else ()
    scene.result["taken"] = Secret(about, taken.as_result())


def _report(scene: HeroScene, shot: Shot, to_hit: Check) -> None:
    attacker = (shot.attacker.named,)
    both = (*attacker, shot.victim.named) if shot.victim else attacker
    scene.result.update(
        {key: Secret(attacker, value) for key, value in measured(shot.line).items()},
        needs=Secret(both, to_hit.needs),
        hits_dcv=Secret(attacker, 11 + shot.ocv - to_hit.total),
        roll=to_hit.total,
        hit=to_hit.succeeds,
        knockback=None,
    )
    telling.to_hit(scene, shot, to_hit)
