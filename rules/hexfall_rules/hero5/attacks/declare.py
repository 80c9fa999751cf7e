"""Declaring an attack. Those that are not rolled at once end here; the rest wait for answers."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks import areas, run_up
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to, maneuver_for, targets_of
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.clock.phase import require_awake, require_time, spend_time
from hexfall_rules.hero5.commands import Attack, Attacking, Fire
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.fight import EndPhase, HeroScene, LandHaymaker, OfferAbort, Strike
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.state import Haymaker
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import require_target


def halves_for(maneuver: Maneuver) -> int:
    """The attacks on the move may end a full move."""
    return 0 if maneuver.moving else 2 if maneuver.whole_phase else 1


def require_named(scene: HeroScene, attack: Attacking) -> None:
    """Everything that the seat names must be something that it can see."""
    for target in (attack.target, *attack.also, *attack.hexes, *filter(None, [attack.to])):
        require_target(scene, target)


def require_phase(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> None:
    deed = "An attack" if maneuver.id == "strike" else maneuver.title
    require_time(scene, scene.tokens[attack.by], halves_for(maneuver), deed)


def shots_of(scene: HeroScene, attack: Attacking) -> list[Shot]:
    targets = targets_of(attack, maneuver_for(scene, attack))
    return [aim(scene, attack, line_to(scene, attack, target)) for target in targets]


def declare(scene: HeroScene, attack: Attack) -> None:
    require_named(scene, attack)
    maneuver = maneuver_for(scene, attack)
    require_phase(scene, attack, maneuver)
    if not run_up.approach(scene, attack, maneuver):
        return
    shots = shots_of(scene, attack)
    if rest := run_up.onward(attack, maneuver):
        moves.go(scene.trial(), rest)
    later = LATER.get(maneuver.effect)
    if later and (scene.fight.clock or maneuver.effect != "haymaker"):
        scene.put(spend_time(scene, attack.by, halves_for(maneuver)).using(maneuver))
        later(scene, shots[0], replace(attack, aborts=()))
        scene.do_next(EndPhase(attack.by))
    else:
        scene.do_next(Strike(replace(attack, aborts=()), scene.forced))
        if not attack.aborts:
            scene.do_next(*holding.interrupters(scene, shots[0].attacker), *_offers(scene, shots))
    order = list(scene.tokens)
    for answer in sorted(attack.aborts, key=lambda each: order.index(scene.controlled(each.by).id)):
        defenses.abort_to(scene, answer)


def _offers(scene: HeroScene, shots: list[Shot]) -> list[OfferAbort]:
    shot = shots[0]
    if shot.power.kind in ("ego", "aid") or not shot.needs:
        return []
    against: Literal["area", "ranged", "hand_to_hand"]
    if shot.power.area:
        against, targets = (
            "area",
            [c.id for each in shots for c, _ in areas.caught(scene, each, areas.aimed_at(each))],
        )
    else:
        against, targets = (
            "ranged" if shot.power.ranged else "hand_to_hand",
            [each.victim.id for each in shots if each.victim],
        )
    return [
        OfferAbort(key, shot.attacker.id, against)
        for key in dict.fromkeys(targets)
        if key != shot.attacker.id
    ]


def _wind_up(scene: HeroScene, shot: Shot, attack: Attack) -> None:
    lands = (scene.fight.moment or 0) + 1
    haymaker = Haymaker(attack, lands, shot.victim.at if shot.victim else None)
    attacker = scene.put(scene.tokens[attack.by].with_now(haymaker=haymaker))
    segment = (lands - 1) % 12 + 1
    scene.tell(
        attacker.named,
        " winds up a Haymaker at ",
        shot.line.named,
        f", for the end of Segment {segment}.",
    )


def land_haymaker(scene: HeroScene, task: LandHaymaker) -> None:
    attacker = scene.tokens[task.by]
    if not (haymaker := attacker.now.haymaker):
        return
    scene.put(attacker.with_now(haymaker=None))
    target = scene.tokens.get(str(haymaker.attack.target))
    if haymaker.target_at and (not target or target.at != haymaker.target_at):
        scene.tell(attacker.named, "'s Haymaker fails: the target has moved.", tone="miss")
        return
    scene.do_next(Strike(haymaker.attack, is_due=True))
    if scene.allows(shots_of, haymaker.attack):
        scene.do_next(*_offers(scene, shots_of(scene, haymaker.attack)))


def _set(scene: HeroScene, shot: Shot, attack: Attack) -> None:
    if isinstance(attack.target, Hex):
        raise Refusal("A Set is on one target, not on a hex.")
    attacker = scene.put(scene.tokens[attack.by].with_now(set_on=attack.target))
    scene.tell(attacker.named, " Sets, taking careful aim at ", shot.line.named, ".")


def _suppress(scene: HeroScene, shot: Shot, attack: Attack) -> None:
    fire = replace(attack, target=areas.aimed_at(shot))
    attacker = scene.put(scene.tokens[attack.by].with_now(suppressing=fire))
    scene.tell(attacker.named, " lays down Suppression Fire.")


LATER: dict[str, Callable[[HeroScene, Shot, Attack], None]] = {
    "haymaker": _wind_up,
    "set": _set,
    "suppress": _suppress,
}


def fire(scene: HeroScene, command: Fire) -> None:
    """It takes no time, and needs no Phase."""
    attacker = scene.tokens[command.by]
    require_awake(scene, attacker)
    if not (kept := attacker.now.covering):
        raise Refusal(attacker.named, " has nobody Covered.")
    shots_of(scene, kept)
    scene.put(attacker.with_now(covering=None))
    scene.do_next(Strike(kept, scene.forced, is_due=True))
