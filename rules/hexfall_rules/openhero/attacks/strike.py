"""An attack's rolls, in the order of the rules."""

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.things import MapObject
from hexfall_rules.openhero import awareness, health
from hexfall_rules.openhero.attacks import damage, guesses, told, wounds
from hexfall_rules.openhero.attacks.aim import Shot, aim, measured
from hexfall_rules.openhero.attacks.declare import price
from hexfall_rules.openhero.commands import Special
from hexfall_rules.openhero.deeds import grappling
from hexfall_rules.openhero.fight import Hurl, Knock, OpenScene, Strike, Wound
from hexfall_rules.openhero.state import Character
from hexfall_rules.play import throws
from hexfall_rules.play.events import Reason
from hexfall_rules.play.guesses import show_hit


def strike(scene: OpenScene, task: Strike) -> bool:
    shot = aim(scene, task.attack, task.weapon)
    cost, sums = price(scene, shot.attacker, shot.weapon)
    cell = shot.guessed
    found = shot if cell is None else guesses.at_occupant(scene, shot, cell)
    roll, faces = (found or shot).to_hit.roll(scene.dice, "to_hit")
    hit = found is not None and found.to_hit.succeeds(roll)
    scene.result.update(measured(shot.line, scene.fight.options), hit=hit, knockback=None)
    if cell is None:
        told.to_hit(scene, shot, roll, faces, sums)
    elif found and hit:
        shot = found
        told.to_hit(scene, shot, roll, faces, sums)
        show_hit(scene, shot.attacker, cell)
    else:
        told.guess_missed(scene, shot, roll, found, sums)
    if shot.victim:
        scene.result["taken"] = wounds.taken(shot.victim, damage.Loss(0, 0))
    if hit:
        _land(scene, shot, _special(scene, shot))
    else:
        told.struck(scene, shot, "Miss", hit=False)
    _afterwards(scene, shot)
    health.pay(scene, shot.attacker.id, cost)
    return False


def _special(scene: OpenScene, shot: Shot) -> Special | None:
    """The Special Attack, if it comes off."""
    special = shot.attack.special
    if not special:
        return None
    succeeds, why = True, []
    if scene.fight.options.special_roll:
        roll, faces = shot.to_hit.roll(scene.dice, "special")
        succeeds, why = shot.to_hit.succeeds(roll), told.rolled(shot, roll, faces)
    scene.result["special"] = succeeds
    told.special(scene, shot, succeeds, why)
    return special if succeeds else None


def _land(scene: OpenScene, shot: Shot, special: Special | None) -> None:
    if special == "grapple" and shot.victim:
        grappling.seize(scene, shot.attacker, shot.victim)
        if not scene.fight.options.grapple_damages:
            told.struck(scene, shot, "Grappled")
            return
    formula = shot.weapon.formula
    rolled, faces = formula.roll(scene.dice, "damage")
    scene.result.update(dice=str(formula), rolled=rolled)
    why = [Reason((f"{formula} {shot.weapon.type}: {rolled}",), faces)]
    arriving = rolled
    if shot.attack.fling:
        arriving = rolled // 2
        why.append(Reason((f"A fling delivers half: {arriving}",)))
    arriving = _past_cover(scene, shot, arriving, special == "cover", why)
    target = shot.line.target
    if isinstance(target, Crossing | MapObject):
        board, sums, broke = damage.worn(scene.board, target, arriving)
        scene.update(board=board)
        told.battered(scene, shot, rolled, broke, [*why, Reason((sums,))])
    elif isinstance(target, Character):
        left, steps = wounds.defend(scene, target.id, arriving, special == "armor")
        told.damaged(scene, shot, target, rolled, left, why + wounds.explained(target, steps))
        _hurt(scene, shot, target, rolled, left, special == "head")


def _past_cover(
    scene: OpenScene, shot: Shot, arriving: int, round_cover: bool, why: list[Reason]
) -> int:
    sight, options = shot.line.sight, scene.fight.options
    shields = damage.barriers(sight, options)
    if sight.cover and not round_cover:
        [roll] = scene.dice.roll("cover", 1, 100)
        covers = damage.covers(scene.board, sight, options)
        struck = next((cover for cover in covers if roll <= cover.up_to), None)
        verdict = "hits" if struck else "clears"
        why.append(Reason((f"Cover {sight.cover}%: rolls {roll}, and {verdict} it",), (roll,)))
        if struck:
            shields.append((struck.name, struck.takes))
    for name, takes in shields:
        taken = min(arriving, takes)
        arriving -= taken
        why.append(Reason((f"The {name} takes off {taken}, and {arriving} goes on",)))
    return arriving


def _hurt(
    scene: OpenScene, shot: Shot, target: Character, rolled: int, left: int, to_the_head: bool
) -> None:
    attack = shot.attack
    rolls_with = attack.roll_with if awareness.aware_of(target, shot.attacker) else False
    if shot.weapon.physical or attack.fling:
        hexes, sums = damage.knockback(target, rolled, left, attack.fling)
        if hexes:
            toward = attack.toward or throws.line_of_blow(scene, shot.attacker, target, None)
            hurl = Hurl(target.id, hexes, toward, rolls_with=attack.roll_with)
            scene.do_next(Knock(hurl, attack.fling, f"{sums} = {hexes}"))
        elif scene.fight.options.knocked_down_at_zero and left and not target.flying:
            scene.put(scene.tokens[target.id].given("prone"))
            scene.tell(target.named, " is knocked down.", tone="impact")
    scene.do_next(
        Wound(target.id, left, "blow", rolls_with, to_the_head=to_the_head, reported_in="attack")
    )


def _afterwards(scene: OpenScene, shot: Shot) -> None:
    """What attacking does to the attacker, hit or miss."""
    attacker, victim = scene.tokens[shot.attacker.id], shot.victim
    sniping = attacker.now.sniping
    scene.put(
        attacker.with_now(
            melee=victim.id if victim and not shot.weapon.ranged else None,
            lets_go=(),
            sniping=None if sniping and sniping.target == shot.attack.target else sniping,
        )
    )
    if not shot.weapon.unseen:
        awareness.locate(scene, attacker.id, "by the attack")
