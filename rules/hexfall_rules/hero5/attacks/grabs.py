"""STR against STR: Grabs and what follows from them, Disarms, and getting out of an Entangle."""

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import ORIGIN, Hex, distance
from hexfall_rules.hero5 import damage, endurance, telling
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to
from hexfall_rules.hero5.attacks.blow import A_CLASS, is_weapon, throwing_range
from hexfall_rules.hero5.attacks.hits import Hits
from hexfall_rules.hero5.clock.holding import take_prompt
from hexfall_rules.hero5.clock.phase import act
from hexfall_rules.hero5.commands import Attack, Escape, FollowUp, Release
from hexfall_rules.hero5.damage import Rolled
from hexfall_rules.hero5.fight import EndPhase, HeroScene, Hurl, OfferFollowUp, Strike
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving.moves import velocity
from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.hero5.state import Character, Grip
from hexfall_rules.play.events import Reason, Refusal


def strength_with(character: Character, maneuver: Maneuver, push: int) -> int:
    extra = A_CLASS * character.sheet.extra_dc if maneuver.martial else 0
    speed = velocity(character) // maneuver.velocity if maneuver.moving and maneuver.velocity else 0
    return character.sheet.strength + maneuver.strength + extra + speed + push


def _strain(scene: HeroScene, strengths: dict[str, int]) -> tuple[dict[str, int], list[Reason]]:
    """Each rolls STR dice, in the order of the tokens, and counts the BODY."""
    bodies, why = {}, []
    for key, character in scene.tokens.items():
        if key in strengths:
            formula = Formula.normal(strengths[key] if character.conscious else 0)
            rolled = damage.roll(scene, "strength", formula)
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
    return scene.prompts and not scene.tokens[task.by].helpless


def follow_up(scene: HeroScene, command: FollowUp) -> None:
    if not (prompt := take_prompt(scene, OfferFollowUp, command.by)):
        raise Refusal(scene.tokens[command.by].named, " has not just Grabbed anybody.")
    to = command.to and scene.on_map(command.to)
    attack = Attack(command.by, prompt.target, maneuver=command.deed, to=to)
    aim(scene, attack, line_to(scene, attack, attack.target))
    scene.do_next(Strike(attack, is_due=True))


def throw_of(shot: Shot, victim: Character) -> Hurl:
    """It flies like knockback, with an impact of at most the STR dice."""
    dice, to = shot.blow.formula.dice, shot.attack.to
    toward, far = shot.toward or "down", dice
    if to and to != victim.at:
        toward, far = to, victim.at.steps_to(to)
    far = min(far, throwing_range(shot.attacker))
    impact = min(far, dice) if isinstance(toward, Hex) else dice
    hurl = Hurl(victim.id, impact, toward, skip=(shot.attacker.id,), was_out=victim.knocked_out)
    return replace(hurl, carry=max(0, far - impact), is_a_throw=True)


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
    for held in scene.tokens.values():
        if not held.now.grip:
            continue
        grabber = scene.tokens.get(held.now.grip.by)
        if grabber and _can_hold(scene.board, grabber, held):
            holding.add(grabber.id)
        else:
            scene.put(held.with_now(grip=None))
            scene.tell(held.named, " is no longer held.")
    for each in [each for each in scene.tokens.values() if "grabbing" in each.now.states]:
        if each.id not in holding:
            scene.put(each.without("grabbing"))


def holder_of(character: Character) -> str | None:
    return character.now.grip.by if character.now.grip else None


def _can_hold(board: Board, grabber: Character, held: Character) -> bool:
    below, above = sorted((grabber.figure, held.figure), key=lambda each: each.feet(board))
    gap = max(0, above.feet(board) - below.feet(board) - below.size + 1)
    is_near = distance(ORIGIN, Hex(grabber.steps_to(held), 0), gap) <= 1
    is_solid = not (grabber.intangible or held.intangible)
    return is_near and is_solid and not grabber.helpless


def escape(scene: HeroScene, command: Escape) -> None:
    """From a Grab, or else from an Entangle. Casual STR is half of STR, and takes no time."""
    character = scene.tokens[command.by]
    maneuver = character.maneuver(command.maneuver)
    if not maneuver or maneuver.effect != "escape":
        raise Refusal(character.named, f' has no way to escape called "{command.maneuver}".')
    if not (character.now.grip or character.now.entangle):
        raise Refusal(character.named, " is neither Grabbed nor Entangled.")
    endurance.require_push(scene, character, command.push)
    if command.casual:
        character = act(scene, command.by, 0, "An escape")
        if character.now.spent.tried_casual:
            scene.forbid(character.named, " has already tried Casual STR in this Phase.")
        scene.put(character.with_spent(tried_casual=True))
        _struggle(scene, command.by, in_favour(character.sheet.strength, 2))
        return
    act(scene, command.by, 1, "An escape")
    scene.do_next(EndPhase(command.by))
    push = endurance.try_push(scene, command.by, command.push)
    if character.now.grip:
        _struggle(scene, command.by, strength_with(character, maneuver, push))
    else:  # martial arts are no help against an Entangle
        _struggle(scene, command.by, character.sheet.strength + push)
    endurance.pay_for_str(scene, command.by)
    endurance.spend(scene, command.by, endurance.push_cost(push, scene.fight.options))


def _struggle(scene: HeroScene, character_id: str, strength: int) -> None:
    character = scene.tokens[character_id]
    if not (grip := character.now.grip):
        _batter_entangle(scene, character, damage.roll(scene, "damage", Formula.normal(strength)))
        return
    bodies, why = _strain(scene, {character.id: strength, grip.by: grip.strength})
    # A hidden grabber is missing from the fight on which a player's buttons are tried.
    scene.result["free"] = is_free = bodies[character.id] > bodies.get(grip.by, 0)
    if is_free:
        scene.put(character.with_now(grip=None))
    scene.tell(character.named, " breaks free." if is_free else " cannot break free.", why=why)


def break_entangle(scene: HeroScene, shot: Shot, hits: Hits) -> None:
    assert shot.victim
    _batter_entangle(scene, scene.tokens[shot.victim.id], hits.roll(shot))


def _batter_entangle(scene: HeroScene, victim: Character, rolled: Rolled) -> None:
    assert victim.now.entangle
    entangle = victim.now.entangle
    left = max(0, entangle.body - max(0, rolled.damage.body - entangle.defense))
    scene.put(victim.with_now(entangle=replace(entangle, body=left) if left else None))
    scene.result["free"] = not left
    state = Reason((f"The Entangle has DEF {entangle.defense}, and {left} BODY left",))
    outcome = " is still Entangled." if left else " is out of the Entangle."
    scene.tell(victim.named, outcome, why=[*telling.dice(rolled), state])


def disarm(scene: HeroScene, shot: Shot, _: Hits) -> None:
    assert shot.victim
    victim, attacker = scene.tokens[shot.victim.id], shot.attacker
    strengths = {
        attacker.id: strength_with(attacker, shot.maneuver, shot.attack.push),
        victim.id: victim.sheet.strength,
    }
    bodies, why = _strain(scene, strengths)
    scene.result["disarmed"] = wins = bodies[attacker.id] > bodies[victim.id]
    dropped = victim.now.dropped
    in_hand = [p.id for p in victim.sheet.attacks if is_weapon(p) and p.id not in dropped]
    if wins and in_hand:
        scene.put(victim.with_now(dropped=(*dropped, in_hand[0])))
    scene.tell(victim.named, " drops what they hold." if wins else " keeps their grip.", why=why)
