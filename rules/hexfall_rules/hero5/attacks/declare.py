"""Declaring an attack. Those that are not rolled at once end here; the rest wait for answers."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks import areas, grabs, guesses, run_up
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to, maneuver_for, targets_of
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.clock.phase import require_awake, require_time, spend_time
from hexfall_rules.hero5.commands import Attack, Attacking, Defending, Escape, Fire
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.fight import EndPhase, HeroScene, LandHaymaker, OfferAbort, Strike, Threat
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.state import Haymaker
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import require_target


def halves_for(maneuver: Maneuver) -> int:
    """The attacks on the move may end a full move."""
    if maneuver.moving:
        return 0
    return 2 if maneuver.whole_phase else 1


def require_named(scene: HeroScene, attack: Attacking) -> None:
    """Everything that the seat names must be something that it can see."""
    for target in attack.marks:
        require_target(scene, target)
    if attack.to:
        scene.on_map(attack.to)


def require_phase(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> None:
    # A martial maneuver's name is part of the sheet, and the log repeats what the GM overrules.
    deed = "An attack" if maneuver.id == "strike" or maneuver.martial else maneuver.title
    require_time(scene, scene.tokens[attack.by], halves_for(maneuver), deed)


def aimed(scene: HeroScene, attack: areas.A, maneuver: Maneuver) -> areas.A:
    """The attack with the target that it is really made at."""
    return guesses.at_anyone_in_view(scene, areas.pointed(scene, attack, maneuver), maneuver)


def shots_of(scene: HeroScene, attack: Attacking) -> list[Shot]:
    targets = targets_of(attack, maneuver_for(scene, attack))
    return [aim(scene, attack, line_to(scene, attack, target)) for target in targets]


def declare(scene: HeroScene, attack: Attack) -> None:
    require_named(scene, attack)
    named = scene.tokens[attack.by].maneuver(attack.maneuver)
    if named and named.effect == "escape":
        grabs.escape(scene, Escape(attack.by, named.id, push=attack.push))
        return
    maneuver = maneuver_for(scene, attack)
    attack = aimed(scene, attack, maneuver)
    require_phase(scene, attack, maneuver)
    if not run_up.approach(scene, attack, maneuver):
        return
    shots = shots_of(scene, attack)
    if rest := run_up.onward(attack, maneuver):
        moves.go(scene.trial(), rest)  # so that a run which cannot be finished is refused now
    answers, attack = _in_token_order(scene, attack.aborts), replace(attack, aborts=())

    # Outside combat there is no next Segment for a Haymaker to wait for.
    is_at_once = maneuver.effect == "haymaker" and not scene.fight.clock
    if maneuver.effect in LATER and not is_at_once:
        scene.put(spend_time(scene, attack.by, halves_for(maneuver)).using(maneuver))
        LATER[maneuver.effect](scene, shots[0], attack)
        scene.do_next(EndPhase(attack.by))
    else:
        scene.do_next(Strike(attack, scene.forced))
        answers = _queue_prompts(scene, shots, answers)
    _abort_all(scene, answers)


def _queue_prompts(
    scene: HeroScene, shots: list[Shot], answers: list[Defending]
) -> list[Defending]:
    """Gives the aborts to make at once. Others wait, as an interruption may stop the attack."""
    answered = {answer.by: answer for answer in answers}
    holders = [p for p in holding.interrupters(scene, shots[0].attacker) if p.by not in answered]
    offers = abort_offers(scene, shots)
    if scene.forced or not any(holding.offer_interrupt(scene, prompt) for prompt in holders):
        scene.do_next(*holders, *(offer for offer in offers if offer.by not in answered))
        return answers
    _abort_all(scene.trial(), answers)  # so that an abort which is not allowed is refused now
    offers = [replace(offer, answer=answered.pop(offer.by, None)) for offer in offers]
    scene.do_next(*holders, *offers)
    return list(answered.values())


def _abort_all(scene: HeroScene, answers: list[Defending]) -> None:
    for answer in answers:
        defenses.abort_to(scene, answer)


def _in_token_order(scene: HeroScene, answers: tuple[Defending, ...]) -> list[Defending]:
    """That is the order in which their dice are rolled."""
    return sorted(answers, key=lambda each: list(scene.tokens).index(scene.controlled(each.by).id))


def abort_offers(scene: HeroScene, shots: list[Shot]) -> list[OfferAbort]:
    """A chance to abort, for everybody whom the attack threatens."""
    first = shots[0]
    if first.power.kind in ("ego", "aid") or first.maneuver.effect == "free" or not first.needs:
        return []
    threat: Threat
    if first.power.area:
        threat = "area"
        victims = [c for shot in shots for c, _ in areas.caught(scene, shot, areas.aimed_at(shot))]
    else:
        threat = "ranged" if first.power.ranged else "hand_to_hand"
        victims = [shot.victim for shot in shots if shot.victim]
    keys = dict.fromkeys(victim.id for victim in victims if victim.id != first.attacker.id)
    return [OfferAbort(key, first.attacker.id, threat) for key in keys]


def _wind_up(scene: HeroScene, shot: Shot, attack: Attack) -> None:
    clock = scene.fight.clock
    assert clock
    haymaker = Haymaker(attack, clock.moment + 1, shot.victim.at if shot.victim else None)
    attacker = scene.put(scene.tokens[attack.by].with_now(haymaker=haymaker))
    when = f", for the end of Segment {clock.next_segment}."
    scene.tell(attacker.named, " winds up a Haymaker at ", shot.line.named, when)


def land_haymaker(scene: HeroScene, task: LandHaymaker) -> None:
    attacker = scene.tokens[task.by]
    if not (haymaker := attacker.now.haymaker):
        return
    scene.put(attacker.with_now(haymaker=None))
    places = (each.at for each in scene.tokens.values() if each.id == haymaker.attack.target)
    if next(places, None) != haymaker.target_at:
        scene.tell(attacker.named, "'s Haymaker fails: the target has moved.", tone="miss")
        return
    scene.do_next(Strike(haymaker.attack, is_due=True))
    if scene.allows(shots_of, haymaker.attack):
        scene.do_next(*abort_offers(scene, shots_of(scene, haymaker.attack)))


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
    if isinstance(kept.target, str) and not scene.knowledge.sees(kept.target):
        raise Refusal("The target is gone.")
    shots_of(scene, kept)
    scene.put(attacker.with_now(covering=None))
    scene.tell(attacker.named, " takes the Covered shot.", tone="hit")
    scene.do_next(Strike(kept, scene.forced, is_due=True))
