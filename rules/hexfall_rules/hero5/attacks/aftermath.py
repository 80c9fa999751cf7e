"""What else an attack leaves behind: who falls, what comes back, where a thrown thing lands."""

from fractions import Fraction

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.things import MapObject
from hexfall_rules.hero5 import breakfall
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.attacks.hits import Hits, in_the_line_of_fire
from hexfall_rules.hero5.attacks.impacts import take_share
from hexfall_rules.hero5.attacks.obstacles import wear
from hexfall_rules.hero5.damage import HALF, Rolled
from hexfall_rules.hero5.fight import HeroScene, Hurl, Rebound
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Flew


def trip(scene: HeroScene, shot: Shot, victim: Character) -> None:
    fallen = (victim.id, shot.attacker.id) if shot.maneuver.falls == "both" else (victim.id,)
    for key in fallen:
        character = scene.tokens[key]
        if not (character.altitude or character.intangible):
            scene.put(character.given("prone"))
            scene.tell(character.named, " falls.", tone="impact")


def rebound(scene: HeroScene, shot: Shot, hits: Hits, knocked_back: bool) -> None:
    """What the attacker takes of a Move By or a Move Through."""
    if not (hits.last and shot.maneuver.moving and shot.maneuver.effect == "strike"):
        return
    if shot.victim and shot.victim.intangible:
        return
    by, roll, agenda = shot.attacker.id, hits.last.damage, scene.fight.agenda
    if shot.maneuver.moving == "by":
        take_share(scene, by, roll, Fraction(1, 3))
    elif shot.victim and agenda and isinstance(agenda[0], Hurl) and agenda[0].target in hits.knocks:
        # The GM may yet change or cancel the knockback.
        scene.update(agenda=(replace(agenda[0], rebound=Rebound(by, *roll)), *agenda[1:]))
    else:
        take_share(scene, by, roll, HALF if knocked_back or hits.broke else 1)


def bring_down_missile(scene: HeroScene, shot: Shot, rolled: Rolled | None) -> None:
    """What was thrown takes the damage too, and ends beside where it was aimed."""
    assert shot.attack.thing
    if thing := scene.board.objects.get(shot.attack.thing):
        landed = thing.moved_to(_landing(scene, shot, thing) or thing.at)
        scene.events.append(Flew(thing.id, (thing.at, landed.at), ()))
        scene.update(board=scene.board.with_object(landed))
        if rolled:
            worn = wear(scene, landed, rolled.damage.body)
            fate = "breaks" if worn.broke else "comes down"
            scene.tell(f"The {worn.name} {fate}.", why=[worn.reason])
        return
    thrown = scene.tokens[shot.attack.thing]
    at = _landing(scene, shot, None) or thrown.at
    scene.events.append(Flew(thrown.named, (thrown.at, at), ()))
    # A hit ends the throw at the target's height, and a miss flies on level.
    board = scene.board
    height = shot.victim.figure.feet(board) if shot.victim else board.elevation(at)
    if not rolled:
        height = max(height, thrown.figure.feet(board))
    altitude = max(0.0, round(height - board.elevation(at), 6))
    thrown = scene.put(thrown.with_now(grip=None), at=at, altitude=altitude, support="carrier")
    scene.put(thrown if thrown.stays_airborne else thrown.given("prone"))
    if rolled:
        share = HALF if breakfall.halves_throw(scene, thrown.id, rolled.formula) else 1
        take_share(scene, thrown.id, rolled.damage, share, thrown.knocked_out)


def _landing(scene: HeroScene, shot: Shot, thing: MapObject | None) -> Hex | None:
    """The free hex beside the mark that is nearest to the thrower."""
    board, crowd, mark = scene.board, scene.fight.crowd(), Hex.containing(shot.line.point)
    beside = list(shot.victim.figure.beside() if shot.victim else mark.neighbours())
    if panes := in_the_line_of_fire(scene, shot):  # it has not got past the first of them
        mark = Hex.containing(panes[0].point.toward(shot.attacker.at.centre, 0.01))
        beside = [mark, *mark.neighbours()]

    def is_free(cell: Hex) -> bool:
        return cell in board and not crowd(cell) and board.object_at(cell) in (None, thing)

    def has_room(at: Hex) -> bool:
        cells = thing.moved_to(at).hexes if thing else (at,)
        return all(map(is_free, cells)) and not board.walls_across(mark, at, board.elevation(mark))

    return min(filter(has_room, beside), key=shot.attacker.at.steps_to, default=None)
