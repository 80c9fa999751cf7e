"""What a knockback flight or a fall does to everything in it."""

import math
from collections.abc import Sequence
from typing import Any

from hexfall_rules.board.board import Crossing
from hexfall_rules.board.flight import Collision, Flight, Launch
from hexfall_rules.board.things import MapObject, called
from hexfall_rules.hero5 import damage, health, telling
from hexfall_rules.hero5.damage import Damage, Defense, Kind, Rolled
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.obstacles import wear
from hexfall_rules.hero5.rolls import roll_skill
from hexfall_rules.hero5.state import Character, HeroScene, Hurl
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Knockback, Rule, Throwing
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Flew, Impact, Name, Part, Reason, Secret

SHRINKING_INCHES = 3
# A fall of more than 10": the dice for one of up to so many inches.
LONG_FALLS = ((15, 10), (30, 15), (50, 20), (75, 25))
LONGEST_FALL_DICE = 30


def ground_dice(hexes: int) -> Formula:
    return Formula(hexes // 2, half=bool(hexes % 2))


def fall_dice(height: float) -> Formula:
    """
    >>> [fall_dice(height).dice for height in (1, 10, 15, 16, 75, 76)]
    [1, 10, 10, 15, 25, 30]
    """
    fallen = math.ceil(height - 0.5)
    if fallen <= 10:
        return Formula(fallen)
    return Formula(next((dice for most, dice in LONG_FALLS if fallen <= most), LONGEST_FALL_DICE))


def collision_dice(scene: HeroScene, collision: Collision) -> tuple[Formula, Kind]:
    if collision.kind == "object" and scene.board.objects[collision.id].sharp:
        return Formula.killing(collision.strength), "killing"
    return Formula(collision.strength), "normal"


def ends_on_open_ground(flight: Flight, hexes: int) -> bool:
    return bool(hexes) and not (flight.collisions or flight.fall or flight.altitude)


def launch(scene: HeroScene, hurl: Hurl) -> Launch:
    target = scene.tokens.get(hurl.target)
    return throws.launch(scene, hurl, SHRINKING_INCHES * target.sheet.shrinking if target else 0)


def by_hand(scene: HeroScene, command: Throwing) -> Hurl:
    target = throws.thrown(scene, command.target)
    was_out = isinstance(target, Character) and target.knocked_out
    return Hurl(target.id, command.hexes, command.toward, command.skip, command.toughness, was_out)


def throw(scene: HeroScene, command: Knockback) -> None:
    """The GM's own throw is already a ruling, so it never waits for one."""
    require_nothing_waiting(scene)
    hurl = by_hand(scene, command)
    flying = _Flying(scene, hurl, launch(scene, hurl).fly(hurl.hexes))
    scene.tell("The GM knocks ", flying.name, f' back {hurl.hexes}".', tone="gm")
    flying.play()


def hurl(scene: HeroScene, task: Hurl) -> bool:
    flight = launch(scene, task).fly(task.hexes)
    if throws.needs_ruling(scene, flight):
        return True
    _Flying(scene, task, flight).play()
    return False


def rule(scene: HeroScene, command: Rule) -> None:
    scene.result["knockback"] = None
    if isinstance(ruled := throws.ruled(scene, command), Hurl):
        _Flying(scene, ruled, launch(scene, ruled).fly(ruled.hexes)).play()


def drop(scene: HeroScene, character_id: str, height: float) -> None:
    """A walker goes over an edge."""
    rolled = damage.roll(scene.dice, "impact", fall_dice(height))
    _hurt(scene, character_id, rolled, f' drops {height:g}"')


def _hurt(
    scene: HeroScene,
    character_id: str,
    rolled: Rolled,
    *deed: Part,
    was_out: bool = False,
    why: tuple[Reason, ...] = (),
    given_away: tuple[Name, ...] = (),
) -> Damage:
    character = scene.tokens[character_id]
    defense = Defense.of(character.sheet, rolled.kind, "pd", was_out)
    taken = defense.against(rolled.damage)
    telling.impact(scene, character, deed, rolled, defense, why, given_away)
    health.injure(scene, character_id, taken)
    return taken


class _Flying:
    """Rolls and applies one flight, impact by impact."""

    def __init__(self, scene: HeroScene, hurl: Hurl, flight: Flight) -> None:
        self.scene, self.hurl, self.flight = scene, hurl, flight
        self.thing: MapObject | None = scene.board.objects.get(hurl.target)
        self.who: Name | str = self.thing.id if self.thing else scene.tokens[hurl.target].named
        self.name: Part = f"the {called(self.thing)}" if self.thing else self.who
        self.impacts: list[Impact] = []
        self.results: list[dict[str, Any]] = []

    def play(self) -> None:
        scene, flight, hexes = self.scene, self.flight, self.hurl.hexes
        cue = len(scene.events)
        scene.update(board=flight.board)
        if self.thing:
            scene.update(board=scene.board.with_object(self.thing.moved_to(flight.landing)))
        else:
            flier = scene.tokens[self.hurl.target].without("bracing")
            scene.put(flier, at=flight.landing, altitude=flight.altitude)
        for collision in flight.collisions:
            self._collide(collision)
        if flight.fall:
            self._land("fall", fall_dice(flight.fall), f' falls {flight.fall:g}"')
        on_feet = bool(flight.altitude) or self._breaks_fall()
        if not on_feet and ends_on_open_ground(flight, hexes):
            self._land("ground", ground_dice(hexes), f' lands {len(flight.path) - 1}" away')
        if not (on_feet or self.thing):
            scene.put(scene.tokens[self.hurl.target].given("prone"))
        scene.events.insert(cue, Flew(self.who, flight.path, tuple(self.impacts)))
        scene.result["knockback"] = {"hexes": hexes, "impacts": self.results}

    def _breaks_fall(self) -> bool:
        flier = self.scene.tokens.get(self.hurl.target)
        if not flier or flier.sheet.breakfall is None or self.flight.collisions or self.flight.fall:
            return False
        if not flier.conscious or flier.has("stunned"):
            return False
        check = roll_skill(
            self.scene.dice, "breakfall", flier.sheet.breakfall - self.hurl.hexes // 2
        )
        outcome = " rolls with it, and stays up." if check.succeeds else " fails to break the fall."
        self.scene.tell(flier.named, outcome, why=[telling.skill(flier, "Breakfall", check)])
        return check.succeeds

    def _collide(self, hit: Collision) -> None:
        scene = self.scene
        rolled = damage.roll(scene.dice, "impact", *collision_dice(scene, hit))
        other = scene.tokens[hit.id] if hit.kind == "character" else None
        # The dice of a collision with a character can be their PD + BODY.
        given_away = (other.named,) if other else ()
        struck: Sequence[Crossing | MapObject] = hit.walls
        if hit.kind == "object":
            struck = [scene.board.objects[hit.id]]
        worn = [] if hit.through else [wear(scene, each, rolled.damage.body) for each in struck]
        broke = hit.through or any(each.broke for each in worn)
        verb = " smashes through " if hit.through else " slams into "
        why = (telling.strength(hit, given_away), *map(telling.wear, worn))
        taken = self._take(rolled, (verb, throws.obstacle_name(scene, hit)), why, given_away)
        if other:
            _hurt(scene, other.id, rolled, " is struck by ", self.name, given_away=given_away)
        marked = tuple(met.wall.id for met in hit.walls) or (hit.id,) * (hit.kind == "object")
        word = "Crash!" if broke else "Wham!"
        caption = self._caption(rolled, taken, given_away)
        self.impacts.append(Impact(hit.point, hit.after, word, caption, marked, broke))
        self._result(other.named if other else hit.id, rolled, taken, broke, given_away)

    def _land(self, kind: str, formula: Formula, deed: str) -> None:
        rolled = damage.roll(self.scene.dice, "impact", formula)
        rule = "A fall" if kind == "fall" else f'Open ground: half of {self.hurl.hexes}"'
        taken = self._take(rolled, (deed,), (Reason((f"{rule} is {formula}",)),))
        point, steps = self.flight.landing.centre, len(self.flight.path) - 1
        self.impacts.append(Impact(point, steps, "Thud!", self._caption(rolled, taken)))
        self._result(kind, rolled, taken)

    def _take(
        self,
        rolled: Rolled,
        deed: tuple[Part, ...],
        why: tuple[Reason, ...],
        given_away: tuple[Name, ...] = (),
    ) -> Damage:
        scene, hurl = self.scene, self.hurl
        if not self.thing:
            return _hurt(
                scene,
                hurl.target,
                rolled,
                *deed,
                was_out=hurl.was_out,
                why=why,
                given_away=given_away,
            )
        worn = wear(scene, scene.board.objects[hurl.target], rolled.damage.body)
        why = (*why, *telling.dice(rolled, given_away), telling.wear(worn))
        scene.tell(f"The {worn.name}", *deed, ".", tone="impact", why=why)
        return Damage(0, worn.lost)

    def _caption(
        self, rolled: Rolled, taken: Damage, given_away: tuple[Name, ...] = ()
    ) -> tuple[Part, ...]:
        if isinstance(self.who, str):
            return ()
        return (telling.lost(self.who, taken, "" if given_away else f"{rolled.damage.stun} STUN rolled"),)

    def _result(
        self,
        obstacle: Name | str,
        rolled: Rolled,
        taken: Damage,
        broke: bool = False,
        given_away: tuple[Name, ...] = (),
    ) -> None:
        about = (self.who,) if isinstance(self.who, Name) else ()
        dice = Secret(given_away, str(rolled.formula))
        self.results.append(
            {
                "with": obstacle,
                "dice": dice,
                "broke": broke,
                "taken": Secret(about, taken.as_result()),
            }
        )
