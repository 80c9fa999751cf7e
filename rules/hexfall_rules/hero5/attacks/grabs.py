"""STR against STR: Grabs and what follows from them, Disarms, and getting out of an Entangle."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN, Hex, distance
from hexfall_rules.hero5 import damage, endurance, telling
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to
from hexfall_rules.hero5.attacks.blow import A_CLASS, throwing_range
from hexfall_rules.hero5.attacks.hits import Hits
from hexfall_rules.hero5.clock.holding import take_prompt
from hexfall_rules.hero5.clock.phase import act
from hexfall_rules.hero5.commands import Attack, Escape, FollowUp, Release
from hexfall_rules.hero5.damage import Rolled
from hexfall_rules.hero5.fight import EndPhase, HeroScene, Hurl, OfferFollowUp, Strike
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving.moves import velocity
from hexfall_rules.hero5.state import Character, Grip
from hexfall_rules.play.events import Reason, Refusal
from hexfall_rules.play.reading import word


def strength_with(character: Character, maneuver: Maneuver, push: int) -> int:
    extra = A_CLASS * character.sheet.extra_dc * maneuver.martial
    speed = velocity(character) // maneuver.velocity if maneuver.moving and maneuver.velocity else 0
    return character.sheet.strength + maneuver.strength + extra + speed + push


def _strain(scene: HeroScene, strengths: dict[str, int]) -> tuple[dict[str, int], list[Reason]]:
    """Each rolls STR dice, in the order of the tokens, and counts the BODY."""
    bodies, why = {}, []
    for key, character in scene.tokens.items():
        if key in strengths:
            rolled = damage.roll(
                scene, "strength", Formula.normal(strengths[key] * character.conscious)
            )
            bodies[key] = rolled.count_of_body
            text = f": STR {strengths[key]} rolls {bodies[key]} BODY"
            why.append(Reason((character.named, text), rolled.faces, (character.named,)))
    return bodies, why


def grab(scene: HeroScene, shot: Shot, hits: Hits) -> None:
    assert shot.victim
    victim = scene.tokens[shot.victim.id]
    if victim.intangible:
        scene.tell(victim.named, " is Desolid, and cannot be held.")
        return
    if held := scene.fight.held_by(shot.attacker.id):
        scene.put(held.with_now(grip=None))
    grip = Grip(shot.attacker.id, strength_with(shot.attacker, shot.maneuver, shot.attack.push))
    scene.put(victim.with_now(grip=grip))
    scene.put(scene.tokens[grip.by].given("grabbing"))
    scene.tell(victim.named, " is Grabbed.", tone="condition")
    if shot.maneuver.dice:
        hits.land(shot)
    else:
        scene.do_next(OfferFollowUp(grip.by, victim.id))


def offer_follow_up(scene: HeroScene, task: OfferFollowUp) -> bool:
    grabber = scene.tokens[task.by]
    return scene.prompts and grabber.conscious and not grabber.has("stunned")


def follow_up(scene: HeroScene, command: FollowUp) -> None:
    if not (prompt := take_prompt(scene, OfferFollowUp, command.by)):
        raise Refusal(scene.tokens[command.by].named, " has not just Grabbed anybody.")
    attack = Attack(
        command.by, prompt.target, maneuver=command.deed, to=command.to and scene.on_map(command.to)
    )
    aim(scene, attack, line_to(scene, attack, attack.target))
    scene.do_next(Strike(attack, is_due=True))


def throw_of(shot: Shot, victim: Character) -> Hurl:
    """It flies like knockback, with an impact of at most the STR dice."""
    dice, to = shot.blow.formula.dice, shot.attack.to
    is_aimed = to is not None and to.minus(victim.at) != ORIGIN
    far = min(victim.at.steps_to(to) if to and is_aimed else dice, throwing_range(shot.attacker))
    toward = to if to and is_aimed else shot.toward or "down"
    impact = min(far, dice) if isinstance(toward, Hex) else dice
    return Hurl(
        victim.id,
        impact,
        toward,
        skip=(shot.attacker.id,),
        was_out=victim.knocked_out,
        carry=max(0, far - impact),
    )


def throw(scene: HeroScene, shot: Shot, _: Hits) -> None:
    assert shot.victim
    scene.put(scene.tokens[shot.victim.id].with_now(grip=None))
    scene.do_next(throw_of(shot, shot.victim))


def release(scene: HeroScene, command: Release) -> None:
    if not (held := scene.fight.held_by(command.by)):
        raise Refusal(scene.tokens[command.by].named, " is holding nobody.")
    scene.put(held.with_now(grip=None))
    scene.tell(scene.tokens[command.by].named, " lets go of ", held.named, ".")


def loosen(scene: HeroScene) -> None:
    """A Grab ends when the two are parted, or the grabber is Stunned, out, or gone."""
    holding = set()
    for held in [each for each in scene.tokens.values() if each.now.grip]:
        grabber = scene.tokens.get(held.now.grip.by if held.now.grip else "")
        if grabber and _can_hold(grabber, held):
            holding.add(grabber.id)
        else:
            scene.put(held.with_now(grip=None))
            scene.tell(held.named, " is no longer held.")
    for each in scene.tokens.values():
        if "grabbing" in each.now.states and each.id not in holding:
            scene.put(each.without("grabbing"))


def _can_hold(grabber: Character, held: Character) -> bool:
    is_near = distance(grabber.at, held.at, grabber.altitude - held.altitude) <= 1
    is_solid = not (grabber.intangible or held.intangible)
    return is_near and is_solid and grabber.conscious and not grabber.has("stunned")


def escape(scene: HeroScene, command: Escape) -> None:
    """From a Grab, or else from an Entangle. Casual STR is half of STR, and takes no time."""
    character = scene.tokens[command.by]
    maneuver = character.sheet.known_maneuvers.get(word(command.maneuver))
    if not maneuver or maneuver.effect != "escape":
        raise Refusal(character.named, f' has no way to escape called "{command.maneuver}".')
    if not (character.now.grip or character.now.entangle):
        raise Refusal(character.named, " is neither Grabbed nor Entangled.")
    endurance.require_push(scene, command.push)
    character = act(scene, command.by, 0 if command.casual else 1, "An escape")
    if command.casual:
        if character.now.spent.tried_casual:
            scene.forbid("Casual STR is tried once a Phase.")
        character, push = scene.put(character.with_spent(tried_casual=True)), 0
        strength = character.sheet.strength // 2
    else:
        push = endurance.try_push(scene, character, command.push)
        strength = (
            strength_with(character, maneuver, push)
            if character.now.grip
            else character.sheet.strength + push
        )
        scene.do_next(EndPhase(command.by))
    if grip := character.now.grip:
        bodies, why = _strain(scene, {character.id: strength, grip.by: grip.strength})
        scene.result["free"] = is_free = bodies[character.id] > bodies[grip.by]
        scene.put(character.with_now(grip=None if is_free else grip))
        scene.tell(character.named, " breaks free." if is_free else " cannot break free.", why=why)
    else:
        _batter_entangle(scene, character, damage.roll(scene, "damage", Formula.normal(strength)))
    if not command.casual:
        endurance.pay_for_str(scene, command.by)
        endurance.spend(scene, command.by, endurance.push_cost(push, scene.fight.options))


def break_entangle(scene: HeroScene, shot: Shot, hits: Hits) -> None:
    assert shot.victim
    _batter_entangle(scene, scene.tokens[shot.victim.id], hits.roll(shot))


def _batter_entangle(scene: HeroScene, victim: Character, rolled: Rolled) -> None:
    assert victim.now.entangle
    entangle = victim.now.entangle
    left = max(0, entangle.body - max(0, rolled.damage.body - entangle.defense))
    scene.put(victim.with_now(entangle=replace(entangle, body=left) if left else None))
    scene.result["free"] = not left
    why = [
        *telling.dice(rolled),
        Reason((f"The Entangle has DEF {entangle.defense}, and {left} BODY left",)),
    ]
    scene.tell(
        victim.named, " is still Entangled." if left else " is out of the Entangle.", why=why
    )


def disarm(scene: HeroScene, shot: Shot, _: Hits) -> None:
    assert shot.victim
    victim, attacker = scene.tokens[shot.victim.id], shot.attacker
    strengths = {
        attacker.id: strength_with(attacker, shot.maneuver, shot.attack.push),
        victim.id: victim.sheet.strength,
    }
    bodies, why = _strain(scene, strengths)
    scene.result["disarmed"] = wins = bodies[attacker.id] > bodies[victim.id]
    weapons = (
        p.id
        for p in victim.sheet.attacks
        if (p.weapon or p.str_minimum) and p.id not in victim.now.dropped
    )
    if wins and (weapon := next(weapons, None)):
        scene.put(victim.with_now(dropped=(*victim.now.dropped, weapon)))
    scene.tell(victim.named, " drops what they hold." if wins else " keeps their grip.", why=why)
